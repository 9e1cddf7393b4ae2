import { escapedFrom, plainUpTo } from "./escapes.js";
import { copy, type Input, isPolluted, keysOf, MAX_DEPTH } from "./json.js";
import { isNumber } from "./kinds.js";
import { emptyLayout, headsOf, type Joint, jointOf, withKey } from "./layouts.js";
import { isPlain } from "./proof.js";
import { isWellFormed } from "./text.js";

const COMMA = /* @__PURE__ */ jointOf(",");
const BRACKET = /* @__PURE__ */ jointOf("[");

const BATCH = 64;
/** An object with more keys is taken for a map, whose keys won't come again. */
const MAX_LAYOUT = 128;

/** The RFC 8785 text of a JSON value, with wide integers as exact digits. */
export function canonical(value: Input): string {
  return write(isPolluted() ? copy(value, true) : value, TRUSTED);
}

/** The same for any value. Writing visits all of it, and so shows on the way whether it is JSON. If not, it throws. */
export function canonicalIfJson(value: unknown): string {
  return write(value, MAX_DEPTH);
}

/** In place of the number of levels that a value may still have: nothing about it is tested. */
const TRUSTED = -1;

function notJson(): never {
  throw new TypeError("not JSON");
}

function write(value: unknown, levels: number): string {
  return typeof value === "string" ? `"${escaped(value, levels)}"` : append("", value, levels);
}

/** For anything but a string. */
function append(text: string, value: Input, levels: number): string {
  if (typeof value === "boolean") return text + (value ? "true" : "false");
  if (typeof value !== "object" || value === null)
    return value === null || isNumber(value) || levels === TRUSTED ? text + String(value) : notJson();
  if (levels === 0) notJson();
  const below = levels === TRUSTED ? TRUSTED : levels - 1;
  if (Array.isArray(value)) return appendList(text, value, below);
  return levels === TRUSTED || isPlain(value) ? appendObject(text, value, below) : notJson();
}

/** A string is left open, for the joint after it to close. */
function appendAfter(text: string, last: unknown, joint: Joint, value: unknown, levels: number): string {
  const isOpen = typeof last === "string";
  return typeof value === "string"
    ? text + (isOpen ? joint.both : joint.opening) + escaped(value, levels)
    : append(text + (isOpen ? joint.closing : joint.bare), value, levels);
}

function appendList(text: string, list: unknown[], levels: number): string {
  if (list.length === 0) return `${text}[]`;
  if (list.length > BATCH) return `${text}[${inBatches(list.length, (index) => write(list[index], levels))}]`;
  let last;
  for (let index = 0; index < list.length; index++) {
    const item = list[index];
    text = appendAfter(text, last, index === 0 ? BRACKET : COMMA, item, levels);
    last = item;
  }
  return text + (typeof last === "string" ? '"]' : "]");
}

function appendObject(text: string, object: Input, levels: number): string {
  let layout = emptyLayout();
  const members = [];
  for (const key in object) {
    const member = object[key];
    if (member === undefined) continue;
    if (members.push(member) > MAX_LAYOUT) return text + writeMap(object, levels);
    layout = withKey(layout, key);
  }
  if (members.length === 0) return `${text}{}`;
  if (!layout.isWellFormed && levels !== TRUSTED) notJson();
  const heads = (layout.heads ??= headsOf(layout));
  let last;
  for (let index = 0; index < heads.length; index++) {
    const { joint, position } = heads[index]!;
    text = appendAfter(text, last, joint, members[position], levels);
    last = members[position];
  }
  return text + (typeof last === "string" ? '"}' : "}");
}

function escaped(text: string, levels: number): string {
  const end = plainUpTo(text, 0);
  if (end === text.length) return text;
  return levels === TRUSTED || isWellFormed(text) ? escapedFrom(text, end) : notJson();
}

function writeMap(map: Input, levels: number): string {
  const keys = keysOf(map).sort();
  return `{${inBatches(keys.length, (index) => `${write(keys[index]!, levels)}:${write(map[keys[index]!], levels)}`)}}`;
}

/** `+` keeps a tree of its pieces, which for a large value outlives the young generation. `join` makes flat text. */
function inBatches(count: number, textAt: (index: number) => string): string {
  const batches = [];
  for (let start = 0; start < count; start += BATCH) {
    const batch = [];
    for (let index = start; index < Math.min(count, start + BATCH); index++) batch.push(textAt(index));
    batches.push(batch.join(","));
  }
  return batches.join(",");
}
