import type { Body } from "../load/descriptions/description.js";
import type { Schema } from "../load/schema.js";
import { constrains } from "../load/subschemas.js";
import type { Model, NamedType } from "./model.js";

/** Finds the type of a body of an API description: its own, or the one that it only refers to. `roots` may leave it none. */
export function bodyTypes({ types }: Model): (body: Body<Schema>) => NamedType | undefined {
  const declared = new Map(types.filter((type) => type.declared).map((type) => [type.schemas[0], type]));
  return ({ schema }) => declared.get(schema) ?? (constrains(schema) ? undefined : declared.get(schema.refs?.[0]));
}
