const FIRST_OF_TWO_BYTES = 0x80;
const FIRST_OF_THREE_BYTES = 0x800;

function isSurrogate(unit: number): boolean {
  return unit >= 0xd800 && unit <= 0xdfff;
}

/** Whether the text has no lone surrogate. The method is newer than the ES2022 declarations. */
export function isWellFormed(text: string): boolean {
  return (text as unknown as { isWellFormed(): boolean }).isWellFormed();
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
