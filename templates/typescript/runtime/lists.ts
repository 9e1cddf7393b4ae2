import { canonical } from "./canonical.js";
import { type Input, isContainer, keysOf, own } from "./json.js";
import type { Check } from "./run.js";

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Whether two values have the same canonical text, or are timestamps of one instant. */
export function same(a: Input, b: Input): boolean {
  if (a === b) return true;
  if (typeof a !== typeof b) return isNumeric(a) && isNumeric(b) && `${a}` === `${b}`;
  if (typeof a === "symbol") return a.description === b.description;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => same(item, b[index]));
  let count = 0;
  for (const key in a) {
    if (a[key] === undefined || !Object.hasOwn(a, key)) continue;
    if (!same(a[key], own(b, key))) return false;
    count++;
  }
  return count === keysOf(b).length;
}

export function isUnique(list: unknown[]): boolean {
  if (list.length > 16) {
    // Sorting has no worst case that a sender could aim for, as an unseeded hash does.
    const texts = list.every((item) => typeof item === "string") ? list.slice() : list.map(canonical);
    return texts.sort().every((text, index) => index === 0 || text !== texts[index - 1]);
  }
  for (let later = 1; later < list.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) if (same(list[earlier], list[later])) return false;
  }
  return true;
}

/** Whether from `min` to `max` of the items pass. `depth` is that of the items. */
export function hasMatches(list: unknown[], check: Check, min: number, max: number, depth: number): boolean {
  let count = 0;
  for (let index = 0; index < list.length && count <= max; index++) {
    if (count >= min && max === Infinity) return true;
    if (check(list[index], undefined, depth)) count++;
  }
  return count >= min && count <= max;
}
