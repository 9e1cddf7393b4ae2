import { declarationsIn } from "../../checks/inference.js";
import { canonical, type Json } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { statedBy, flatten } from "../../load/subschemas.js";

/** Values by their canonical text. */
export type Members = Map<string, Json>;

/** The values that all the parts list, if any part lists some. */
export function membersOf(parts: Schema[]): Members | undefined {
  const [first, ...rest] = [...statedBy(parts, "enum"), ...statedBy(parts, "const").map((value) => [value])].map(
    (values) => new Map(values.map((value) => [canonical(value), value])),
  );
  return first && new Map([...first].filter(([text]) => rest.every((other) => other.has(text))));
}

/** The fields that can only hold listed values. */
export function constantsOf(schemas: Schema[]): Map<string, Members> {
  return new Map(
    [...declarationsIn(flatten(schemas))].flatMap(([key, declared]) => {
      const field = flatten(declared);
      const members = field.some(({ open }) => open) ? undefined : membersOf(field);
      return members === undefined ? [] : [[key, members] as const];
    }),
  );
}
