import type { Json, Kind } from "./json.js";
import type { Draft, Keywords, Schema } from "./schema.js";

export type Field = keyof Keywords;

export type Role =
  /** Says something about a value by itself. */
  | "assertion"
  /** Brings in other schemas, all of which apply. */
  | "inclusion"
  /** Changes a verdict only together with an assertion, or with a message's version. */
  | "qualifier"
  /** Changes no verdict. */
  | "annotation";

/** How a keyword holds subschemas. */
export type Holding = "schema" | "schemaList" | "schemaMap";

/** The forms that a keyword's value can take, for a field of type `Value`. `own` needs code wherever it is read. */
type FormOf<Value> = [Value] extends [Schema]
  ? "schema"
  : [Value] extends [Schema[]]
    ? "schemaList"
    : [Value] extends [Map<string, Schema>]
      ? "schemaMap"
      : [Value] extends [Json]
        ? PlainForm
        : "own";

/** A `set` is a list whose order means nothing. */
type PlainForm = "number" | "count" | "text" | "flag" | "set" | "value";

export interface Keyword<Form = Holding | PlainForm | "own"> {
  role: Role;
  form: Form;
  /** The one kind of value that it is about, if it isn't about all. */
  about?: Kind;
  /** Whether its subschemas apply to the value itself, and not to a part of it. */
  inPlace?: true;
  /** `tercet` for our own, which are written with `x-`. `derived` for a field that the loader works out. */
  vocabulary: "core" | "applicator" | "unevaluated" | "validation" | "meta-data" | "tercet" | "derived";
  /** The first draft that has it, if draft 4 doesn't. */
  from?: Draft;
  /** How a schema spells it, if not as its field. */
  spelling?: string;
}

const assertion = { role: "assertion", vocabulary: "validation" } as const;
const applicator = { role: "assertion", vocabulary: "applicator" } as const;
const annotation = { role: "annotation", vocabulary: "meta-data" } as const;
const own = { role: "annotation", vocabulary: "tercet" } as const;

