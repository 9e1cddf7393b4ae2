import { namedFor } from "../checks/inference.js";
import { isObject, type Json, type Kind, KINDS } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Holds } from "./oracle.js";

/** The schemas, what they refer to or include, and whatever `more` adds for each: all apply to one value. */
export function gather(
  schemas: Schema[],
  more?: (part: Schema, parts: Set<Schema>) => Schema[],
  known: Schema[] = [],
): Schema[] {
  const parts = new Set(known);
  const include = (schema: Schema): void => {
    if (parts.has(schema)) return;
    parts.add(schema);
    schema.refs?.forEach(include);
    schema.allOf?.forEach(include);
  };
  schemas.forEach(include);
  let index = 0;
  if (more) for (const part of parts) if (index++ >= known.length) more(part, parts).forEach(include);
  return [...parts];
}

/** The parts that judge a given value: the branches that it takes, and the conditions that it meets. */
export function partsFor(schemas: Schema[], value: Json, holds: Holds): Schema[] {
  const taken = (branches: Schema[] | undefined): Schema | undefined =>
    branches?.find((branch) => holds(branch, value));
  return gather(schemas, (part) =>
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

export function allowedKinds(parts: Iterable<Schema>): Kind[] {
  let kinds: Kind[] = [...KINDS];
  for (const { never, type } of parts) {
    if (never) return [];
    if (type) kinds = kinds.filter((kind) => type.includes(kind) || (kind === "number" && type.includes("integer")));
  }
  return kinds;
}

export function memberSchemas(parts: Schema[], key: string): Schema[] {
  const schemas = parts.flatMap((part) => {
    const named = namedFor(part, key);
    return named.length > 0 ? named : (part.additionalProperties ?? []);
  });
  return schemas.length > 0 ? schemas : statedBy(parts, "unevaluatedProperties");
}

export function itemSchemas(parts: Schema[], index: number): Schema[] {
  const schemas = parts.flatMap(({ prefixItems, items }) => prefixItems?.[index] ?? items ?? []);
  return schemas.length > 0 ? schemas : statedBy(parts, "unevaluatedItems");
}

/** What each part that has the keyword gives for it. */
export function statedBy<Keyword extends keyof Schema>(
  parts: Schema[],
  keyword: Keyword,
): Exclude<Schema[Keyword], undefined>[] {
  const values: Exclude<Schema[Keyword], undefined>[] = [];
  for (const part of parts)
    if (part[keyword] !== undefined) values.push(part[keyword] as Exclude<Schema[Keyword], undefined>);
  return values;
}

/** The tightest bounds on a length or a count. */
export function boundsOf(parts: Schema[], measure: "Length" | "Items" | "Properties"): { min: number; max: number } {
  return { min: Math.max(0, ...statedBy(parts, `min${measure}`)), max: Math.min(...statedBy(parts, `max${measure}`)) };
}
