import type { Input } from "./json.js";

/** Few documents are deeper. Stopping well short of the limit means that much text is needed to pass it unseen. */
export const MEASURED_DEPTH = 48;

/** The length of what is too deep, may have been rounded, or takes longer to measure than its text takes to search. */
const UNMEASURED = -Infinity;

/** No JSON text of this parsed value is shorter, and compact text without escapes is seldom longer. */
export function shortestLength(value: Input, depth: number): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value === "number") return (value < 0 ? 1 : 0) + shortestNumber(Math.abs(value));
  if (typeof value !== "object" || value === null) return value === false ? 5 : 4;
  if (depth >= MEASURED_DEPTH) return UNMEASURED;
  // Each item brings the comma or the bracket that follows it.
  let length = 1;
  if (Array.isArray(value)) {
    if (value.length > 32 && typeof value[0] === "number") return UNMEASURED;
    for (let index = 0; index < value.length && length > 0; index++)
      length += shortestLength(value[index], depth + 1) + 1;
  } else {
    for (const key in value) {
      const member = value[key];
      // Most members are strings, and the engine doesn't inline a recursive call.
      length += key.length + 4 + (typeof member === "string" ? member.length + 2 : shortestLength(member, depth + 1));
    }
  }
  return length === 1 ? 2 : length;
}

function shortestNumber(size: number): number {
  if (size >= 2 ** 53) return UNMEASURED;
  let length = 1;
  for (let power = 10; power <= size; power *= 10) length++;
  // An exponent can spell thousands shorter: 1e3.
  if (Number.isInteger(size)) return length > 3 && Number.isInteger(size / 1000) ? 3 : length;
  // Ten times a number with one decimal is always a whole double.
  if (Number.isInteger(size * 10)) return length + 2;
  return Math.round(size * 100) / 100 === size ? length + 3 : UNMEASURED;
}
