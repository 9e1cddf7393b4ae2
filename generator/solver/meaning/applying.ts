import type { Schema } from "../../load/schema.js";
import { includedBy } from "../../load/subschemas.js";
import type { Term } from "../term.js";
import type { Reading, Applying } from "./reading.js";

/** Nothing under `not` is among them: it describes no part of a valid value. */
export function applyingTo(schema: Schema, reading: Reading): Applying {
  const { terms, accepts } = reading;
  const conditions: [Schema, Term][] = [];
  for (const part of includedBy(schema)) conditions.push([part, terms.always]);
  for (const branch of [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])]) conditions.push([branch, accepts([branch])]);
  for (const [key, dependent] of schema.dependentSchemas ?? []) conditions.push([dependent, terms.has(key)]);
  if (schema.if !== undefined) {
    const condition = accepts([schema.if]);
    conditions.push([schema.if, condition]);
    if (schema.ifTrue) conditions.push([schema.ifTrue, condition]);
    if (schema.ifFalse) conditions.push([schema.ifFalse, terms.not(condition)]);
  }
  return applyingUnder(conditions, reading, new Map([[schema, terms.always]]));
}

/** Adds to `applying` all that applies along with each schema, where its condition holds. */
export function applyingUnder(
  conditions: [Schema, Term][],
  reading: Reading,
  applying: Applying = new Map(),
): Applying {
  const { and, or, never } = reading.terms;
  for (const [schema, condition] of conditions) {
    for (const [part, guard] of reading.applying(schema))
      applying.set(part, or([applying.get(part) ?? never, and([condition, guard])]));
  }
  return applying;
}
