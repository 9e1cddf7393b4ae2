import { type Refusal, refusalAtRoot } from "./result.js";
import { type Check, isolate, type Proof, run, start } from "./run.js";
import type { Weight } from "./weight.js";

/** What a contract allows one message. */
export interface Limits {
  maxBytes: number;
  maxSteps: number;
  maxMemory: number;
  /** No shorter text can pass `maxMemory`. */
  weighedFrom: number;
  /** Of the member under each of these keys. */
  weights: { [key: string]: Weight };
}

const OVERSPENT = /* @__PURE__ */ Symbol("overspent");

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
  const outcome = meter && runMeter(limits, meter, isolate(value));
  return typeof outcome === "object" ? outcome : undefined;
}

/** This stands apart, since a function that holds a closure allocates on every call. */
export function runMeter(limits: Limits, meter: Check, value: unknown, proof?: Proof): boolean | Refusal {
  return metered(limits, () => start(meter, value, undefined, proof));
}
