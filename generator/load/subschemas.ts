import {
  type Field,
  type FieldWith,
  type Holding,
  FIELDS,
  FIELD_BY_SPELLING,
  fieldsOf,
  holdsSchemas,
  keywordOf,
} from "./keywords.js";
import type { Keywords, Schema } from "./schema.js";

const HOLDERS = FIELDS.filter(holdsSchemas);
const IN_PLACE = HOLDERS.filter((field) => keywordOf(field).inPlace);
const INSIDE = HOLDERS.filter((field) => !keywordOf(field).inPlace);

/** The subschemas that apply to the same value as `schema`. */
export function inPlace(schema: Schema): Schema[] {
  return heldIn(schema, IN_PLACE);
}

/** The subschemas that apply to its members, keys or items. */
export function inside(schema: Schema): Schema[] {
  return heldIn(schema, INSIDE);
}

/** Every subschema that takes part in judging a value of `schema`. */
export function subschemas(schema: Schema): Schema[] {
  return [...inPlace(schema), ...inside(schema)];
}

function heldIn(schema: Schema, fields: FieldWith<{ form: Holding }>[]): Schema[] {
  const found: Schema[] = [];
  for (const field of fields) {
    const held = schema[field];
    if (held instanceof Map || Array.isArray(held)) held.forEach((child) => found.push(child));
    else if (held !== undefined) found.push(held);
  }
  return found;
}

/** The fields that hold subschemas, with each subschema replaced. */
export function withSubschemas(schema: Schema, replace: (child: Schema) => Schema): Keywords {
  const entries = fieldsOf(schema)
    .filter(holdsSchemas)
    .map((field) => {
      const held = schema[field]!;
      if (held instanceof Map) return [field, new Map([...held].map(([key, child]) => [key, replace(child)]))];
      return [field, Array.isArray(held) ? held.map(replace) : replace(held)];
    });
  return Object.fromEntries(entries) as Keywords;
}

/** Whether it says anything about a value by itself, apart from its `refs` and `allOf`. */
export function constrains(schema: Schema): boolean {
  return fieldsOf(schema).some((field) => keywordOf(field).role === "assertion");
}

/** Whether it describes the members or items of a value. */
export function looksInside(part: Schema): boolean {
  return (
    (part.properties ?? part.patternProperties ?? part.additionalProperties ?? part.items ?? part.prefixItems) !==
    undefined
  );
}

const PLAIN_FIELDS: Field[] = ["type", "format", "assertsFormat", "minLength", "maxLength", "minimum", "maximum"];

/** Most schemas are as plain as `{ "type": "string" }`. Those that read the same have the same key; any other has none. */
export function plainKey(schema: Schema): string | undefined {
  if (schema.copiedFor !== undefined || !hasOnly(schema, PLAIN_FIELDS)) return undefined;
  return PLAIN_FIELDS.map((field) => schema[field]).join(";");
}

/** Whether it has no other fields, apart from descriptions and the like. */
export function hasOnly(schema: Schema, fields: Field[]): boolean {
  return fieldsOf(schema).every((field) => fields.includes(field) || keywordOf(field).vocabulary === "meta-data");
}

/** The targets of its `$ref`, and the parts of its `allOf`. */
export function includedBy({ refs = [], allOf = [] }: Schema): Schema[] {
  return [...refs, ...allOf];
}

/** Its `then`, its `else` and its `dependentSchemas`. */
export function dependentsOf({ ifTrue, ifFalse, dependentSchemas }: Schema): Schema[] {
  return [ifTrue, ifFalse, ...(dependentSchemas?.values() ?? [])].filter((child) => child !== undefined);
}

export function declarationsOf(parts: Schema[], key: string): Schema[] {
  return parts.flatMap(({ properties }) => properties?.get(key) ?? []);
}

/** The keys that it declares or requires. */
export function keysNamedBy({ properties, required = [] }: Schema): string[] {
  return [...(properties?.keys() ?? []), ...required];
}

/** What it says of the members that its `properties` don't name. */
export function otherMembersOf({ patternProperties, additionalProperties }: Schema): Schema[] {
  return [...(patternProperties?.values() ?? []), additionalProperties].filter((child) => child !== undefined);
}

/** The schemas, each followed by what it refers to or includes. All apply to one value. */
export function flatten(schemas: Schema[]): Schema[] {
  const parts = new Set<Schema>();
  const include = (schema: Schema): void => {
    if (parts.has(schema)) return;
    parts.add(schema);
    includedBy(schema).forEach(include);
  };
  schemas.forEach(include);
  return [...parts];
}

/** What each schema that has the keyword gives for it. */
export function statedBy<Keyword extends keyof Schema>(
  schemas: Schema[],
  keyword: Keyword,
): Exclude<Schema[Keyword], undefined>[] {
  const values = schemas.map((schema) => schema[keyword]);
  return values.filter((value): value is Exclude<Schema[Keyword], undefined> => value !== undefined);
}

/** The schema, and those that it is written in and that apply to the same value, innermost first. */
export function around(schema: Schema): Schema[] {
  const field = FIELD_BY_SPELLING.get(schema.parent?.keyword ?? "");
  const isInPlace = field !== undefined && field !== "refs" && keywordOf(field).inPlace;
  return isInPlace ? [schema, ...around(schema.parent!.schema)] : [schema];
}

/** The tightest bounds on a length or a count. */
export function boundsOf(parts: Schema[], measure: "Length" | "Items" | "Properties"): { min: number; max: number } {
  return { min: Math.max(0, ...statedBy(parts, `min${measure}`)), max: Math.min(...statedBy(parts, `max${measure}`)) };
}
