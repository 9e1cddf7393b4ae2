import { holdingOf } from "./dialect.js";
import { type Json, type JsonObject, type JsonPath, isObject } from "./json.js";
import { FIELD_BY_SPELLING, type Field, keywordOf } from "./keywords.js";
import type { Lifecycle, Numeric, Schema, TypeName, ValueNote } from "./schema.js";

/** Reads the subschema at `path`, which 2020-12 would hold under `keyword`. */
export type ReadChild = (path: JsonPath, keyword: string, key?: string | number) => Schema;

const CATCH_ALL = /^(\^?(\.[*+]|\(\.[*+]\))\$?|\^?\.?)$/;

/** Fills in `schema` from its screened keywords, in the terms of 2020-12. References are linked later. */
export function normalise(schema: Schema, keywords: JsonObject, readChild: ReadChild): void {
  const fields = schema as unknown as Record<string, unknown>;
  const list = (written: string, keyword: string): Schema[] =>
    (keywords[written] as Json[]).map((_, index) => readChild([written, index], keyword, index));
  const map = (written: string, keyword: string): Map<string, Schema> =>
    new Map(Object.keys(keywords[written]!).map((key) => [key, readChild([written, key], keyword, key)]));

  /** A keyword whose entry in the table says all that reading it needs. */
  const readPlainly = (field: Field, keyword: string, value: Json): unknown => {
    switch (keywordOf(field).form) {
      case "schema":
        return readChild([keyword], keyword);
      case "schemaList":
        return list(keyword, keyword);
      case "schemaMap":
        return map(keyword, keyword);
      case "count":
        return Math.min(Number(value), 2 ** 31 - 1);
      // An old draft's meta-schema doesn't know some annotations, so they can hold anything.
      case "flag":
        return typeof value === "boolean" ? value : undefined;
      case "set":
        return Array.isArray(value) ? value : undefined;
      case "number":
      case "text":
      case "value":
      case "own":
        return value;
    }
  };

  for (const [keyword, value] of Object.entries(keywords)) {
    switch (keyword) {
      case "$ref":
        break;
      case "type":
        schema.type = (Array.isArray(value) ? value : [value]) as TypeName[];
        break;
      case "required":
        schema.required = [...new Set(value as string[])];
        break;
      case "exclusiveMinimum":
      case "exclusiveMaximum":
        if (typeof value !== "boolean") schema[keyword] = value as Numeric;
        break;
      case "$defs":
      case "definitions":
        // A draft's meta-schema may know only one of the two, so the other can hold anything.
        if (isObject(value)) readDefinitions([keyword], value, readChild);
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
      default: {
        const field = FIELD_BY_SPELLING.get(keyword);
        if (field !== undefined) fields[field] = readPlainly(field, keyword, value);
      }
    }
  }
  if (keywords.contentEncoding === "base64") schema.format ??= "byte";
  // Such a pattern is how some tools write a map. It misses only an empty key or a line break, which its author didn't mean.
  const [only, ...others] = schema.patternProperties ?? [];
  const isOpenEnded = (schema.additionalProperties ?? schema.unevaluatedProperties) === undefined;
  if (only !== undefined && others.length === 0 && CATCH_ALL.test(only[0]) && isOpenEnded)
    Object.assign(schema, { additionalProperties: only[1], isAmended: true });
  // A 64-bit format beside a union is meant for its integer branches, which would otherwise refuse wide values.
  if (schema.format === "int64" || schema.format === "uint64") {
    for (const branch of [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])])
      if (branch.type?.includes("integer")) branch.format ??= schema.format;
  }
  if (keywords.exclusiveMinimum === true) [schema.exclusiveMinimum, schema.minimum] = [schema.minimum, undefined];
  if (keywords.exclusiveMaximum === true) [schema.exclusiveMaximum, schema.maximum] = [schema.maximum, undefined];
}

function readDefinitions(path: JsonPath, definitions: JsonObject, readChild: ReadChild): void {
  for (const [key, definition] of Object.entries(definitions)) {
    if (isFolder(definition)) readDefinitions([...path, key], definition, readChild);
    else readChild([...path, key], "$defs", key);
  }
}

/** An object of schemas, where a schema was expected: it has keys that are no keywords, and no sign of being a schema. */
function isFolder(definition: Json): definition is JsonObject {
  if (!isObject(definition)) return false;
  const keys = Object.keys(definition);
  const isEntry = (key: string): boolean => isObject(definition[key]) && holdingOf(key) === undefined;
  return keys.every(isEntry) && keys.some((key) => !FIELD_BY_SPELLING.has(key) && !/^(x-|\$)/.test(key));
}
