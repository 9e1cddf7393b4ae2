import { synthesise } from "../checks/conjunction.js";
import { type Kind, KINDS } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { gather } from "./parts.js";

/** Made-up schemas that each lead to a value that `schema` refuses. There are none for what only chance can break, such as a pattern. */
export function waysToBreak(schema: Schema): Schema[] {
  return gather([schema]).flatMap(ownWays);
}

function ownWays(schema: Schema): Schema[] {
  const ways: Schema[] = [];
  const add = (keywords: Partial<Schema>): void => void ways.push(synthesise(schema, keywords));
  const as = (kind: Kind, keywords: Partial<Schema>): void => add({ type: [kind], ...keywords });
  const not = (other: Schema): Schema => synthesise(schema, { not: other });
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum, minLength, maxLength, minItems, maxItems } =
    schema;

  if (type) add({ type: KINDS.filter((kind) => !type.includes(kind)) });
  if (minimum !== undefined) as("number", { exclusiveMaximum: minimum });
  if (maximum !== undefined) as("number", { exclusiveMinimum: maximum });
  if (exclusiveMinimum !== undefined) as("number", { maximum: exclusiveMinimum });
  if (exclusiveMaximum !== undefined) as("number", { minimum: exclusiveMaximum });
  if (minLength) as("string", { maxLength: minLength - 1 });
  if (maxLength !== undefined) as("string", { minLength: maxLength + 1 });
  if (minItems) as("array", { maxItems: minItems - 1 });
  if (maxItems !== undefined) as("array", { minItems: maxItems + 1 });
  if (schema.items) as("array", { minItems: (schema.prefixItems?.length ?? 0) + 1, items: not(schema.items) });
  if (schema.contains) as("array", { items: not(schema.contains) });
  if (schema.minProperties) as("object", { maxProperties: schema.minProperties - 1 });
  if (schema.maxProperties !== undefined) as("object", { minProperties: schema.maxProperties + 1 });
  for (const key of schema.required ?? [])
    as("object", { properties: new Map([[key, synthesise(schema, { never: true })]]) });
  for (const [key, member] of schema.properties ?? []) {
    as("object", { required: [key], properties: new Map([[key, not(member)]]) });
  }

  if (schema.not) ways.push(schema.not);
  for (const branches of [schema.anyOf, schema.oneOf]) if (branches) add({ allOf: branches.map(not) });
  return ways;
}
