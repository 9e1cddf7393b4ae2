import { reversed } from "../../load/graph.js";
import { type Json, canonical } from "../../load/json.js";
import { type Field, type FieldWith, fieldsOf, holdsSchemas, keywordOf } from "../../load/keywords.js";
import { groupBy, remember } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { constrains, subschemas, includedBy } from "../../load/subschemas.js";

/**
 * Gives one number to schemas that are written alike all the way down, through cycles too. Order, annotations and the
 * places of definitions make no difference. A schema that was made up later is like no other.
 */
export type Equivalence = (schema: Schema) => number;

/** Starts with all alike, and splits a group when its members' children turn out to differ. */
export function equivalenceOf(schemas: Schema[]): Equivalence {
  const groups = new Map<Schema, number>();
  const classOf: Equivalence = (schema) => groups.get(targetOf(schema)) ?? targetOf(schema).id;
  const labels = new Map<string, number>();
  const sizes: number[] = [];
  let unsettled = new Set(schemas.map(targetOf));
  const parentsOf = reversed(unsettled, (schema) => subschemas(schema).map(targetOf));
  for (const schema of unsettled) {
    const group = remember(labels, labelOf(schema), () => sizes.push(0) - 1);
    groups.set(schema, group);
    sizes[group]!++;
  }

  while (unsettled.size > 0) {
    const byGroup = [...groupBy(unsettled, (schema) => groups.get(schema))];
    const splits = byGroup.map(([group, all]) => ({ group, parts: groupBy(all, (one) => childrenOf(one, classOf)) }));
    unsettled = new Set();
    for (const { group, parts } of splits) {
      // Members whose children didn't move keep the number; if there are none, the largest part does.
      const moving = [...parts.values()].sort((a, b) => a.length - b.length);
      if (moving.reduce((sum, { length }) => sum + length, 0) === sizes[group]) moving.pop();
      for (const part of moving) {
        sizes[group]! -= part.length;
        const fresh = sizes.push(part.length) - 1;
        for (const schema of part) {
          groups.set(schema, fresh);
          for (const parent of parentsOf(schema)) unsettled.add(parent);
        }
      }
    }
  }
  return classOf;
}

/** Looks through a schema that only points at another. */
export function targetOf(schema: Schema): Schema {
  const included = includedBy(schema);
  return included.length === 1 && schema.since === undefined && !constrains(schema) ? targetOf(included[0]!) : schema;
}

type Particular = Exclude<FieldWith<{ form: "own" }>, FieldWith<{ role: "annotation" }>>;

/** What decides verdicts, of the keywords that have a form of their own. Order means nothing in any of them. */
const PARTICULAR: Record<Particular, (schema: Schema) => Json[] | undefined> = {
  rules: ({ rules }) => rules?.map(({ rule }) => rule),
  dependentRequired: ({ dependentRequired = [] }) =>
    [...dependentRequired].map(([key, keys]) => [key, keys.toSorted()]),
  values: ({ values = [] }) => [...values].flatMap(([value, { since }]) => (since ? [[value, since]] : [])),
};

// The IDs that contracts keep in `accept` are digests of these texts, so each of these fields has a fixed position.
// Any other keyword follows them, by name, where a schema has it.
// prettier-ignore
const POSITIONS: (Field | "evaluates")[] = [
  "never", "const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
  "pattern", "format", "minContains", "maxContains", "minItems", "maxItems", "uniqueItems", "minProperties",
  "maxProperties", "since", "open", "assertsFormat", "evaluates", "type", "enum", "required", "rules",
  "dependentRequired", "values",
];
// prettier-ignore
const CHILD_POSITIONS: Field[] = [
  "not", "if", "ifTrue", "ifFalse", "items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames",
  "unevaluatedProperties", "prefixItems", "allOf", "anyOf", "oneOf", "properties", "patternProperties", "dependentSchemas",
];

/** What a schema says apart from its subschemas. */
export function labelOf(schema: Schema): string {
  const unordered = (values: Json[] | undefined): string => (values ? `[${values.map(canonical).sort()}]` : "");
  const textOf = (field: Field | "evaluates"): string => {
    // Only since 2020-12 does `contains` count for `unevaluatedItems`.
    if (field === "evaluates") return String(schema.contains !== undefined && schema.draft === "draft2020-12");
    if (field === "assertsFormat") return String(schema.assertsFormat === true);
    const { form } = keywordOf(field);
    if (form === "own") return unordered(PARTICULAR[field as Particular](schema));
    const value = schema[field] as Json | undefined;
    return form === "set" ? unordered(value as Json[] | undefined) : value === undefined ? "" : canonical(value);
  };
  const others = decisiveFields(schema).filter((field) => !holdsSchemas(field) && !POSITIONS.includes(field));
  return [...POSITIONS.map(textOf), ...others.map((field) => field + textOf(field))].join("\n");
}

/** A schema's subschemas, each as `nameOf` gives it. */
export function childrenOf(schema: Schema, nameOf: (child: Schema) => number | string): string {
  const textOf = (field: Field): string => {
    const included = field === "allOf" ? includedBy(schema) : undefined;
    const held = included ?? (holdsSchemas(field) ? schema[field] : undefined);
    if (held === undefined) return "";
    if (held instanceof Map) return `{${[...held].map(([key, child]) => JSON.stringify(key) + nameOf(child)).sort()}}`;
    if (!Array.isArray(held)) return String(nameOf(held));
    return String(keywordOf(field).inPlace ? held.map(nameOf).sort() : held.map(nameOf));
  };
  const others = decisiveFields(schema).filter(
    (field) => holdsSchemas(field) && field !== "refs" && !CHILD_POSITIONS.includes(field),
  );
  return [...CHILD_POSITIONS.map(textOf), ...others.map((field) => field + textOf(field))].join(";");
}

function decisiveFields(schema: Schema): Field[] {
  return fieldsOf(schema)
    .filter((field) => keywordOf(field).role !== "annotation")
    .sort();
}

/** Equal for lists of schemas that are written alike, in any order. */
export function classOfAll(schemas: Schema[], classOf: Equivalence): string {
  return schemas.length === 1 ? String(classOf(schemas[0]!)) : String([...new Set(schemas.map(classOf))].sort());
}
