import { type Input, MAX_DEPTH } from "./json.js";
import { countKeys, isNumber } from "./kinds.js";
import type { Proof } from "./run.js";
import { isWellFormed } from "./text.js";

/** Checks reach this only through the run, so a bundle that only parses leaves it out. */
export const PROOF: Proof = { isPlain, isJson: holdsOnlyJson, isRecord: holdsOnlyJsonExtras };

export function isPlain(object: object): boolean {
  return isPlainPrototype(Object.getPrototypeOf(object));
}

function isPlainPrototype(prototype: object | null): boolean {
  return prototype === Object.prototype || prototype === null || isEmptyRoot(prototype);
}

/** Frames and test runners have an `Object.prototype` of their own, and query parsers an empty object in its place. */
function isEmptyRoot(prototype: object): boolean {
  return Object.getPrototypeOf(prototype) === null && Object.keys(prototype).length === 0;
}

function holdsOnlyJsonExtras(
  object: object,
  prototype: object | null,
  depth: number,
  named: string[],
  found: number,
): boolean {
  return isPlainPrototype(prototype) && (countKeys(object) === found || holdsOnlyJsonMembers(object, depth, named));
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
    // Most members are strings, and the engine doesn't inline a recursive call.
    const isJson = typeof member === "string" ? isWellFormed(member) : holdsOnlyJson(member, depth + 1);
    if (!isJson || !isWellFormed(key)) return false;
  }
  return true;
}
