import { fits64Bits, type Input, MAX_DEPTH } from "./json.js";
import { run } from "./run.js";
import { isWellFormed } from "./text.js";

// A scalar that JSON can't hold is of no kind.

export function isBoolean(value: unknown): boolean {
  return typeof value === "boolean";
}

export function isString(value: unknown): boolean {
  return typeof value === "string" && (run.trusted || isWellFormed(value));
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
export function isPlainObject(object: object): boolean {
  return run.trusted || isPlain(object);
}

export function isTrusted(): boolean {
  return run.trusted;
}

/** Whether an object's members other than the `named` ones are JSON. `found` counts the named ones that it has. */
export function hasOnlyJsonExtras(object: Input, depth: number, named: string[], found: number): boolean {
  return countKeys(object) === found || holdsOnlyJsonMembers(object, depth, named);
}

export function isPlain(object: object): boolean {
  return isPlainPrototype(Object.getPrototypeOf(object));
}

export function isPlainPrototype(prototype: object | null): boolean {
  return prototype === Object.prototype || prototype === null || isForeignObjectPrototype(prototype);
}

/** Frames and test runners have an `Object.prototype` of their own. */
function isForeignObjectPrototype(prototype: object): boolean {
  return (
    Object.getPrototypeOf(prototype) === null &&
    Object.hasOwn(prototype, "isPrototypeOf") &&
    Object.keys(prototype).length === 0
  );
}

/** Counts keys whose value is `undefined` too, so it can only show that there are no others. */
export function countKeys(object: Input): number {
  let count = 0;
  for (const _ in object) count++;
  return count;
}

export function countMembers(object: Input): number {
  let count = 0;
  for (const key in object) if (object[key] !== undefined) count++;
  return count;
}

/** Whether all of a value at this depth is JSON. */
export function isJson(value: unknown, depth: number): boolean {
  return run.trusted || holdsOnlyJson(value, depth);
}

function holdsOnlyJson(value: Input, depth: number): boolean {
  if (typeof value === "string") return isWellFormed(value);
  if (typeof value !== "object") return typeof value === "boolean" || isNumber(value);
  if (value === null) return true;
  if (depth >= MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (!holdsOnlyJson(value[index], depth + 1)) return false;
    return true;
  }
  return isPlain(value) && holdsOnlyJsonMembers(value, depth, undefined);
}

function holdsOnlyJsonMembers(object: Input, depth: number, skipped: string[] | undefined): boolean {
  for (const key in object) {
    const member = object[key];
    if (member === undefined || skipped?.includes(key)) continue;
    if (!isWellFormed(key) || !holdsOnlyJson(member, depth + 1)) return false;
  }
  return true;
}
