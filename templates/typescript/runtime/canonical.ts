import { copy, type Input, isPolluted, keysOf, MAX_DEPTH } from "./json.js";
import { isNumber } from "./kinds.js";
import { emptyLayout, headsOf, withKey } from "./layouts.js";
import { isPlain } from "./proof.js";
import { isWellFormed } from "./text.js";

/** What has to be escaped, or may be half of a character. */
// oxlint-disable-next-line no-control-regex
const NOT_PLAIN = /["\\\u0000-\u001f\ud800-\udfff]/;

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

function write(value: Input, levels: number): string {
  if (typeof value === "string") return quote(value, levels);
  if (typeof value !== "object" || value === null) {
    const isJson = value === null || typeof value === "boolean" || isNumber(value);
    return isJson || levels === TRUSTED ? `${value}` : notJson();
  }
  if (levels === 0) notJson();
  const below = levels === TRUSTED ? TRUSTED : levels - 1;
  if (Array.isArray(value)) return writeList(value, below);
  return levels === TRUSTED || isPlain(value) ? writeObject(value, below) : notJson();
}

function quote(text: string, levels: number): string {
  if (!NOT_PLAIN.test(text)) return `"${text}"`;
  return levels === TRUSTED || isWellFormed(text) ? JSON.stringify(text) : notJson();
}

function writeList(list: unknown[], levels: number): string {
  if (list.length > BATCH) return `[${inBatches(list.length, (index) => write(list[index], levels))}]`;
  let text = "[";
  for (let index = 0; index < list.length; index++) text += (index > 0 ? "," : "") + write(list[index], levels);
  return `${text}]`;
}

function writeObject(object: Input, levels: number): string {
  let layout = emptyLayout();
  const members = [];
  for (const key in object) {
    const member = object[key];
    if (member === undefined) continue;
    if (members.push(member) > MAX_LAYOUT) return writeMap(object, levels);
    layout = withKey(layout, key);
  }
  if (members.length === 0) return "{}";
  if (!layout.isWellFormed && levels !== TRUSTED) notJson();
  const heads = (layout.heads ??= headsOf(layout));
  let text = "";
  for (const head of heads) text += head.text + write(members[head.position], levels);
  return `${text}}`;
}

function writeMap(map: Input, levels: number): string {
  const keys = keysOf(map).sort();
  return `{${inBatches(keys.length, (index) => `${quote(keys[index]!, levels)}:${write(map[keys[index]!], levels)}`)}}`;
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
