import { type Input, isContainer, own, setMember } from "./json.js";
import { type Edit, isQuiet, type Place, trailOf } from "./report.js";

/** Removes the value at this place, when the run is over. */
export function drop(place: Place): true {
  if (!isQuiet(place)) place.log.edits.push({ place, value: undefined });
  return true;
}

/** Changes `root` in place, and gives the new root. Removed items leave gaps until the end, so that indices hold. */
export function applyEdits(root: Input, edits: Edit[]): Input {
  const gapped = new Set<unknown[]>();
  for (const { place, value, creates = 0 } of edits) {
    if (place.parent === undefined) {
      root = value ?? null;
      continue;
    }
    let holder = root;
    for (const { key, depth } of trailOf(place.parent)) {
      if (!hasPart(holder, key)) holder = undefined;
      else if (own(holder, key) === undefined && place.depth - depth <= creates) setMember(holder, key, {});
      holder &&= own(holder, key);
    }
    if (!hasPart(holder, place.key)) continue;
    if (value !== undefined) setMember(holder, place.key, value);
    else if (delete holder[place.key] && Array.isArray(holder)) gapped.add(holder);
  }
  for (const list of gapped) {
    let length = 0;
    for (const item of list) if (item !== undefined) list[length++] = item;
    list.length = length;
  }
  return root;
}

/** An earlier edit may have removed or replaced what a later one points into. */
function hasPart(holder: unknown, key: string | number): boolean {
  return isContainer(holder) && Array.isArray(holder) === (typeof key === "number");
}
