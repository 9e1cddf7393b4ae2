import { canonical, type Json } from "../../load/json.js";
import { remember } from "../../load/memo.js";
import { constrains, SINGLE_SUBSCHEMAS, subschemas, type Schema } from "../../load/schema.js";

/**
 * Gives one number to schemas that are written alike all the way down, through cycles too. Order, annotations and the
 * places of definitions make no difference. A schema that was made up later is like no other.
 */
export type Likeness = (schema: Schema) => number;

/** Starts with all alike, and splits a group when its members' children turn out to differ. */
export function likenessOf(schemas: Schema[]): Likeness {
  const groups = new Map<Schema, number>();
  const likeness: Likeness = (schema) => groups.get(targetOf(schema)) ?? targetOf(schema).id;
  const parents = new Map<Schema, Schema[]>();
  const labels = new Map<string, number>();
  const sizes: number[] = [];
  let unsettled = new Set(schemas.map(targetOf));
  for (const schema of unsettled) {
    const group = remember(labels, labelOf(schema), () => sizes.push(0) - 1);
    groups.set(schema, group);
    sizes[group]!++;
    for (const child of subschemas(schema)) remember(parents, targetOf(child), () => []).push(schema);
  }

  while (unsettled.size > 0) {
    const splits = new Map<number, Map<string, Schema[]>>();
    for (const schema of unsettled) {
      const parts = remember(splits, groups.get(schema)!, () => new Map<string, Schema[]>());
      remember(parts, childrenOf(schema, likeness), () => []).push(schema);
    }
    unsettled = new Set();
    for (const [group, parts] of splits) {
      // Members whose children didn't move keep the number; if there are none, the largest part does.
      const moving = [...parts.values()].sort((a, b) => a.length - b.length);
      if (moving.reduce((sum, { length }) => sum + length, 0) === sizes[group]) moving.pop();
      for (const part of moving) {
        sizes[group]! -= part.length;
        const fresh = sizes.push(part.length) - 1;
        for (const schema of part) {
          groups.set(schema, fresh);
          for (const parent of parents.get(schema) ?? []) unsettled.add(parent);
        }
      }
    }
  }
  return likeness;
}

/** Looks through a schema that only points at another. */
export function targetOf(schema: Schema): Schema {
  const { refs = [], allOf = [], since } = schema;
  const points = refs.length + allOf.length === 1 && since === undefined && !constrains(schema);
  return points ? targetOf(refs[0] ?? allOf[0]!) : schema;
}

// prettier-ignore
const PLAIN = [
  "never", "const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
  "pattern", "format", "minContains", "maxContains", "minItems", "maxItems", "uniqueItems", "minProperties",
  "maxProperties", "since", "open",
] as const satisfies (keyof Schema)[];

/** What a schema says apart from its subschemas. */
export function labelOf(schema: Schema): string {
  const unordered = (values: Json[] | undefined): string => (values ? `[${values.map(canonical).sort()}]` : "");
  return [
    ...PLAIN.map((keyword) => (schema[keyword] === undefined ? "" : canonical(schema[keyword]))),
    schema.format !== undefined && schema.assertsFormat === true,
    schema.contains !== undefined && schema.draft === "draft2020-12",
    unordered(schema.type),
    unordered(schema.enum),
    unordered(schema.required),
    unordered(schema.rules?.map(({ rule }) => rule)),
    unordered([...(schema.dependentRequired ?? [])].map(([key, keys]) => [key, keys.toSorted()])),
    unordered([...(schema.values ?? [])].flatMap(([value, { since }]) => (since ? [[value, since]] : []))),
  ].join("\n");
}

/** A schema's subschemas, each as `nameOf` gives it. */
export function childrenOf(schema: Schema, nameOf: (child: Schema) => number | string): string {
  const keyed = [schema.properties, schema.patternProperties, schema.dependentSchemas];
  return [
    ...SINGLE_SUBSCHEMAS.map((keyword) => schema[keyword] && nameOf(schema[keyword])),
    schema.prefixItems?.map(nameOf),
    ...[[...(schema.refs ?? []), ...(schema.allOf ?? [])], schema.anyOf, schema.oneOf].map((list) =>
      list?.map(nameOf).sort(),
    ),
    ...keyed.map((map) => map && `{${[...map].map(([key, child]) => JSON.stringify(key) + nameOf(child)).sort()}}`),
  ].join(";");
}

/** Equal for lists of schemas that are written alike, in any order. */
export function nameOfAll(schemas: Schema[], likeness: Likeness): string {
  return schemas.length === 1 ? String(likeness(schemas[0]!)) : String([...new Set(schemas.map(likeness))].sort());
}
