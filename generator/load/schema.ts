import type { Place } from "./fault.js";
import { type Json, type Kind, valueAt } from "./json.js";

export type Draft = "draft4" | "draft6" | "draft7" | "draft2019-09" | "draft2020-12";
export type TypeName = Kind | "integer";
export type Numeric = number | bigint;

/**
 * One node of the schema graph. Every draft is normalised to the keywords of 2020-12, references are resolved, and a
 * keyword that the node's dialect ignores is absent. The graph has cycles, but none that stays on one value.
 */
export interface Schema {
  id: number;
  /** Where it is written. */
  place: Place;
  draft: Draft;
  /** The schema that it is written in, under which 2020-12 keyword, and under which key or index. */
  parent?: { schema: Schema; keyword: string; key?: string | number };
  /** On a copy made for a dynamic scope: the schema whose dynamic anchor made the difference. */
  copiedFor?: Schema;

  /** The schema `false`. */
  never?: true;
  /** The targets of `$ref`, `$dynamicRef` and `$recursiveRef`. A schema is copied for each dynamic scope that matters. */
  refs?: Schema[];
  type?: TypeName[];
  const?: Json;
  enum?: Json[];

  minimum?: Numeric;
  maximum?: Numeric;
  exclusiveMinimum?: Numeric;
  exclusiveMaximum?: Numeric;
  multipleOf?: Numeric;

  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  /** Whether the contract or the dialect asks for `format` to be asserted. Unknown formats still only annotate. */
  assertsFormat?: boolean;

  prefixItems?: Schema[];
  items?: Schema;
  contains?: Schema;
  minContains?: number;
  maxContains?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  unevaluatedItems?: Schema;

  properties?: Map<string, Schema>;
  patternProperties?: Map<string, Schema>;
  additionalProperties?: Schema;
  propertyNames?: Schema;
  required?: string[];
  dependentRequired?: Map<string, string[]>;
  dependentSchemas?: Map<string, Schema>;
  minProperties?: number;
  maxProperties?: number;
  unevaluatedProperties?: Schema;

  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  /** `then` and `else`, present only beside `if`. (An object with a `then` would pass for a promise.) */
  ifTrue?: Schema;
  ifFalse?: Schema;

  title?: string;
  description?: string;
  default?: Json;
  examples?: Json[];
  deprecated?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;

  // Tercet's own keywords, without their `x-`.
  name?: string;
  message?: string;
  since?: string;
  /** Keyed by the member itself if it is a string, and by its JSON text otherwise. */
  values?: Map<string, ValueNote>;
  open?: boolean;
  opaque?: boolean;
  sensitive?: "secret" | "private";
  direction?: "input" | "output";
  deprecation?: Deprecation;
  rules?: Rule[];
  lifecycle?: Lifecycle;
}

export interface ValueNote {
  name?: string;
  description?: string;
  since?: string;
}

export interface Deprecation {
  since?: string;
  use?: string;
  removeIn?: string;
}

export interface Rule {
  id: string;
  rule: string;
  message?: string;
  path?: string;
}

export interface Lifecycle {
  field: string;
  transitions: Record<string, string[]>;
  context?: Schema;
  guards: Guard[];
  effects: Effect[];
}

export interface Guard extends Rule {
  /** CEL. */
  when?: string;
  from?: string[];
  to?: string[];
}

/** A change to an object. `when` and the values of `set` are CEL. A key may be a path: `a.b`, or `/a/b`. */
export interface Change {
  when?: string;
  remove?: string[];
  set?: Record<string, string>;
}

export interface Effect extends Change {
  from?: string[];
  to?: string[];
}

/** The schema as its author typed it. */
export function asWritten({ place }: Schema): Json {
  return valueAt(place.file.value, place.path) ?? null;
}

