import { readExactly, type Reading } from "./exact.js";
import { invalidJson, tooLarge } from "./result.js";
import { readQuickly } from "./screen.js";
import { hasMaxBytes, isWellFormed } from "./text.js";
import { decodeUtf8 } from "./utf8.js";

const BYTE_ORDER_MARK = "\ufeff";

/** Applies the wire rules: size first, then UTF-8, then the first fault in byte order. */
export function read(input: string | Uint8Array, maxBytes: number): Reading {
  if (typeof input === "string") {
    if (!hasMaxBytes(input, maxBytes)) return tooLarge();
    return isWellFormed(input) ? readText(input) : invalidJson("the text has a lone surrogate");
  }
  let text: string;
  try {
    if (input.byteLength > maxBytes) return tooLarge();
    text = decodeUtf8(input);
  } catch {
    return invalidJson("the input is not UTF-8");
  }
  return readText(text);
}

function readText(text: string): Reading {
  const start = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  const value = readQuickly(start === 0 ? text : text.slice(start));
  // The exact reader also words a fault of syntax, since the engine's own message would quote the text.
  return value === undefined ? readExactly(text, start) : { ok: true, value, wide: false };
}
