import { MAX_DEPTH } from "./json.js";

/**
 * Whether `JSON.parse` might hide something in this text: a wide integer, an overflow, a lone surrogate or too much
 * depth, even in a member that a later one overwrites. On text that isn't JSON, either answer will do.
 */
export function isSuspect(text: string): boolean {
  if (/\\u[dD][89a-fA-F]|\d{16}|\d[eE]\+?\d{3}/.test(text)) return true;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit === 34) {
      for (index++; index < text.length && text.charCodeAt(index) !== 34; index++) {
        if (text.charCodeAt(index) === 92) index++;
      }
    } else if ((unit | 32) === 123) {
      if (++depth > MAX_DEPTH) return true;
    } else if ((unit | 32) === 125) depth--;
  }
  return false;
}
