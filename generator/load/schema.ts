import type { Place } from "./fault.js";
import { type Json, type JsonObject, type Kind, canonical, isObject, valueAt } from "./json.js";
import { remember } from "./maps.js";

export type Draft = "draft4" | "draft6" | "draft7" | "draft2019-09" | "draft2020-12";
export type TypeName = Kind | "integer";
export type Numeric = number | bigint;

/**
 * One node of the schema graph. Every draft is normalised to the keywords of 2020-12, references are resolved, and a
 * keyword that the node's dialect ignores is absent. The graph has cycles, but none that stays on one value.
 */
export interface Schema extends Keywords {
  id: number;
  graph: Graph;
  /** Where it is written. */
  place: Place;
  draft: Draft;
  /** The schema that it is written in, under which 2020-12 keyword, and under which key or index. */
  parent?: { schema: Schema; keyword: string; key?: string | number };
  /** On a copy made for a dynamic scope: the schema whose dynamic anchor made the difference. */
  copiedFor?: Schema;
  /** It was one of several equal definitions, and now only refers to the one that stands for them all. */
  isCopy?: true;
  /** It says something else than its text would in plain JSON Schema, as after `nullable` has been applied. */
  isAmended?: true;
  /** It is the tag that a `discriminator` gives one branch, which narrows that branch's type and doesn't make another. */
  isTag?: true;
}

/** What the schemas of one contract share. */
export interface Graph {
  /** How many schemas were made up after loading. */
  synthesised: number;
  /** Those of them that stand for every request with the same key. */
  reusable: Map<string, Schema>;
}

/** What a schema says. Each field has an entry in the table of `keywords.ts`. */
export interface Keywords {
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
  /** Values that are worth a name, though any other will do. */
  suggested?: Json[];

  // Tercet's own keywords, without their `x-`.
  name?: string;
  message?: string;
  since?: string;
  /** By `noteKeyOf`. */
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

const texts = new WeakMap<Schema, string>();

/** Equal for schemas that are written alike. */
export function writtenTextOf(schema: Schema): string {
  return remember(texts, schema, () => canonical(asWritten(schema)));
}

/** The keywords that its author typed: none, for `true` or `false`. */
export function writtenKeywords(schema: Schema): JsonObject {
  const written = asWritten(schema);
  return isObject(written) ? written : {};
}

/** The values that a schema's own `const` and `enum` list. */
export function listedBy(schema: Schema): Json[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

/** All that a guard asks, as one expression. */
export function guardText({ when, rule }: Guard): string {
  return when === undefined ? rule : `!(${when}) || (${rule})`;
}

/** A value's key in `x-values`. */
export function noteKeyOf(value: Json): string {
  return typeof value === "string" ? value : canonical(value);
}

export type Edge = [from: string, to: string];

export function edgesOf({ transitions }: Lifecycle): Edge[] {
  return Object.entries(transitions).flatMap(([from, next]) => next.map((to): Edge => [from, to]));
}

/** Whether a guard or an effect applies to a transition. */
export function covers(step: Guard | Effect, [from, to]: Edge): boolean {
  return (step.from?.includes(from) ?? true) && (step.to?.includes(to) ?? true);
}
