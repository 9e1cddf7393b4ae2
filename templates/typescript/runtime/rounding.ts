import type { Input } from "./json.js";
import { type Edit, isQuiet, type Place, trailOf } from "./report.js";

/** Makes a `bigint` the nearest double, when the run is over. */
export function round(place: Place, value: unknown): true {
  if (typeof value === "bigint" && !isQuiet(place)) place.log.edits.push({ place, value: Number(value) });
  return true;
}

/** Applies the edits of `round`, in place, and gives the new root. */
export function applyRounding(root: Input, edits: Edit[]): Input {
  for (const { place, value } of edits) {
    if (place.parent === undefined) return value;
    trailOf(place.parent).reduce((holder, { key }) => holder[key], root)[place.key] = value;
  }
  return root;
}
