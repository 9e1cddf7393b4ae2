import { type Input, isContainer, MAX_DEPTH } from "./json.js";
import { isNumber } from "./kinds.js";
import { isPlain } from "./proof.js";
import { below, type Report } from "./report.js";
import { isWellFormed } from "./text.js";

/**
 * Copies a hand-built value as a tree of JSON. What JSON can't hold becomes `null`, and `stray` is told its place.
 * Gives `undefined` if the value is too deep, as a cycle is.
 */
export function snapshot(value: Input, place: Report, stray: (place: Report) => void, depth = 0): unknown {
  try {
    if (!isContainer(value)) {
      if (typeof value === "string" ? isWellFormed(value) : value === null || value === !!value || isNumber(value)) {
        return value;
      }
    } else if (Array.isArray(value) || isPlain(value)) {
      return depth < MAX_DEPTH ? snapshotInside(value, place, stray, depth + 1) : undefined;
    }
  } catch {
    // A getter or a proxy threw, so this is no plain data.
  }
  stray(place);
  return null;
}

function snapshotInside(value: Input, place: Report, stray: (place: Report) => void, depth: number): unknown {
  const isList = Array.isArray(value);
  const copy = isList ? [] : Object.create(null);
  for (const key of isList ? value.keys() : Object.keys(value)) {
    const member = Object.hasOwn(value, key) ? value[key] : undefined;
    if (member === undefined && !isList) continue;
    const badKey = typeof key === "string" && !isWellFormed(key);
    if (badKey) stray(place);
    const inner = snapshot(member, below(place, key), badKey ? () => {} : stray, depth);
    if (inner === undefined) return undefined;
    if (!badKey) copy[key] = inner;
  }
  return copy;
}
