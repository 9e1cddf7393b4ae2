import type { Schema } from "../schema.js";
import { around, inPlace } from "../subschemas.js";
import { addSchema, included, isQuestion, moveAssertions } from "./nodes.js";

/** `properties` mean an object and `items` a list, where nothing else that describes the value gives a type. */
export function implyTypes(schemas: Schema[]): void {
  const untyped = schemas.filter((schema) => {
    if (schema.type !== undefined || (schema.properties ?? schema.items ?? schema.prefixItems) === undefined)
      return false;
    const outer = around(schema);
    const isConditional = outer.some(({ parent }) =>
      ["then", "else", "dependentSchemas"].includes(parent?.keyword ?? ""),
    );
    return !isConditional && !isQuestion(schema) && outer.flatMap(included).every(({ type }) => type === undefined);
  });
  for (const schema of untyped) {
    const isList = (schema.items ?? schema.prefixItems) !== undefined;
    schema.type = [...(schema.properties ? (["object"] as const) : []), ...(isList ? (["array"] as const) : [])];
    schema.isAmended = true;
  }
}

/**
 * `nullable: true` lets `null` past all of its schema. OpenAPI 3.0.3 would have an `enum` or a `$ref` beside it still refuse
 * `null`, but nobody who writes it there means that.
 */
export function admitNull(schemas: Schema[], nullable: Schema[]): void {
  for (const schema of nullable) {
    schema.isAmended = true;
    if (inPlace(schema).length === 0 && schema.const === undefined && schema.rules === undefined) {
      if (schema.type?.includes("null") === false) schema.type = [...schema.type, "null"];
      if (schema.enum?.includes(null) === false) schema.enum = [...schema.enum, null];
      continue;
    }
    const value = moveAssertions(schemas, schema, { schema, keyword: "anyOf", key: 0 });
    schema.anyOf = [value, addSchema(schemas, schema, { type: ["null"] }, { schema, keyword: "anyOf", key: 1 })];
  }
}
