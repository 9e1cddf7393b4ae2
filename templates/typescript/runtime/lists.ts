import type { Check } from "./run.js";

/** Whether from `min` to `max` of the items pass. `depth` is that of the items. */
export function hasMatches(list: unknown[], check: Check, min: number, max: number, depth: number): boolean {
  let count = 0;
  for (let index = 0; index < list.length && count <= max; index++) {
    if (count >= min && max === Infinity) return true;
    if (check(list[index], depth)) count++;
  }
  return count >= min && count <= max;
}
