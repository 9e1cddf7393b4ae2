import { hash } from "node:crypto";

// prettier-ignore
const SYMBOLS: Record<string, string> = {
  "+": "plus", "-": "minus", "*": "star", "/": "slash", "\\": "backslash", "%": "percent", "<": "less", ">": "greater",
  "=": "equal", "!": "bang", "?": "question", "&": "and", "|": "pipe", "^": "caret", "~": "tilde", "#": "hash",
  "@": "at", $: "dollar", ".": "dot", ",": "comma", ":": "colon", ";": "semicolon", _: "underscore", " ": "space",
  "'": "apostrophe", '"': "quote", "`": "backtick", "(": "lparen", ")": "rparen", "[": "lbracket", "]": "rbracket",
  "{": "lbrace", "}": "rbrace",
};

/** Scripts whose letters have long been allowed in the identifiers of every target. */
const SCRIPTS = [
  "Latin",
  "Greek",
  "Cyrillic",
  "Armenian",
  "Han",
  "Hiragana",
  "Katakana",
  "Hangul",
  "Arabic",
  "Hebrew",
  "Thai",
  "Devanagari",
];
const LETTER = new RegExp(
  `^(?=\\p{L})(?=[\\0-\\u9fa5\\uac00-\\ud7a3])[${SCRIPTS.map((name) => `\\p{scx=${name}}`).join("")}]$`,
  "u",
);

const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+[0-9]*(?!\p{Ll})|\p{Lu}?\p{Ll}+[0-9]*|[\p{Lo}\p{Lm}]+[0-9]*|[0-9]+|[^]/gu;

/** Whether a character can stand in a name as it is, and stays one letter when its case changes. */
function isKept(character: string): boolean {
  return /[A-Za-z0-9]/.test(character) || (LETTER.test(character) && character.toUpperCase().length === 1);
}

/**
 * The words of any text, in their own script and letter case; never none. Marks are dropped, rare letters are spelt by
 * code point, and punctuation is spelt out only where it is all there is, or when `spell` asks for it.
 */
function split(text: string, spell: boolean): string[] {
  if (/^[A-Za-z0-9]+$/.test(text)) return text.match(WORD)!;
  if (!spell && /^[A-Za-z0-9][\w -]*$/.test(text)) return text.match(WORD)!.filter((word) => !"_ -".includes(word));
  const plain = text
    .replaceAll("ß", "ss")
    .normalize("NFKD")
    .replace(/(?<=[A-Za-z])\p{M}+/gu, "")
    .normalize("NFKC")
    .replace(/(?<=\p{L})\p{M}+/gu, "");
  const words = (plain.match(WORD) ?? []).flatMap((token) => {
    if ([...token].every(isKept)) return [token];
    if (!spell && !/[\p{L}\p{N}]/u.test(token)) return [];
    return [...token].map((character) => SYMBOLS[character] ?? `u${character.codePointAt(0)!.toString(16)}`);
  });
  if (words.length > 0) return words;
  return text === "" ? ["empty"] : split(text, true);
}

/** The lower-case words of any text. */
export function wordsOf(text: string, spell = false): string[] {
  return split(text, spell).map((word) => word.toLowerCase());
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** `node_id` and `NODE_ID` give `NodeId`; `JSONValue` and `URL` stay as they are. It may start with a digit. */
export function pascal(text: string): string {
  const words = /\p{Ll}/u.test(text) || /^[\p{Lu}0-9]+$/u.test(text) ? split(text, false) : wordsOf(text);
  return words.map(capitalise).join("");
}

export function snake(text: string): string {
  return wordsOf(text).join("_");
}

/** A name in PascalCase, made to start with a capital, which digits and many scripts lack. */
export function identifier(name: string, prefix: string): string {
  return /^\p{Lu}/u.test(name) ? name : prefix + name;
}

export function ignoreCase(name: string): string {
  return name.toLowerCase();
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}

/** Six letters and digits, starting with a letter, that depend on `text` alone. */
export function digest(text: string): string {
  return `x${hash("sha256", text).slice(0, 5)}`;
}

export interface Claim {
  /** The names that it would take, best first. */
  names: string[];
  /** Those that follow `names`. Few claims get that far, so they are worked out when one does. */
  further?: () => string[];
  /** Of two claims to one name, the lower rank gets it. Equal ranks both move on to their next name. */
  rank: number;
  /** Tells it from every other claim. A digest of it is appended when no name is left. A function may try again. */
  identity: string | ((attempt: number) => string);
}

/**
 * Gives each claim a name of its own, whatever their order, and without counting. Two names clash when `fold` makes
 * them equal.
 */
export function settle(
  claims: Claim[],
  reserved: Iterable<string> = [],
  fold: (name: string) => string = (name) => name,
): string[] {
  const taken = new Set([...reserved].map(fold));
  const settled = claims.map((): string | undefined => undefined);
  let waiting = claims.map((claim, index) => ({ claim: { ...claim }, index }));
  for (let round = 0; waiting.length > 0; round++) {
    const bids = new Map<string, { name: string; rank: number; index: number; tied: boolean }>();
    for (const { claim, index } of waiting) {
      if (round === claim.names.length && claim.further !== undefined)
        Object.assign(claim, { names: [...claim.names, ...claim.further()], further: undefined });
      const name = claim.names[round] ?? lastResort(claim, round, index);
      const folded = fold(name);
      const best = bids.get(folded);
      if (best === undefined || claim.rank < best.rank)
        bids.set(folded, { name, rank: claim.rank, index, tied: false });
      else if (claim.rank === best.rank) best.tied = true;
    }
    bids.forEach(({ name, index, tied }, folded) => {
      if (taken.has(folded) || tied) return;
      taken.add(folded);
      settled[index] = name;
    });
    waiting = waiting.filter(({ index }) => settled[index] === undefined);
  }
  return settled as string[];
}

/** Claims that even share an identity can only be told apart by their order. */
function lastResort({ names, identity }: Claim, round: number, index: number): string {
  const attempt = round - names.length;
  const text = typeof identity === "string" ? identity : identity(attempt);
  return names[0] + capitalise(digest(attempt < 4 ? text : `${text} ${round} ${index}`));
}

/** The name of a check or a matcher in snake case. It is unique in its plan, as the name is whatever the letter case. */
export function snakeName({ name }: { name: string }): string {
  const words = snake(name);
  // Splitting can change a letter, as when it leaves a Greek sigma at the end of a word, and so make two names one.
  return words.replaceAll("_", "") === ignoreCase(name) ? words : `${words}_${digest(name)}`;
}
