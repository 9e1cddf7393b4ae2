import type { Input } from "./json.js";

/** Few documents are deeper. Stopping well short of the limit means that much text is needed to pass it unseen. */
export const MEASURED_DEPTH = 48;

/**
 * No JSON text of this parsed value is shorter, and compact text without escapes is seldom longer. It is infinite if
 * the value is too deep to measure, or has a number that overflowed or may be a rounded 64-bit integer.
 */
export function shortestLength(value: Input, depth: number): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value === "number") return (value < 0 ? 1 : 0) + shortestNumber(Math.abs(value));
  if (typeof value !== "object" || value === null) return value === false ? 5 : 4;
  if (depth >= MEASURED_DEPTH) return Infinity;
  // Each item brings the comma or the bracket that follows it.
  let length = 1;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) length += shortestLength(value[index], depth + 1) + 1;
  } else {
    for (const key in value) {
      const member = value[key];
      // Most members are strings, and the engine doesn't inline a recursive call.
      length += key.length + 4 + (typeof member === "string" ? member.length + 2 : shortestLength(member, depth + 1));
    }
  }
  return length > 1 ? length : 2;
}

function shortestNumber(size: number): number {
  if (size >= 2 ** 53) return size <= 2 ** 64 || size === Infinity ? Infinity : 4;
  let length = 1;
  for (let power = 10; power <= size; power *= 10) length++;
  // Exponents spell thousands and thousandths shorter: 1e3 and 1e-3.
  if (Number.isInteger(size)) return length > 3 && Number.isInteger(size / 1000) ? 3 : length;
  if (size < 0.01) return 4;
  // The tolerance covers the rounding of each product, and can only make the fraction seem shorter.
  for (; Math.abs(size - Math.round(size)) > size * 1e-12; size *= 10) length++;
  return length + 1;
}