/** Every field of a schema. All lists of keywords derive from this one, and the compiler keeps it complete. */
export const KEYWORDS = {
  never: { role: "assertion", vocabulary: "derived", form: "flag" },
  refs: { role: "inclusion", vocabulary: "core", form: "schemaList", inPlace: true, spelling: "$ref" },
  type: { ...assertion, form: "set" },
  const: { ...assertion, form: "value", from: "draft6" },
  enum: { ...assertion, form: "set" },

  format: { ...assertion, vocabulary: "core", form: "text", about: "string" },
  assertsFormat: { role: "qualifier", vocabulary: "derived", form: "flag" },
  pattern: { ...assertion, form: "text", about: "string" },
  minLength: { ...assertion, form: "count", about: "string" },
  maxLength: { ...assertion, form: "count", about: "string" },

  minimum: { ...assertion, form: "number", about: "number" },
  exclusiveMinimum: { ...assertion, form: "number", about: "number" },
  maximum: { ...assertion, form: "number", about: "number" },
  exclusiveMaximum: { ...assertion, form: "number", about: "number" },
  multipleOf: { ...assertion, form: "number", about: "number" },

  minItems: { ...assertion, form: "count", about: "array" },
  maxItems: { ...assertion, form: "count", about: "array" },
  uniqueItems: { ...assertion, form: "flag", about: "array" },
  prefixItems: { ...applicator, form: "schemaList", about: "array", from: "draft2020-12" },
  items: { ...applicator, form: "schema", about: "array" },
  contains: { ...applicator, form: "schema", about: "array", from: "draft6" },
  minContains: { ...assertion, role: "qualifier", form: "count", about: "array", from: "draft2019-09" },
  maxContains: { ...assertion, role: "qualifier", form: "count", about: "array", from: "draft2019-09" },
  unevaluatedItems: { ...applicator, vocabulary: "unevaluated", form: "schema", about: "array", from: "draft2019-09" },

  minProperties: { ...assertion, form: "count", about: "object" },
  maxProperties: { ...assertion, form: "count", about: "object" },
  required: { ...assertion, form: "set", about: "object" },
  dependentRequired: { ...assertion, form: "own", about: "object", from: "draft2019-09" },
  properties: { ...applicator, form: "schemaMap", about: "object" },
  patternProperties: { ...applicator, form: "schemaMap", about: "object" },
  additionalProperties: { ...applicator, form: "schema", about: "object" },
  propertyNames: { ...applicator, form: "schema", about: "object", from: "draft6" },
  unevaluatedProperties: {
    ...applicator,
    vocabulary: "unevaluated",
    form: "schema",
    about: "object",
    from: "draft2019-09",
  },

  allOf: { ...applicator, role: "inclusion", form: "schemaList", inPlace: true },
  anyOf: { ...applicator, form: "schemaList", inPlace: true },
  oneOf: { ...applicator, form: "schemaList", inPlace: true },
  dependentSchemas: { ...applicator, form: "schemaMap", about: "object", inPlace: true, from: "draft2019-09" },
  not: { ...applicator, form: "schema", inPlace: true },
  if: { ...applicator, form: "schema", inPlace: true, from: "draft7" },
  ifTrue: { ...applicator, role: "qualifier", form: "schema", inPlace: true, from: "draft7", spelling: "then" },
  ifFalse: { ...applicator, role: "qualifier", form: "schema", inPlace: true, from: "draft7", spelling: "else" },

  title: { ...annotation, form: "text" },
  description: { ...annotation, form: "text" },
  default: { ...annotation, form: "value" },
  examples: { ...annotation, form: "set" },
  deprecated: { ...annotation, form: "flag" },
  readOnly: { ...annotation, form: "flag" },
  writeOnly: { ...annotation, form: "flag" },
  suggested: { role: "annotation", vocabulary: "derived", form: "set" },

  name: { ...own, form: "text" },
  message: { ...own, form: "text" },
  since: { ...own, role: "qualifier", form: "text" },
  values: { ...own, role: "qualifier", form: "own" },
  open: { ...own, role: "qualifier", form: "flag" },
  opaque: { ...own, form: "flag" },
  sensitive: { ...own, form: "text" },
  direction: { ...own, form: "text" },
  deprecation: { ...own, form: "own" },
  rules: { ...own, role: "assertion", form: "own" },
  lifecycle: { ...own, form: "own" },
} as const satisfies { [Name in Field]: Keyword<FormOf<Exclude<Keywords[Name], undefined>>> };

/** The fields whose entries in the table have these values. */
export type FieldWith<Entry> = { [Name in Field]: (typeof KEYWORDS)[Name] extends Entry ? Name : never }[Field];

export const FIELDS = Object.keys(KEYWORDS) as Field[];

const BY_FIELD = new Map<string, Keyword>(Object.entries(KEYWORDS));

export function keywordOf(field: Field): Keyword {
  return BY_FIELD.get(field)!;
}

/** Whether a property of a schema is a keyword's, and not its ID or place. */
export function isField(name: string): name is Field {
  return BY_FIELD.has(name);
}

/** The fields that a schema has a value for. */
export function fieldsOf(schema: Keywords): Field[] {
  return Object.keys(schema).filter((name): name is Field => isField(name) && schema[name] !== undefined);
}

/** The keyword as a schema of draft 2020-12 writes it. */
export function spellingOf(field: Field): string {
  const { spelling = field, vocabulary } = keywordOf(field);
  return vocabulary === "tercet" ? `x-${spelling}` : spelling;
}

export function holdsSchemas(field: Field): field is FieldWith<{ form: Holding }> {
  return keywordOf(field).form.startsWith("schema");
}

export const FIELD_BY_SPELLING: ReadonlyMap<string, Field> = new Map(
  FIELDS.filter((field) => keywordOf(field).vocabulary !== "derived").map((field) => [spellingOf(field), field]),
);

export const OWN_KEYWORDS: ReadonlySet<string> = new Set(
  FIELDS.filter((field) => keywordOf(field).vocabulary === "tercet").map(spellingOf),
);
