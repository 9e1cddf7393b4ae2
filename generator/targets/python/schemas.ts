import { byName, settle } from "../../checks/names.js";
import type { Contract } from "../../load/contract.js";
import { reachable } from "../../load/graph.js";
import { type Json, type JsonObject, canonical, isObject, pointerOf } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { subschemas } from "../../load/subschemas.js";
import type { Model } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { keywordsOf, rootKeywordsOf, typeNamesOf, ownSchemaOf } from "../schema-document.js";
import { stringLiteral } from "./syntax.js";

/** For FastAPI's description of an API: the JSON Schema of each type, and of what those refer to. A `$ref` is a name here. */
export function viewSchemas(model: Model, contract: Contract): { name: string; text: string }[] {
  const types = model.types.filter((type) => withoutAlias(type) === type);
  const names = typeNamesOf(types);
  const roots = types.flatMap(({ schemas }) => schemas);
  const used = reachable(roots, subschemas);
  const others = [...new Set([...used].flatMap(({ refs }) => refs ?? []))].filter((schema) => !names.has(schema));
  const claims = others.map(({ parent, place }) => ({
    names: [`${String(parent?.key ?? "").replace(/\W/g, "")}Schema`],
    rank: 0,
    identity: pointerOf(place.path),
  }));
  const taken = types.map(({ name }) => name);
  settle(claims, taken).forEach((name, index) => names.set(others[index]!, name));

  const refer = (target: Schema): JsonObject => ({ $ref: names.get(target)! });
  const body = (schema: Schema): Json => keywordsOf(schema, part, refer);
  const part = (schema: Schema): Json => (names.has(schema) ? refer(schema) : body(schema));
  const view = (name: string, schema: Json): { name: string; text: string } => ({
    name: stringLiteral(name),
    text: stringLiteral(canonical(isObject(schema) ? schema : { allOf: [schema] })),
  });
  return [
    ...types.map((type) =>
      view(type.name, rootKeywordsOf(ownSchemaOf(type, names, body, part), type, model, contract)),
    ),
    ...others.map((schema) => view(names.get(schema)!, body(schema))).sort(byName),
  ];
}
