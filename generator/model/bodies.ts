import type { Body } from "../load/descriptions/description.js";
import type { Schema } from "../load/schema.js";
import type { Model, NamedType } from "./model.js";

/** Finds the type of a body of an API description. One that `roots` leave out has none. */
export function bodyTypes({ types }: Model): (body: Body<Schema>) => NamedType | undefined {
  const declared = new Map(types.filter((type) => type.declared).map((type) => [type.schemas[0], type]));
  return ({ schema, isDeclared }) => declared.get(isDeclared ? schema : schema.refs?.[0]);
}
