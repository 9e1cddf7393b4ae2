import { canonical, canonicalIfJson } from "./canonical.js";
import type { Document } from "./exact.js";
import { isPolluted } from "./json.js";
import { type Limits, runMeter, tooCostly } from "./limits.js";
import { PROOF } from "./proof.js";
import { read } from "./read.js";
import { below, failAt, type Issue, issuesOf, partsOf, type Report, startReport, trailOf } from "./report.js";
import { type ContractResult, type Refusal, refusal, refusalAtRoot, tooDeep, tooLarge, unwrap } from "./result.js";
import { applyRounding } from "./rounding.js";
import { type Check, explain, firstFailure, passes, run, type Stage, start } from "./run.js";
import { snapshot } from "./snapshot.js";
import { hasMaxBytes } from "./text.js";
import { tooHeavy, type Weight } from "./weight.js";

/** How a whole document is judged as one type. */
export interface Entry {
  limits: Limits;
  /** Gives the verdict. */
  accept: Check;
  /** Explain a refusal. */
  stages: Stage[];
  /** Spends the steps that the other checks could take. */
  meter: Check | undefined;
  /** Finds the wide integers that stand where the type has a double. */
  round: Check | undefined;
  /** Refuses text that has more digits in a decimal number than the value kept. */
  digits: ((input: string | Uint8Array, value: unknown) => Refusal | undefined) | undefined;
  weight: Weight | undefined;
  held: Conversions | undefined;
}

/** For a type that holds more than JSON. Both directions copy what they change, and count the values that they convert. */
export interface Conversions {
  toJson(value: unknown): Converted;
  fromJson(json: unknown): Converted;
}

export interface Converted {
  value: unknown;
  count: number;
  refusal?: Refusal;
}

/** A shorter input has no map that is slow to list. */
const LONG_INPUT = 1 << 16;

const NOT_JSON: Issue = "type: must be a JSON value";
const NOT_A_DOUBLE: Issue = "type: must be a number, not a bigint";

export function defineEntry(limits: Limits, accept: Check, parts: Partial<Entry> = {}): Entry {
  const { stages = [["validation_error", accept]], meter, round, digits, weight, held } = parts;
  return { limits, accept, stages, meter, round, digits, weight, held };
}

export function parse<T>(entry: Entry, input: string | Uint8Array): ContractResult<T> {
  const reading = read(input, entry.limits.maxBytes);
  if (reading.ok === false) return reading;
  run.keysOfMaps = input.length > LONG_INPUT ? new Map() : undefined;
  const judged = judge(entry, reading, input.length);
  run.keysOfMaps = undefined;
  return judged.ok === false ? judged : (entry.digits?.(input, judged.value) ?? accepted(entry, judged.value));
}

function judge(entry: Entry, reading: Document, length: number): ContractResult<unknown> {
  const { limits, round, accept } = entry;
  const costly = tooHeavy(limits, entry.weight, reading.value, length) ?? tooCostly(limits, entry.meter, reading.value);
  if (costly !== undefined) return costly;
  if (reading.wide && round !== undefined)
    reading.value = applyRounding(reading.value, explain(round, reading.value).edits);
  if (passes(accept, reading.value)) return reading;
  return firstFailure(entry.stages, reading.value) ?? refusal("validation_error", []);
}

/** Only a value that holds each converted part as such, a secret as a `Secret`, is of its type. */
export function accepts(entry: Entry, value: unknown): boolean {
  if (entry.held === undefined) return verdictInPlace(entry, value) ?? refusalOf(entry, value) === undefined;
  const json = entry.held.toJson(value);
  return refusalOfJson(entry, json.value) === undefined && entry.held.fromJson(json.value).count === json.count;
}

/** Takes plain JSON, as a router has it, or a value that is already converted. */
export function validate<T>(entry: Entry, value: unknown): ContractResult<T> {
  if (entry.held !== undefined && refusalOfJson(entry, value) === undefined) return accepted(entry, value);
  const json = jsonOf(entry, value);
  return json.ok === false ? json : accepted(entry, json.value);
}

