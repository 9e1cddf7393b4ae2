import { canonical } from "./canonical.js";
import { applyRounding } from "./edits.js";
import { isPolluted } from "./json.js";
import { PROOF } from "./proof.js";
import { read } from "./read.js";
import { fail, type Issue, issuesOf, type Report, startReport } from "./report.js";
import { type ContractResult, type Refusal, refusal, refusalAtRoot, tooDeep, tooLarge, unwrap } from "./result.js";
import { type Check, explain, firstFailure, passes, run, type Stage, start } from "./run.js";
import { snapshot } from "./snapshot.js";
import { hasMaxBytes } from "./text.js";

/** How a whole document is judged as one type. */
export interface Entry {
  maxBytes: number;
  /** Gives the verdict. */
  accept: Check;
  /** Finds the wide integers that stand where the type has a double. */
  round: Check | undefined;
  /** Explain a refusal. */
  stages: Stage[];
}

const NOT_JSON: Issue = ["type", "must be a JSON value"];
const NOT_A_DOUBLE: Issue = ["type", "must be a number, not a bigint"];

export function defineEntry(maxBytes: number, accept: Check, round?: Check, stages?: Stage[]): Entry {
  return { maxBytes, accept, round, stages: stages ?? [["validation_error", accept]] };
}

export function parse<T>(entry: Entry, input: string | Uint8Array): ContractResult<T> {
  const reading = read(input, entry.maxBytes);
  if (!reading.ok) return reading;
  let { value } = reading;
  if (reading.wide && entry.round !== undefined) value = applyRounding(value, explain(entry.round, value).edits);
  if (passes(entry.accept, value)) return { ok: true, value: value as T };
  return firstFailure(entry.stages, value) ?? refusal("validation_error", []);
}

export function accepts(entry: Entry, value: unknown): boolean {
  return verdictInPlace(entry, value) ?? refusalOf(entry, value) === undefined;
}

export function validate<T>(entry: Entry, value: unknown): ContractResult<T> {
  const verdict = verdictInPlace(entry, value);
  const refused = verdict ? undefined : refusalOf(entry, value);
  if (refused !== undefined) return refused;
  // A snapshot misses a field that isn't enumerable, and so can be valid where the value is not.
  return verdict === false ? refusalAtRoot("validation_error", ...NOT_JSON) : { ok: true, value: value as T };
}

export function encode(entry: Entry, value: unknown): string {
  const text = canonical(unwrap(validate(entry, value)));
  return hasMaxBytes(text, entry.maxBytes) ? text : unwrap(tooLarge());
}

/** Judges a hand-built value without copying it, or gives `undefined` in the rare cases where that can't be done. */
function verdictInPlace(entry: Entry, value: unknown): boolean | undefined {
  if (isPolluted()) return undefined;
  let verdict: boolean | undefined;
  run.metBigint = false;
  try {
    verdict = start(entry.accept, value, undefined, PROOF);
  } catch {
    // The value is too deep, or a getter threw.
  }
  // No run leaves a proof behind, so if this one is gone, a getter has run checks of its own in between.
  if (run.proof === undefined) return undefined;
  run.proof = undefined;
  return verdict && run.metBigint && entry.round !== undefined ? undefined : verdict;
}

/** Judges a snapshot of a hand-built value: its depth, then whether it is JSON, and then as parsing would. */
function refusalOf(entry: Entry, value: unknown): Refusal | undefined {
  const report = startReport(undefined);
  let strays = 0;
  const json = snapshot(value, report, () => strays++);
  if (json === undefined) return tooDeep();
  const bigints = entry.round === undefined ? [] : explain(entry.round, json).edits;
  if (strays + bigints.length === 0) return firstFailure(entry.stages, json);

  // Only the checks know which parts are sensitive, so the strays are placed after those have run.
  const { log } = report;
  const sealing = explain(entry.stages.at(-1)![1], json);
  log.root = sealing.root;
  log.sealed = sealing.sealed;
  if (strays > 0) snapshot(value, report, (place: Report) => fail(place, NOT_JSON));
  else for (const { place } of bigints) fail({ ...place, log }, NOT_A_DOUBLE);
  return refusal("validation_error", issuesOf(log));
}
