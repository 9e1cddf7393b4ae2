import { isPolluted, type JsonValue, MAX_DEPTH } from "./json.js";
import { MEASURED_DEPTH, shortestLength } from "./measure.js";

// `JSON.parse` rounds wide integers, and hides overflow, lone surrogates and depth, even in a member that a later one
// overwrites. Reading every character again would cost half as much as parsing. So the value accounts for as much of
// the text as it can, and the text is searched only for what fits in the rest. Each test errs towards suspicion.

/** An overwritten member such as `"":0,` takes this many characters, and escaping a surrogate adds as many. */
const SMALLEST_HIDDEN = 5;

/** The brackets that it takes to go from a measured value to too much depth. */
const SMALLEST_TOO_DEEP = 2 * (MAX_DEPTH - MEASURED_DEPTH);

/** A measured value has no wide integer. An overwritten one does no harm, unless it has the digits to overflow. */
const SMALLEST_OVERFLOW = 200;

/** Past this length, depth is judged before parsing, since the engine would spend much memory on each level. */
const LONG_TEXT = 1 << 18;

/** This search and the next need the characters around a number, so a number alone is left to the exact reader. */
const LARGE_EXPONENT = /\d[eE]\+?\d{3,}\s*[,\]}]/;

/**
 * The digits of an integer outside the safe range: 17, or 16 that start with 9. After anything but these characters they
 * are a fraction, an exponent or part of a string. Spelling out the first few lets the engine skip ahead.
 */
const WIDE_INTEGER = /[^\d.]\d\d\d\d\d\d\d\d{9}(?<=[-:,[\s]\d{16})(?:\d|(?<=9\d{15}))/;

/** A high surrogate with no low one after it, or a low one that isn't surely after a high one. */
const LONE_SURROGATE = /\\ud[89ab]..(?!\\ud[c-f])|\\ud[c-f](?<![^\\]\\ud[89ab]..\\ud.)/i;

/** What `JSON.parse` makes of the text, or `undefined` if that isn't surely what the wire rules make of it. */
export function readQuickly(text: string): JsonValue | undefined {
  const isLong = text.length > LONG_TEXT;
  if (isPolluted() || (isLong && mayBeTooDeep(text))) return undefined;
  let value: JsonValue;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  // Spaced text has much to spare whatever it holds, and long text is quicker to search than a huge map is to walk.
  const spare = isLong || seemsSpaced(text) ? Infinity : text.length - shortestLength(value, 0);
  if (spare < SMALLEST_HIDDEN) return value;
  const isSuspect =
    typeof value === "number" ||
    (spare > SMALLEST_OVERFLOW && WIDE_INTEGER.test(text)) ||
    LARGE_EXPONENT.test(text) ||
    (text.includes("\\u") && LONE_SURROGATE.test(text)) ||
    (!isLong && spare > SMALLEST_TOO_DEEP && text.length > 2 * MAX_DEPTH && mayBeTooDeep(text));
  return isSuspect ? undefined : value;
}

function seemsSpaced(text: string): boolean {
  return text.charAt(1) <= " " || text.charAt(text.indexOf(":") + 1) === " ";
}

function find(text: string, character: string, from: number): number {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}

/** Counts every opening bracket, and takes off the closing ones that are surely outside strings when it has to. */
function mayBeTooDeep(text: string): boolean {
  let openBrace = find(text, "{", 0);
  let openBracket = find(text, "[", 0);
  let closeBrace = -1;
  let closeBracket = -1;
  let quote = -1;
  let depth = 0;
  for (let open; (open = Math.min(openBrace, openBracket)) < text.length; depth++) {
    while (depth >= MAX_DEPTH) {
      // Both start before the text. A search from a fixed place would be hoisted by the engine, and run for every bracket.
      const close = Math.min(closeBrace, closeBracket);
      if (close > open) return true;
      if (quote < close) quote = find(text, '"', close);
      if (close >= 0 && (quote === text.length || opensString(text, quote))) depth--;
      if (close === closeBrace) closeBrace = find(text, "}", close + 1);
      else closeBracket = find(text, "]", close + 1);
    }
    if (open === openBrace) openBrace = find(text, "{", open + 1);
    else openBracket = find(text, "[", open + 1);
  }
  return false;
}

/** A quote that isn't escaped, and that is followed by what can't follow the end of a string. */
function opensString(text: string, quote: number): boolean {
  const next = text.charAt(quote + 1);
  return text[quote - 1] !== "\\" && next > " " && !",:]}".includes(next);
}
