import { canonical } from "./canonical.js";
import { applyEdits } from "./edits.js";
import { type Entry, parse } from "./entry.js";
import { setMember } from "./json.js";
import { metered } from "./limits.js";
import { read } from "./read.js";
import { issuesOf } from "./report.js";
import { type ContractResult, refusal } from "./result.js";
import { type Check, explain, firstFailure, type Stage } from "./run.js";

export interface Migration {
  root: Entry;
  gates: Stage[];
  rewrites: Check[];
}

export function migrate<T>({ root, gates, rewrites }: Migration, input: string | Uint8Array): ContractResult<T> {
  const reading = read(input, root.limits.maxBytes);
  if (reading.ok === false) return reading;
  let { value } = reading;
  const failure = firstFailure(gates, value);
  if (failure !== undefined) return failure;
  for (const rewrite of rewrites) {
    const log = metered(root.limits, () => explain(rewrite, value));
    if ("error" in log) return log;
    if (log.failures > 0) return refusal("validation_error", issuesOf(log));
    value = applyEdits(value, log.edits);
  }
  return parse(root, canonical(value));
}

/** With `peekable`, only those keys are given. */
export function peekEnvelope(
  input: string | Uint8Array,
  maxBytes: number,
  peekable?: string[],
): { [key: string]: string | undefined } {
  const reading = read(input, maxBytes);
  const strings = {};
  if (!reading.ok || typeof reading.value !== "object" || Array.isArray(reading.value)) return strings;
  for (const [key, member] of Object.entries(reading.value ?? {})) {
    if (typeof member === "string" && (peekable?.includes(key) ?? true)) setMember(strings, key, member);
  }
  return strings;
}
