import type { Json, JsonObject, JsonPath } from "./json.js";
import type { Lifecycle, Numeric, Schema, TypeName, ValueNote } from "./schema.js";

/** Reads the subschema at `path`, which 2020-12 would hold under `keyword`. */
export type ReadChild = (path: JsonPath, keyword: string, key?: string | number) => Schema;

// prettier-ignore
const UNCHANGED = new Set([
  "const", "enum", "minimum", "maximum", "multipleOf", "pattern", "format", "uniqueItems", "required",
  "title", "description", "default",
]);

/** Fills in `schema` from its screened keywords, in the terms of 2020-12. References are linked later. */
export function normalise(schema: Schema, keywords: JsonObject, readChild: ReadChild): void {
  const fields = schema as unknown as Record<string, unknown>;
  const list = (written: string, keyword: string): Schema[] =>
    (keywords[written] as Json[]).map((_, index) => readChild([written, index], keyword, index));
  const map = (written: string, keyword: string): Map<string, Schema> =>
    new Map(Object.keys(keywords[written]!).map((key) => [key, readChild([written, key], keyword, key)]));

  for (const keyword of Object.keys(keywords)) {
    const value = keywords[keyword]!;
    switch (keyword) {
      case "type":
        schema.type = (Array.isArray(value) ? value : [value]) as TypeName[];
        break;
      case "exclusiveMinimum":
      case "exclusiveMaximum":
        if (typeof value !== "boolean") schema[keyword] = value as Numeric;
        break;
      // A draft's meta-schema may not know these four, so they can hold anything.
      case "deprecated":
      case "readOnly":
      case "writeOnly":
        if (typeof value === "boolean") schema[keyword] = value;
        break;
      case "examples":
        if (Array.isArray(value)) schema.examples = value;
        break;
      case "allOf":
      case "anyOf":
      case "oneOf":
      case "prefixItems":
        schema[keyword] = list(keyword, keyword);
        break;
      case "properties":
      case "patternProperties":
        schema[keyword] = map(keyword, keyword);
        break;
      case "$defs":
      case "definitions":
        // A draft's meta-schema may know only one of the two, so the other can hold anything.
        if (typeof value === "object" && value !== null && !Array.isArray(value)) map(keyword, "$defs");
        break;
      case "items":
        if (Array.isArray(value)) schema.prefixItems = list(keyword, "prefixItems");
        else schema.items = readChild([keyword], keyword);
        break;
      case "additionalItems": {
        const rest = readChild([keyword], "items");
        if (Array.isArray(keywords.items)) schema.items = rest;
        break;
      }
      case "then":
      case "else": {
        const branch = readChild([keyword], keyword);
        if (keywords.if !== undefined) schema[keyword === "then" ? "ifTrue" : "ifFalse"] = branch;
        break;
      }
      case "if":
      case "not":
      case "contains":
      case "propertyNames":
      case "additionalProperties":
      case "unevaluatedItems":
      case "unevaluatedProperties":
        schema[keyword] = readChild([keyword], keyword);
        break;
      case "dependencies":
      case "dependentRequired":
      case "dependentSchemas":
        for (const [key, dependent] of Object.entries(value as JsonObject)) {
          if (Array.isArray(dependent)) (schema.dependentRequired ??= new Map()).set(key, dependent as string[]);
          else (schema.dependentSchemas ??= new Map()).set(key, readChild([keyword, key], "dependentSchemas", key));
        }
        break;
      case "x-values":
        schema.values = new Map(Object.entries(value as Record<string, ValueNote>));
        break;
      case "x-lifecycle": {
        const { context, ...lifecycle } = value as unknown as Partial<Lifecycle>;
        schema.lifecycle = { guards: [], effects: [], ...lifecycle } as Lifecycle;
        if (context !== undefined) schema.lifecycle.context = readChild([keyword, "context"], "x-lifecycle");
        break;
      }
      default:
        if (UNCHANGED.has(keyword)) fields[keyword] = value;
        else if (/^(min|max)[A-Z]/.test(keyword)) fields[keyword] = Math.min(Number(value), 2 ** 31 - 1);
        else if (keyword.startsWith("x-")) fields[keyword.slice(2)] = value;
    }
  }
  // A 64-bit format beside a union is meant for its integer branches, which would otherwise refuse wide values.
  if (schema.format === "int64" || schema.format === "uint64") {
    for (const branch of [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])])
      if (branch.type?.includes("integer")) branch.format ??= schema.format;
  }
  if (keywords.exclusiveMinimum === true) [schema.exclusiveMinimum, schema.minimum] = [schema.minimum, undefined];
  if (keywords.exclusiveMaximum === true) [schema.exclusiveMaximum, schema.maximum] = [schema.maximum, undefined];
}
