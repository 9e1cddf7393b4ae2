import { isObject, type Json, valuesIn } from "../load/json.js";
import type { Random } from "./random.js";

const raw = String.raw;

const NUMBERS =
  `0 -0 -0.0 0e0 1.0 1e2 1E+2 100e-2 0.1 0.30000000000000004 1.5 -1 127 128 -129 255 256 32768 65536 2147483647 2147483648
  -2147483649 4294967295 4294967296 9007199254740991 9007199254740992 9007199254740993 -9007199254740993 9007199254740993.0
  9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551615 18446744073709551616
  1e18 1e19 1e21 1e-7 0.000001 123456789012345678901234567890 1.0000000000000000000001 4503599627370496.5 1.7976931348623157e308
  5e-324 2.2250738585072011e-308 1e-400 0e999`.split(/\s+/);
const CHARACTERS = ["", " ", "é", "e\u0301", "😀", "\u2028", "\ufeff", "\uffff", "\ufffd", "\u007f", "<&>"];
const KEYS = ["__proto__", "constructor", "a/b~c", "0", "10"];
const ESCAPES = raw`\u0000 \n \"\\\/ \b\f\r\t \u001f \ud83d\ude00 \uD83D\uDE00 \\ud800`.split(" ");
const STRINGS = [...CHARACTERS, ...KEYS, ...ESCAPES, "\ue000", "1e999"].map((text) => `"${text}"`);
const OTHERS = `null true false [] {} [null] {"":{}} [1,1.0] {"😀":1,"\ue000":2,"10":3,"9":4}`.split(" ");
const BAD_IN_STRINGS = [raw`\ud800`, raw`\udc00`, raw`\ud83dx`, raw`\ud83d\u0041`, raw`\x41`, raw`\u12`, "\n", "\0"];
const NOT_JSON = [
  ..."1e309 -1e999 01 1. .5 +1 - 1e 0x1 NaN Infinity tru nul True 'a' [1,] {,} [ /**/1".split(" "),
  ...BAD_IN_STRINGS.map((text) => `"${text}"`),
];
/** Overlong, a surrogate, past U+10FFFF, cut short, and stray. */
const BAD_UTF8 = [[0xc0, 0xaf], [0xed, 0xa0, 0x80], [0xf4, 0x90, 0x80, 0x80], [0xe2, 0x82], [0x80], [0xff]];

const encoder = new TextEncoder();

/** The document as bytes that a careless or hostile writer might send. Most are still JSON, and many still valid. */
export function awkwardBytes(random: Random, document: Json): Uint8Array {
  const bytes = encoder.encode(awkwardText(random, document));
  if (!random.chance(0.1)) return bytes;
  const at = random.between(0, bytes.length - 1);
  const spliced = (from: number, to: number, added: Iterable<number>): Uint8Array =>
    new Uint8Array(Buffer.concat([bytes.subarray(0, from), Uint8Array.from(added), bytes.subarray(to)]));
  return random.pick([
    () => bytes.slice(0, at),
    () => spliced(at, at + 1, []),
    () => spliced(at, at + 1, [random.between(0, 127)]),
    () => spliced(at, at, random.pick(BAD_UTF8)),
    () => spliced(0, 0, encoder.encode(random.pick(["\ufeff", "\ufeff", "\ufeff\ufeff", " \ufeff", "\f"]))),
    () => spliced(bytes.length, bytes.length, encoder.encode(random.pick(["\r\n", ",", " {}", "\0", "]"]))),
  ])();
}

function awkwardText(random: Random, document: Json): string {
  const size = valuesIn(document).length;
  const targets = new Set(Array.from({ length: random.pick([0, 1, 1, 1, 2, 3]) }, () => random.between(0, size - 1)));
  const [spaces, reorders, escapes, respells] = [0.2, 0.4, 0.2, 0.2].map(random.chance);
  let visited = 0;

  const gap = (): string => (spaces ? random.pick(["", " ", "\n", "\t", "\r\n  "]) : "");
  const anything = (): string => random.pick(random.pick([NUMBERS, STRINGS, OTHERS]));

  function quoted(text: string): string {
    if (!escapes) return JSON.stringify(text);
    return `"${Array.from(text, (point) => (random.chance(0.2) ? escaped(point) : JSON.stringify(point).slice(1, -1))).join("")}"`;
  }

  function write(value: Json, depth: number): string {
    const targeted = targets.has(visited++);
    const text = spell(value, depth, targeted);
    const disturbed = typeof value === "object" && value !== null;
    return gap() + (targeted && (!disturbed || random.chance(0.25)) ? substitute(value, text, depth) : text) + gap();
  }

  function spell(value: Json, depth: number, targeted: boolean): string {
    if (Array.isArray(value)) {
      const items = value.map((item) => write(item, depth + 1));
      if (targeted)
        items.splice(random.between(0, items.length), random.between(0, 1), random.pick([anything(), ...items]));
      return `[${items.join(",") || gap()}]`;
    }
    if (isObject(value)) {
      const keys = Object.keys(value).map(quoted);
      const members = Object.values(value).map(
        (member, index) => `${gap()}${keys[index]}${gap()}:${write(member, depth + 1)}`,
      );
      if (targeted) {
        // A repeated key, before or after the one that counts; a strange key; or one key fewer.
        const key = keys.length > 0 && random.chance(0.6) ? random.pick(keys) : random.pick(STRINGS);
        const added = `${random.chance(0.1) ? key.replace(/^"[a-z]/, (start) => start.toUpperCase()) : key}:${anything()}`;
        members.splice(random.between(0, members.length), Number(random.chance(0.2)), added);
      }
      return `{${(reorders ? random.shuffled(members) : members).join(",") || gap()}}`;
    }
    if (typeof value === "string") return quoted(value);
    const text = String(value);
    return respells && /^-?\d+$/.test(text) ? text + random.pick(["", ".0", "e0", ".000E+0", "E-0"]) : text;
  }

  function substitute(value: Json, text: string, depth: number): string {
    if (random.chance(0.08)) return random.pick(NOT_JSON);
    if (random.chance(0.04)) {
      const levels = Math.max(0, random.between(126, 128) - depth);
      return "[".repeat(levels) + "]".repeat(levels);
    }
    if (random.chance(0.3)) return anything();
    if (typeof value === "string") return text.slice(0, -1) + random.pick(STRINGS).slice(1);
    return typeof value === "number" || typeof value === "bigint" ? random.pick(NUMBERS) : anything();
  }

  return write(document, 0);
}

function escaped(point: string): string {
  return point.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
