import type { Schema } from "../load/schema.js";

/** For each schema, about how deeply its smallest value nests. Taking the lowest branch ends a recursion. */
export function measureHeights(schemas: Schema[]): (schema: Schema) => number {
  const heights = new Map<Schema, number>();
  const of = (schema: Schema | undefined): number => (schema ? (heights.get(schema) ?? Infinity) : 0);
  const highest = (parts: (Schema | undefined)[]): number => parts.reduce((most, part) => Math.max(most, of(part)), 0);
  const lowest = (branches?: Schema[]): number =>
    branches?.reduce((least, part) => Math.min(least, of(part)), Infinity) ?? 0;

  function measure(schema: Schema): number {
    if (schema.never) return Infinity;
    const children = (schema.required ?? []).map((key) => schema.properties?.get(key));
    if (schema.minItems) children.push(schema.items, ...(schema.prefixItems?.slice(0, schema.minItems) ?? []));
    const canBeScalar = schema.type?.some((type) => type !== "object" && type !== "array");
    const own = children.length === 0 || canBeScalar ? 0 : 1 + highest(children);
    return Math.max(
      own,
      highest(schema.refs ?? []),
      highest(schema.allOf ?? []),
      lowest(schema.anyOf),
      lowest(schema.oneOf),
    );
  }

  const innerFirst = schemas.toReversed();
  for (let changed = true; changed;) {
    changed = false;
    for (const schema of innerFirst) {
      const height = measure(schema);
      if (height >= of(schema)) continue;
      heights.set(schema, height);
      changed = true;
    }
  }
  return of;
}
