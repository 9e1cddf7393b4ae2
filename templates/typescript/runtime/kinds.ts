import { fits64Bits, type Input } from "./json.js";
import type { Place } from "./report.js";
import { enter, keysIn, run } from "./run.js";
import { isWellFormed } from "./text.js";

// A scalar that JSON can't hold is of no kind.

export function isBoolean(value: unknown): boolean {
  return typeof value === "boolean";
}

export function isString(value: unknown): boolean {
  return typeof value === "string" && (run.proof === undefined || isWellFormed(value));
}

export function isNumber(value: unknown): boolean {
  return Number.isFinite(value) || isBigint(value);
}

export function isInteger(value: unknown): boolean {
  return Number.isSafeInteger(value);
}

export function isExactInteger(value: unknown): boolean {
  return Number.isSafeInteger(value) || isBigint(value);
}

function isBigint(value: unknown): boolean {
  return typeof value === "bigint" && (run.metBigint = true) && fits64Bits(value);
}

/** Numbers compare as doubles; other values stay as they are. */
export function asDouble(value: unknown): Input {
  return isBigint(value) ? Number(value) : value;
}

export function isList(value: unknown): boolean {
  return Array.isArray(value);
}

export function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Asked once of each object, by the check that visits all its keys. */
export function isPlainObject(object: object, place: Place): boolean {
  enter(place);
  return run.proof === undefined || run.proof.isPlain(object);
}

/** Whether all of a value is JSON. Only a quiet run has a proof. */
export function isJson(value: unknown, place: Place): boolean {
  return run.proof === undefined || run.proof.isJson(value, place as number);
}

/**
 * Whether the object is plain, and its members other than the `named` ones are JSON. It has `found` of those. This is small
 * enough to be inlined after the loads of the members, where the engine knows the prototype without asking.
 */
export function isRecord(object: object, place: Place, named: string[], found: number): boolean {
  return (
    run.proof === undefined || run.proof.isRecord(object, Object.getPrototypeOf(object), place as number, named, found)
  );
}

/** Counts keys whose value is `undefined` too, so it can only show that there are no others. */
export function countKeys(object: object): number {
  return keysIn(object).length;
}

export function countMembers(object: Input): number {
  const keys = run.keysOfMaps?.get(object);
  if (keys !== undefined) return keys.length;
  let count = 0;
  for (const key in object) if (object[key] !== undefined) count++;
  return count;
}
