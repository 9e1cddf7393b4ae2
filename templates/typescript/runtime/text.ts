const FIRST_OF_TWO_BYTES = 0x80;
const FIRST_OF_THREE_BYTES = 0x800;

function isSurrogate(unit: number): boolean {
  return unit >= 0xd800 && unit <= 0xdfff;
}

function isLowSurrogate(unit: number): boolean {
  return unit >= 0xdc00 && unit <= 0xdfff;
}

/** Whether the text has no lone surrogate. The method is newer than the ES2022 declarations. */
export function isWellFormed(text: string): boolean {
  return (text as unknown as { isWellFormed(): boolean }).isWellFormed();
}

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let index = 0; index < text.length; index++) if (isLowSurrogate(text.charCodeAt(index))) count--;
  return count;
}

export function hasMinLength(text: string, limit: number): boolean {
  return text.length >= 2 * limit || (text.length >= limit && countCodePoints(text) >= limit);
}

export function hasMaxLength(text: string, limit: number): boolean {
  return text.length <= limit || (text.length <= 2 * limit && countCodePoints(text) <= limit);
}

/** The size of the text in UTF-8. */
export function countBytes(text: string): number {
  let count = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    // Each half of a surrogate pair has two of its four bytes.
    if (unit >= FIRST_OF_TWO_BYTES) count += unit < FIRST_OF_THREE_BYTES || isSurrogate(unit) ? 1 : 2;
  }
  return count;
}

export function hasMaxBytes(text: string, limit: number): boolean {
  return text.length * 3 <= limit || (text.length <= limit && countBytes(text) <= limit);
}

/** Orders by code point, as UTF-8 bytes do. `<` orders by UTF-16 unit, which puts U+10000 before U+E000. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let index = 0;
  while (a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** The engine's search is quadratic on some long parts, so those are found by Knuth, Morris and Pratt's method. */
export function indexOf(text: string, part: string, from: number): number {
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