export function encode(entry: Entry, value: unknown): string {
  let json = entry.held === undefined ? value : entry.held.toJson(value).value;
  const text = textIfValid(entry, json) ?? canonical((json = unwrap(jsonOf(entry, value))));
  const { limits, weight } = entry;
  const refused = hasMaxBytes(text, limits.maxBytes) ? tooHeavy(limits, weight, json, text.length) : tooLarge();
  return refused === undefined ? text : unwrap<string>(refused);
}

/** The usual way to encode: the checks need no proof of what writing has shown. It gives nothing in any case of doubt. */
function textIfValid({ limits, meter, accept, round }: Entry, value: unknown): string | undefined {
  if (isPolluted()) return undefined;
  try {
    const text = canonicalIfJson(value);
    run.metBigint = false;
    const starts = run.starts + (meter === undefined ? 1 : 2);
    const isValid = tooCostly(limits, meter, value) === undefined && start(accept, value, undefined);
    // A getter may have run checks of its own in between.
    return isValid && run.starts === starts && !(run.metBigint && round !== undefined) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** The JSON of a hand-built value, if it is valid. */
export function jsonOf(entry: Entry, value: unknown): ContractResult<unknown> {
  const json = entry.held === undefined ? value : entry.held.toJson(value).value;
  return refusalOfJson(entry, json) ?? { ok: true, value: json };
}

function accepted<T>({ held }: Entry, json: unknown): ContractResult<T> {
  if (held === undefined) return { ok: true, value: json as T };
  const converted = held.fromJson(json);
  return converted.refusal ?? { ok: true, value: converted.value as T };
}

function refusalOfJson(entry: Entry, value: unknown): Refusal | undefined {
  const verdict = verdictInPlace(entry, value);
  if (verdict) return undefined;
  // A snapshot misses a field that isn't enumerable, and so can be valid where the value is not.
  return (
    refusalOf(entry, value) ?? (verdict === false ? refusalAtRoot("validation_error", ...partsOf(NOT_JSON)) : undefined)
  );
}

/** Judges a hand-built value without copying it, or gives `undefined` in the rare cases where that can't be done. */
function verdictInPlace(entry: Entry, value: unknown): boolean | undefined {
  if (isPolluted()) return undefined;
  let verdict: boolean | undefined;
  run.metBigint = false;
  try {
    const { limits, meter, accept } = entry;
    const isAffordable = meter === undefined || runMeter(limits, meter, value, PROOF) === true;
    if (isAffordable) verdict = start(accept, value, undefined, PROOF);
  } catch {
    // The value is too deep, or a getter threw.
  }
  // No run leaves a proof behind, so if this one is gone, a getter has run checks of its own in between.
  if (run.proof === undefined) return undefined;
  run.proof = undefined;
  return verdict && run.metBigint && entry.round !== undefined ? undefined : verdict;
}

/** Judges a snapshot of a hand-built value: its depth, its cost, whether it is JSON, and then as parsing would. */
function refusalOf(entry: Entry, value: unknown): Refusal | undefined {
  let strays = 0;
  const json = snapshot(value, startReport(undefined), () => strays++);
  if (json === undefined) return tooDeep();
  const costly = tooCostly(entry.limits, entry.meter, json);
  if (costly !== undefined) return costly;
  const bigints = entry.round === undefined ? [] : explain(entry.round, json).edits;
  if (strays + bigints.length === 0) return firstFailure(entry.stages, json);

  // Only the checks know which parts are sensitive, so the strays are placed after those have run.
  const sealing = explain(entry.stages.at(-1)![1], json);
  const report = startReport(sealing.root);
  const { log } = report;
  log.sealed = sealing.sealed;
  if (strays > 0) snapshot(value, report, (place: Report) => failAt(place, NOT_JSON));
  else
    for (const { place } of bigints)
      failAt(
        trailOf(place).reduce((parent, { key }) => below(parent, key), report),
        NOT_A_DOUBLE,
      );
  return refusal("validation_error", issuesOf(log));
}
