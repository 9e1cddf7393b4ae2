import type { Json } from "../load/json.js";

const MAX_NAME_LENGTH = 64;

/** Digits that belong to the name of a standard or a type, where that name is a word of the key. */
const NUMBERED_WORD =
  /^(?:(?:sha|md|crc|aes|rsa|hs|rs|es|ed|iso|rfc|utf|base|u?int|float)\d{1,5}|[ehpx]\d{2,3}|ipv[46]|[23](?:fa|ds?))$/i;

const SIGNS_OF_DATA = [
  // Addresses, URLs, paths and passwords: people give a field no such punctuation.
  /[^\p{L}\p{M}\p{N}_\-.:$@#()?/ ]|.@/u,
  /^\/|\/.*[/.]/,
  /\.(?:com|org|net|io|internal)$/i,
  /^[0-9a-f]{12,}$/i,
  // A run of letters that is longer than any word, or has no vowel.
  /[a-z]{28}|[A-Z]{20}|[b-df-hj-np-tv-xz]{8}/,
  // The prefixes of well-known credentials.
  /^(?:[spr]k[_-](?:live|test|proj|ant)|gh[pousr]|github_pat|glpat|xox[a-z]|whsec|tok)[_-]|^(?:eyJ|AKIA|AIza|Bearer )/,
];

/** The digits of an ID, a date or a hash: at the start, many, scattered, or as a suffix. */
const TELLING_DIGITS = /^\d|\d{3}|\d\D+\d|[_\-:#]\d{2}$/;

/** Whether a key is a value in its own right, such as an address, an ID or a token, and not the name of a field. */
export function looksLikeData(key: string): boolean {
  if (key.length > MAX_NAME_LENGTH || SIGNS_OF_DATA.some((sign) => sign.test(key))) return true;
  const withoutStandards = key.replace(/[A-Z]*[a-z]*\d+[a-z]*/g, (word) => (NUMBERED_WORD.test(word) ? "a" : word));
  return TELLING_DIGITS.test(withoutStandards) || key.split(/[^A-Za-z\d]/).some(isScrambled);
}

/** Split where its case changes, a name falls into words, and random text into scraps. */
function isScrambled(text: string): boolean {
  const pieces = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const isWord = (piece: string): boolean =>
    piece.length > 2 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{6}/i.test(piece);
  if (pieces.length > 7 && text.length < 3 * pieces.length) return true;
  return pieces.length > 3 && 2 * pieces.filter(isWord).join("").length <= text.length;
}

const NAMES_SECRET =
  /pass(?:word|wd|phrase)|pwd|secret|token|credential|auth(?!or(?!iz))|cookie|(?:api|access|private)[_-]?key/i;

/** The strings that stand at or below a key that names a credential. */
export function secretsIn(samples: Json[]): Set<string> {
  const secrets = new Set<string>();
  const visit = (value: Json, isSecret: boolean): void => {
    if (typeof value === "string" && isSecret) secrets.add(value);
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) visit(member, isSecret || NAMES_SECRET.test(key));
  };
  visit(samples, false);
  return secrets;
}

/** Whether a key names a table to look things up in, such as `usersById`, `total_per_region` or `sessions`. */
export function namesIndex(key: string): boolean {
  return (
    /(?:^|[_-])(?:by|per)(?:[_-]\w|[A-Z])|[a-z](?:By|Per)[A-Z]/.test(key) ||
    /(?:token|password|secret|api_?key|session|cookie)s$/i.test(key)
  );
}
