import type { Schema } from "../../load/schema.js";
import type { Term } from "../term.js";
import type { Reading, Applying } from "./reading.js";

/** Nothing under `not` is among them: it describes no part of a valid value. */
export function applyingTo(schema: Schema, reading: Reading): Applying {
  const { terms } = reading;
  const applying: Applying = new Map([[schema, terms.always]]);
  for (const [child, condition] of conditionsOf(schema, reading)) {
    for (const [part, guard] of reading.applying(child)) {
      applying.set(part, terms.or([applying.get(part) ?? terms.never, terms.and([condition, guard])]));
    }
  }
  return applying;
}

function conditionsOf(schema: Schema, { terms, accepts }: Reading): [Schema, Term][] {
  const conditions: [Schema, Term][] = [];
  for (const part of [...(schema.refs ?? []), ...(schema.allOf ?? [])]) conditions.push([part, terms.always]);
  for (const branch of [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])]) conditions.push([branch, accepts([branch])]);
  for (const [key, dependent] of schema.dependentSchemas ?? []) conditions.push([dependent, terms.has(key)]);
  if (schema.if !== undefined) {
    const condition = accepts([schema.if]);
    conditions.push([schema.if, condition]);
    if (schema.ifTrue) conditions.push([schema.ifTrue, condition]);
    if (schema.ifFalse) conditions.push([schema.ifFalse, terms.not(condition)]);
  }
  return conditions;
}
