import type { Place, SourceFile } from "../fault.js";
import { valueAt } from "../json.js";
import { type Registry, readDefinition } from "../registry.js";
import type { Schema } from "../schema.js";
import { stemOf } from "../source.js";
import { constrains } from "../subschemas.js";
import { lettersOf } from "../suggest.js";
import type { Body, Description, Operation } from "./description.js";

/** A description's schemas in the graph. */
export interface Declarations {
  declared: Schema[];
  /** Those of them that the description names. */
  components: Schema[];
  operations: Operation<Schema>[];
  /** The bodies that no operation uses. */
  spare: Body<Schema>[];
}

/** Reads the named schemas and the bodies, each as a definition. */
export function declare(registry: Registry, { named, operations, spare = [] }: Description): Declarations {
  const components = named.flatMap(({ name, place }) => (place ? readDefinition(registry, place, name) : []));
  const declared = new Set(components);
  const taken = new Set(named.flatMap(({ name, place }) => (place ? lettersOf(name) : [])));

  const readBody = (body: Body<Place>): Body<Schema> => {
    const { schema: place, name, isHttp } = body;
    const target = valueAt(place.file.value, [...place.path, "$ref"]);
    const isNamesake = typeof target === "string" && lettersOf(stemOf(target.split("/").at(-1)!)) === lettersOf(name);
    const isTaken = taken.has(lettersOf(name));
    const schema = readDefinition(registry, place, isTaken ? `${name} ${isHttp ? "body" : "message"}` : name);
    // A body that only refers to a schema of its own name needs no second one.
    if (!isNamesake) declared.add(schema);
    return { ...body, schema };
  };
  return {
    operations: operations.map((operation) => ({ ...operation, bodies: operation.bodies.map(readBody) })),
    spare: spare.map(readBody),
    declared: [...declared],
    components,
  };
}

/**
 * Once references are linked: a schema that has a file of its own, or a place in a file of parts, is a definition too. It
 * takes over the name of a definition that only points at it. Gives the declared schemas.
 */
export function adoptParts(
  registry: Registry,
  declarations: Declarations[],
  parts: ReadonlySet<SourceFile>,
  mapped: Schema[],
): Schema[] {
  const declared = declarations.flatMap((each) => each.declared);
  const components = new Set(declarations.flatMap((each) => each.components));
  const isLoose = (schema: Schema): boolean =>
    parts.has(schema.place.file) && (schema.parent === undefined || schema.parent.keyword === "$ref");
  const adopted = new Set<Schema>();
  const adopt = (schema: Schema, key: string | number): void => {
    schema.parent = {
      schema: registry.holders.get(schema.place.file)?.root ?? declared[0]!.parent!.schema,
      keyword: "$defs",
      key,
    };
    adopted.add(schema);
  };
  const kept = declared.filter((schema) => {
    const [target, ...others] = schema.refs ?? [];
    const isPointer =
      components.has(schema) && target !== undefined && others.length === 0 && !constrains(schema) && isLoose(target);
    if (isPointer) adopt(target, schema.parent!.key!);
    return !isPointer;
  });
  for (const target of [...registry.schemas.flatMap(({ refs }) => refs ?? []), ...mapped])
    if (isLoose(target)) adopt(target, target.parent?.key ?? stemOf(target.place.file.path));
  const nested = registry.schemas.filter(
    ({ place, parent, name }) =>
      registry.described.has(place.file) &&
      (name !== undefined || (parent?.keyword === "$defs" && parent.schema.id >= 0)),
  );
  return [...new Set([...kept, ...adopted, ...nested])];
}
