import { isWellFormed } from "./text.js";

// Objects of one type mostly have the same keys in the same order. So each sequence of keys is sorted and quoted once.

/** A sequence of keys: that of `before`, and then `key`. */
export interface KeyLayout {
  key: string;
  before: KeyLayout | undefined;
  length: number;
  /** Whether no key has a lone surrogate. */
  isWellFormed: boolean;
  /** The longer layouts, by their last key, and the one of them that was last asked for. */
  next: Map<string, KeyLayout> | undefined;
  recent: KeyLayout | undefined;
  heads: Head[] | undefined;
}

/** What comes before a member, and the member's position among the object's own. */
export interface Head {
  joint: Joint;
  position: number;
}

/** The text between two values, also with the quotes of the strings beside it. Writing costs most for each piece. */
export interface Joint {
  bare: string;
  opening: string;
  closing: string;
  both: string;
}

export function jointOf(...pieces: string[]): Joint {
  // `join` makes flat text, where `+` would leave a tree to be walked in every message.
  const within = (before: string, after: string): string => [before, ...pieces, after].join("");
  return { bare: within("", ""), opening: within("", '"'), closing: within('"', ""), both: within('"', '"') };
}

/** Keys may be data, so all layouts are dropped once they hold about this many bytes. */
const MAX_BYTES = 4_000_000;
const LAYOUT_BYTES = 300;
const HEAD_BYTES = 180;

let empty: KeyLayout | undefined;
let bytes = 0;

function layoutOf(key: string, before: KeyLayout | undefined): KeyLayout {
  const length = before === undefined ? 0 : before.length + 1;
  const isWhole = (before?.isWellFormed ?? true) && isWellFormed(key);
  return { key, before, length, isWellFormed: isWhole, next: undefined, recent: undefined, heads: undefined };
}

export function emptyLayout(): KeyLayout {
  return (empty ??= layoutOf("", undefined));
}

export function withKey(layout: KeyLayout, key: string): KeyLayout {
  const { recent } = layout;
  if (recent !== undefined && recent.key === key) return recent;
  let longer = layout.next?.get(key);
  if (longer === undefined) {
    (layout.next ??= new Map()).set(key, (longer = layoutOf(key, layout)));
    hold(LAYOUT_BYTES + key.length);
  }
  return (layout.recent = longer);
}

/** In the order of their keys' UTF-16 units. */
export function headsOf(layout: KeyLayout): Head[] {
  const keyed: KeyLayout[] = [];
  for (let each = layout; each.before !== undefined; each = each.before) keyed.push(each);
  const heads = keyed
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ key, length }, index) => ({
      joint: jointOf(index === 0 ? "{" : ",", JSON.stringify(key), ":"),
      position: length - 1,
    }));
  hold(heads.reduce((sum, { joint }) => sum + HEAD_BYTES + 4 * joint.both.length, 0));
  return heads;
}

function hold(more: number): void {
  if ((bytes += more) <= MAX_BYTES) return;
  empty = undefined;
  bytes = 0;
}
