import { MAX_DEPTH } from "./json.js";

// Reading every character would cost half as much again as `JSON.parse`. So each screen skips most of the text, and
// errs only towards suspicion.

const LARGE_EXPONENT = /\d[eE]\+?\d{3,}\s*(?:[,\]}]|$)/;

/** A high surrogate with no low one after it, or a low one that isn't surely after a high one. */
const LONE_SURROGATE = /\\ud[89ab]..(?!\\ud[c-f])|\\ud[c-f](?<![^\\]\\ud[89ab]..\\ud.)/i;

/** The fewest digits that an integer outside the safe range has. */
const WIDE_DIGITS = 16;

/**
 * Whether `JSON.parse` might hide something in this text: a wide integer, an overflow, a lone surrogate or too much
 * depth, even in a member that a later one overwrites. On text that isn't JSON, either answer will do.
 */
export function isSuspect(text: string): boolean {
  return (
    mayHaveWideInteger(text) ||
    LARGE_EXPONENT.test(text) ||
    (text.includes("\\") && LONE_SURROGATE.test(text)) ||
    (text.length > 2 * MAX_DEPTH && mayBeTooDeep(text))
  );
}

function isDigitAt(text: string, index: number): boolean {
  const unit = text.charCodeAt(index);
  return unit >= 48 && unit <= 57;
}

/** A run of 16 digits covers one of every 16 positions. */
function mayHaveWideInteger(text: string): boolean {
  for (let index = WIDE_DIGITS - 1; index < text.length; index += WIDE_DIGITS) {
    if (!isDigitAt(text, index)) continue;
    let start = index;
    while (start > 0 && isDigitAt(text, start - 1)) start--;
    if (start + WIDE_DIGITS > text.length || !isDigitAt(text, start + WIDE_DIGITS - 1)) continue;
    while (index < text.length && isDigitAt(text, index)) index++;
    const isWide = index - start > WIDE_DIGITS || (index - start === WIDE_DIGITS && text[start] === "9");
    // After anything else, the digits are a fraction, an exponent or part of a string.
    if (isWide && (start === 0 || "-:,[ \t\n\r\ufeff".includes(text[start - 1]!))) return true;
  }
  return false;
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
      if (closeBrace < 0) closeBrace = find(text, "}", 0);
      if (closeBracket < 0) closeBracket = find(text, "]", 0);
      const close = Math.min(closeBrace, closeBracket);
      if (close > open) return true;
      if (quote < close) quote = find(text, '"', close);
      if (quote === text.length || opensString(text, quote)) depth--;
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
  const next = text.charCodeAt(quote + 1);
  return text.charCodeAt(quote - 1) !== 92 && next > 32 && next !== 44 && next !== 58 && (next | 32) !== 125;
}
