import { isSynthetic } from "../../checks/conjunction.js";
import { ignoreCase, pascal, settle } from "../../checks/names.js";
import type { Contract } from "../../load/contract.js";
import { reachable } from "../../load/graph.js";
import { type Json, type JsonObject, isObject, pointerOf } from "../../load/json.js";
import { groupBy } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { subschemas } from "../../load/subschemas.js";
import type { Model } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { keywordsOf, rootKeywordsOf, typeNamesOf, ownSchemaOf } from "../schema-document.js";
import { literal, literalKey } from "./syntax.js";

const LONG_DESCRIPTION = 40;

/** One constant of `schemas.hbs`. */
export interface SchemaView {
  name: string;
  code: string;
  isExported: boolean;
}

/**
 * The JSON Schema of each type, in parts that the runtime joins. Each schema is written once, and leads to the others
 * through functions, so a bundler keeps only what the program's own types need.
 */
export function viewSchemas(model: Model, contract: Contract): SchemaView[] {
  const types = model.types.filter((type) => withoutAlias(type) === type);
  const names = typeNamesOf(types);
  /** Each group gets one constant. */
  const share = (groups: Schema[][], identify: (schema: Schema) => string): Schema[] => {
    const claims = groups.map((group) => ({
      names: [group.map(({ parent }) => `_${pascal(String(parent?.key ?? "schema"))}`).sort()[0]!],
      rank: 0,
      identity: identify(group[0]!),
    }));
    settle(claims, names.values(), ignoreCase).forEach((name, index) => {
      for (const schema of groups[index]!) names.set(schema, name);
    });
    return groups.map(([first]) => first!);
  };
  const roots = types.flatMap(({ schemas }) => schemas);
  const unnamed = sharedSchemas(roots).filter((schema) => !names.has(schema));
  const shared = share(
    unnamed.map((schema) => [schema]),
    ({ place }) => pointerOf(place.path),
  );

  // These objects stand for code.
  const links = new Map<Json, string>();
  const link = (code: string): JsonObject => {
    const placeholder = {};
    links.set(placeholder, code);
    return placeholder;
  };
  const body = (schema: Schema): Json =>
    keywordsOf(schema, part, (target) => ({ $ref: link(`()=>({${schemaName(names.get(target)!)}})`) }));
  const part = (schema: Schema): Json =>
    names.has(schema) ? link(`()=>${schemaName(names.get(schema)!)}`) : body(schema);
  const print = (value: Json): string => {
    if (links.has(value)) return links.get(value)!;
    if (Array.isArray(value)) return `[${value.map(print).join(",")}]`;
    if (!isObject(value)) return literal(value);
    const members = Object.entries(value).map(([name, member]) => `${literalKey(name)}:${print(member)}`);
    return `{${members.join(",")}}`;
  };

  // Schemas that were generated from code repeat each inherited field, with its description.
  const codeOf = (schema: Schema): string => print(body(schema));
  const isLong = (schema: Schema): boolean =>
    !names.has(schema) && (schema.description?.length ?? 0) > LONG_DESCRIPTION;
  const alike = groupBy([...reachable(roots, subschemas)].filter(isLong), codeOf);
  const repeated = share(
    [...alike.values()].filter(({ length }) => length > 1),
    codeOf,
  );

  return [
    ...types.map((type) => {
      const own = ownSchemaOf(type, names, body, part);
      return { name: schemaName(type.name), code: print(rootKeywordsOf(own, type, model, contract)), isExported: true };
    }),
    ...[...shared, ...repeated].map((schema) => ({
      name: schemaName(names.get(schema)!),
      code: codeOf(schema),
      isExported: false,
    })),
  ];
}

/** A type's name may be a reserved word of the runtime's, and never starts with `$`. */
export function schemaName(type: string): string {
  return `$${type}`;
}

/** Those that a `$ref` leads to, and the written ones that several types or schemas hold. */
function sharedSchemas(roots: Schema[]): Schema[] {
  const [met, shared] = [new Set<Schema>(), new Set<Schema>()];
  const pending = [...roots];
  for (const schema of pending) {
    if (met.has(schema)) {
      if (!isSynthetic(schema) && subschemas(schema).length > (schema.refs?.length ?? 0)) shared.add(schema);
      continue;
    }
    met.add(schema);
    for (const target of schema.refs ?? []) shared.add(target);
    for (const inner of subschemas(schema)) pending.push(inner);
  }
  return [...shared];
}
