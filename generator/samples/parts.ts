import { isObject, type Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { flatten } from "../load/subschemas.js";
import type { Holds } from "./oracle.js";

/** The `known` parts and the schemas, flattened, with whatever `more` adds for each new part. */
export function extended(
  known: Schema[],
  schemas: Schema[],
  more: (part: Schema, parts: Set<Schema>) => Schema[],
): Schema[] {
  const parts = new Set([...known, ...flatten(schemas)]);
  let index = 0;
  for (const part of parts)
    if (index++ >= known.length) for (const added of flatten(more(part, parts))) parts.add(added);
  return [...parts];
}

/** The parts that judge a given value: the branches that it takes, and the conditions that it meets. */
export function partsFor(schemas: Schema[], value: Json, holds: Holds): Schema[] {
  const taken = (branches: Schema[] | undefined): Schema | undefined =>
    branches?.find((branch) => holds(branch, value));
  return extended([], schemas, (part) =>
    [taken(part.anyOf), taken(part.oneOf), ...consequences(part, value, holds)].filter((next) => next !== undefined),
  );
}

/** The `then`, `else` and `dependentSchemas` of a part that apply to the value. */
export function consequences(part: Schema, value: Json, holds: Holds): Schema[] {
  const applying = [part.if && (holds(part.if, value) ? part.ifTrue : part.ifFalse)];
  if (isObject(value)) {
    for (const [key, schema] of part.dependentSchemas ?? []) if (Object.hasOwn(value, key)) applying.push(schema);
  }
  return applying.filter((schema) => schema !== undefined);
}