/** The subschemas that apply to the same value as `schema`. */
export function inPlace(schema: Schema): Schema[] {
  const found: Schema[] = [];
  for (const list of [schema.refs, schema.allOf, schema.anyOf, schema.oneOf, schema.dependentSchemas?.values()])
    if (list !== undefined) for (const child of list) found.push(child);
  for (const child of [schema.not, schema.if, schema.ifTrue, schema.ifFalse])
    if (child !== undefined) found.push(child);
  return found;
}

/** Every subschema that takes part in judging a value of `schema`. */
export function subschemas(schema: Schema): Schema[] {
  const { items, contains, unevaluatedItems, additionalProperties, propertyNames, unevaluatedProperties } = schema;
  return [
    ...inPlace(schema),
    ...(schema.prefixItems ?? []),
    ...(schema.properties?.values() ?? []),
    ...(schema.patternProperties?.values() ?? []),
    ...[items, contains, unevaluatedItems, additionalProperties, propertyNames, unevaluatedProperties].filter(
      (child) => child !== undefined,
    ),
  ];
}

// prettier-ignore
const ASSERTIONS = [
  "never", "type", "const", "enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
  "maxLength", "pattern", "format", "prefixItems", "items", "contains", "minItems", "maxItems", "uniqueItems",
  "unevaluatedItems", "properties", "patternProperties", "additionalProperties", "propertyNames", "required",
  "dependentRequired", "dependentSchemas", "minProperties", "maxProperties", "unevaluatedProperties", "anyOf", "oneOf",
  "not", "if", "rules",
] as const satisfies (keyof Schema)[];

const ASSERTION_SET = new Set<string>(ASSERTIONS);

/** Whether it says anything about a value by itself, apart from its `refs` and `allOf`. */
export function constrains(schema: Schema): boolean {
  for (const key in schema) if (ASSERTION_SET.has(key) && schema[key as keyof Schema] !== undefined) return true;
  return false;
}

/** Whether it describes the members or items of a value. */
export function looksInside(part: Schema): boolean {
  return (
    (part.properties ?? part.patternProperties ?? part.additionalProperties ?? part.items ?? part.prefixItems) !==
    undefined
  );
}

/** The fields that hold subschemas, with each subschema replaced. */
export function withSubschemas(schema: Schema, replace: (child: Schema) => Schema): Partial<Schema> {
  const replaced: Partial<Schema> = {};
  for (const key of ["refs", "allOf", "anyOf", "oneOf", "prefixItems"] as const) {
    if (schema[key] !== undefined) replaced[key] = schema[key].map(replace);
  }
  for (const key of ["properties", "patternProperties", "dependentSchemas"] as const) {
    if (schema[key] !== undefined)
      replaced[key] = new Map([...schema[key]].map(([name, child]) => [name, replace(child)]));
  }
  for (const key of SINGLE_SUBSCHEMAS) if (schema[key] !== undefined) replaced[key] = replace(schema[key]);
  return replaced;
}

// prettier-ignore
export const SINGLE_SUBSCHEMAS = [
  "not", "if", "ifTrue", "ifFalse", "items", "contains", "unevaluatedItems", "additionalProperties", "propertyNames",
  "unevaluatedProperties",
] as const;

const PLAIN_FIELDS = new Set(["type", "format", "assertsFormat", "minLength", "maxLength", "minimum", "maximum"]);
const SILENT_FIELDS = new Set(["id", "place", "draft", "parent", "title", "description", "default", "examples"]);

/** Most schemas are as plain as `{ "type": "string" }`. Those that read the same have the same key; any other has none. */
export function plainKey(schema: Schema): string | undefined {
  let key = "";
  for (const field in schema) {
    const value = schema[field as keyof Schema];
    if (PLAIN_FIELDS.has(field)) key += `${field}=${String(value)};`;
    else if (value !== undefined && !SILENT_FIELDS.has(field)) return undefined;
  }
  return key;
}

/** All that a guard asks, as one expression. */
export function guardText({ when, rule }: Guard): string {
  return when === undefined ? rule : `!(${when}) || (${rule})`;
}
