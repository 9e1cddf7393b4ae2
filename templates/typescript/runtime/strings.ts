import { add } from "./arithmetic.js";
import { countCodePoints } from "./lengths.js";
import { countBytes } from "./text.js";

// The operations of rules on text. As in all of them, `undefined` is an error.

function onText<T>(text: unknown, operation: (text: string) => T): T | undefined {
  return typeof text === "string" ? operation(text) : undefined;
}

function onTexts<T>(text: unknown, part: unknown, operation: (text: string, part: string) => T): T | undefined {
  return typeof text === "string" && typeof part === "string" ? operation(text, part) : undefined;
}

export const byteSize = (text: unknown): unknown => onText(text, countBytes);
export const startsWith = (text: unknown, part: unknown): unknown => onTexts(text, part, (a, b) => a.startsWith(b));
export const endsWith = (text: unknown, part: unknown): unknown => onTexts(text, part, (a, b) => a.endsWith(b));
export const contains = (text: unknown, part: unknown): unknown => onTexts(text, part, (a, b) => indexOf(a, b, 0) >= 0);

export function matching(text: unknown, matcher: (text: string) => boolean): unknown {
  return onText(text, matcher);
}

export function lowerAscii(text: unknown): unknown {
  return onText(text, (whole) => whole.replace(/[\0-\x7f]+/g, (ascii) => ascii.toLowerCase()));
}

export function upperAscii(text: unknown): unknown {
  return onText(text, (whole) => whole.replace(/[\0-\x7f]+/g, (ascii) => ascii.toUpperCase()));
}

/** The language's own `trim` differs from Unicode on U+0085 and U+FEFF. */
export function trim(text: unknown): unknown {
  return onText(text, (whole) => {
    let end = whole.length;
    while (end > 0 && /\p{White_Space}/u.test(whole[end - 1]!)) end--;
    return whole.slice(0, end).replace(/^\p{White_Space}+/u, "");
  });
}

export function concat(a: unknown, b: unknown): unknown {
  return Array.isArray(a) && Array.isArray(b) ? a.concat(b) : onTexts(a, b, (first, second) => first + second);
}

export function addOrConcat(a: unknown, b: unknown): unknown {
  return typeof a === "string" || Array.isArray(a) ? concat(a, b) : add(a, b);
}

/** The index of the UTF-16 unit that lies so many code points on. */
function advance(text: string, index: number, points: number): number {
  for (let left = points; left > 0; left--) index += text.codePointAt(index)! > 0xffff ? 2 : 1;
  return index;
}

export function substring(text: unknown, start: unknown, end: unknown): unknown {
  if (typeof text !== "string" || !Number.isSafeInteger(start) || !Number.isSafeInteger(end)) return undefined;
  const [first, last] = [start as number, end as number];
  if (first < 0 || first > last || last > countCodePoints(text)) return undefined;
  const from = advance(text, 0, first);
  return text.slice(from, advance(text, from, last - first));
}

export function split(text: unknown, separator: unknown, limit: unknown): unknown {
  if (typeof limit !== "bigint" && !Number.isSafeInteger(limit)) return undefined;
  const most = Number(limit) < 0 ? Infinity : Number(limit);
  return onTexts(text, separator, (whole, between) => {
    if (most === 0 || whole + between === "") return [];
    const parts: string[] = [];
    let start = 0;
    while (parts.length < most - 1) {
      const end = between === "" ? advance(whole, start, 1) : indexOf(whole, between, start);
      if (end < 0 || end === whole.length) break;
      parts.push(whole.slice(start, end));
      start = end + between.length;
    }
    parts.push(whole.slice(start));
    return parts;
  });
}

/** The engine's search is quadratic on some long parts, so those are found by Knuth, Morris and Pratt's method. */
function indexOf(text: string, part: string, from: number): number {
  if (part.length <= 64) return text.indexOf(part, from);
  if (part.length > text.length - from) return -1;
  const fallback = new Int32Array(part.length);
  const extend = (matched: number, unit: string | undefined): number => {
    while (matched > 0 && part[matched] !== unit) matched = fallback[matched - 1]!;
    return part[matched] === unit ? matched + 1 : 0;
  };
  for (let index = 1; index < part.length; index++) fallback[index] = extend(fallback[index - 1]!, part[index]);
  for (let index = from, matched = 0; index < text.length; index++) {
    matched = extend(matched, text[index]);
    if (matched === part.length) return index + 1 - matched;
  }
  return -1;
}
