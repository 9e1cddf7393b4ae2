import { type Input, isContainer } from "./json.js";
import { type Refusal, refusalAtRoot } from "./result.js";
import { type Check, isolate, run, start } from "./run.js";

/** What a contract allows one message. */
export interface Limits {
  maxBytes: number;
  maxSteps: number;
  maxMemory: number;
  /** No shorter text can pass `maxMemory`. */
  weighedFrom: number;
}

const OVERSPENT = /* @__PURE__ */ Symbol("overspent");

/** What the language that needs most holds for each value, and for each object besides. */
const VALUE_BYTES = 90;
const OBJECT_BYTES = 640;

/** Ends the run if it has no more steps. Only a metered run has a limit. */
export function spend(steps: number): void {
  if ((run.stepsLeft -= steps) < 0) throw OVERSPENT;
}

/** Does work that has `maxSteps` to spend. */
export function metered<T>({ maxSteps }: Limits, work: () => T): T | Refusal {
  run.stepsLeft = maxSteps;
  try {
    return work();
  } catch (thrown) {
    if (thrown !== OVERSPENT) throw thrown;
    return refusalAtRoot("limit_exceeded", "maxSteps", "must not take so many steps to check");
  } finally {
    run.stepsLeft = Infinity;
  }
}

/** Refuses a JSON value on which the meter spends too much. */
export function tooCostly(limits: Limits, meter: Check | undefined, value: unknown): Refusal | undefined {
  return meter && metered(limits, () => void start(meter, isolate(value), undefined));
}

/** The memory that a value is reckoned to take whatever its type, if its text is long enough for that to matter. */
export function weigh(limits: Limits, value: unknown, text: string | Uint8Array): number {
  // The bound on the length holds for UTF-16 units as it does for bytes.
  return (typeof text === "string" ? text.length : text.byteLength) < limits.weighedFrom ? 0 : weightOf(value);
}

/** Refuses a value that Rust or Go could not hold, so that all languages give one verdict. With `room`, it must be valid. */
export function tooHeavy(limits: Limits, weight: number, room?: Check, value?: unknown): Refusal | undefined {
  if (weight === 0) return undefined;
  run.tally = weight;
  if (room !== undefined) start(room, isolate(value), undefined);
  return run.tally > limits.maxMemory
    ? refusalAtRoot("limit_exceeded", "maxMemory", "must not take so much memory to hold")
    : undefined;
}

function weightOf(value: Input): number {
  if (!isContainer(value)) return value === undefined ? 0 : VALUE_BYTES;
  let weight = VALUE_BYTES;
  if (Array.isArray(value)) {
    for (const item of value) weight += weightOf(item);
  } else {
    weight += OBJECT_BYTES;
    for (const key of Object.keys(value)) weight += weightOf(value[key]);
  }
  return weight;
}
