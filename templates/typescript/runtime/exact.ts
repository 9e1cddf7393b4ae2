import { fits64Bits, type JsonObject, type JsonValue, MAX_DEPTH, setMember } from "./json.js";
import { invalidJson, type Refusal, tooDeep } from "./result.js";
import { countBytes, isWellFormed } from "./text.js";

/** A document that obeys the wire rules. `wide`: it has a `bigint`, or had one in an overwritten member. */
export interface Document {
  ok: true;
  value: JsonValue;
  wide: boolean;
}

export type Reading = Document | Refusal;

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
// oxlint-disable-next-line no-control-regex
const PLAIN_TEXT = /[^"\\\u0000-\u001f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/**
 * Reads well-formed text from `index` on, keeps 64-bit integers exact, and stops at the first fault. With `mark`, each
 * number gives way to what that says of its text.
 */
export function readExactly(text: string, index: number, mark?: (literal: string) => boolean): Reading {
  let wide = false;

  function fault(cause = index < text.length ? "unexpected character" : "unexpected end"): never {
    throw invalidJson(`${cause} at byte ${countBytes(text.slice(0, index))}`);
  }

  /** The next character that isn't white space, or "" at the end. */
  function peek(): string {
    for (; ; index++) {
      const next = text.charAt(index);
      if (next !== " " && next !== "\n" && next !== "\r" && next !== "\t") return next;
    }
  }

  function skip(character: string): boolean {
    if (peek() !== character) return false;
    index++;
    return true;
  }

  function skipPattern(pattern: RegExp): boolean {
    pattern.lastIndex = index;
    if (!pattern.test(text)) return false;
    index = pattern.lastIndex;
    return true;
  }

  function readString(): string {
    if (!skip('"')) fault();
    const start = index;
    let escaped = false;
    while (skipPattern(PLAIN_TEXT) && text[index] !== '"') escaped = skipPattern(ESCAPE) || fault();
    index++;
    if (!escaped) return text.slice(start, index - 1);
    const value: string = JSON.parse(text.slice(start - 1, index));
    return isWellFormed(value) ? value : fault("lone surrogate in the string that ends");
  }

  function readNumber(): JsonValue {
    NUMBER.lastIndex = index;
    const [literal, fraction, exponent] = NUMBER.exec(text) ?? fault();
    const double = Number(literal);
    if (!Number.isFinite(double)) fault("number out of range");
    index += literal.length;
    if (mark !== undefined) return mark(literal);
    if (fraction || exponent || Number.isSafeInteger(double)) return double;
    const exact = BigInt(literal);
    if (!fits64Bits(exact)) return double;
    wide = true;
    return exact;
  }

  function readWord(value: boolean | null): boolean | null {
    const word = `${value}`;
    if (!text.startsWith(word, index)) fault();
    index += word.length;
    return value;
  }

  function readList(depth: number): JsonValue[] {
    const list: JsonValue[] = [];
    if (skip("]")) return list;
    do list.push(readValue(depth));
    while (skip(","));
    return skip("]") ? list : fault();
  }

  function readObject(depth: number): JsonObject {
    const object = {};
    if (skip("}")) return object;
    do setMember(object, readString(), skip(":") ? readValue(depth) : fault());
    while (skip(","));
    return skip("}") ? object : fault();
  }

  function readValue(depth: number): JsonValue {
    const first = peek();
    if (first === '"') return readString();
    if (first === "t" || first === "f") return readWord(first === "t");
    if (first === "n") return readWord(null);
    if (first !== "[" && first !== "{") return readNumber();
    if (depth >= MAX_DEPTH) throw tooDeep();
    index++;
    return first === "[" ? readList(depth + 1) : readObject(depth + 1);
  }

  try {
    const value = readValue(0);
    return peek() === "" ? { ok: true, value, wide } : fault();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return thrown as Refusal;
  }
}
