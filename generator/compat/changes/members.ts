import { declarationsIn, intersectValues } from "../../checks/inference.js";
import { canonical, type Json } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { statedBy, flatten } from "../../load/subschemas.js";

/** Values by their canonical text. */
export type Members = Map<string, Json>;

/** The values that all the parts list, if any part lists some. */
export function membersOf(parts: Schema[]): Members | undefined {
  const values = intersectValues([...statedBy(parts, "enum"), ...statedBy(parts, "const").map((value) => [value])]);
  return values && new Map(values.map((value) => [canonical(value), value]));
}

/** The fields that can only hold listed values. */
export function constantsOf(schemas: Schema[]): Map<string, Members> {
  const constants = new Map<string, Members>();
  for (const [key, declared] of declarationsIn(flatten(schemas))) {
    const field = flatten(declared);
    const members = membersOf(field);
    if (members !== undefined && !field.some(({ open }) => open)) constants.set(key, members);
  }
  return constants;
}
