import { DEFAULT_MAX_BYTES } from "../load/settings.js";

/** The counted limits of a message. Each runtime has the weights; a contract's entries carry the totals. */
export interface Limits {
  /** The steps that one metered run may spend: see `Entry.meter`. */
  maxSteps: number;
  /** The bytes that a value may be reckoned to take: see `Entry.weight`. */
  maxMemory: number;
  /** No shorter text can pass `maxMemory`, so none is weighed. */
  weighedFrom: number;
  /** Of the member under each of these keys, in any object. */
  weights: ReadonlyMap<string, Weight>;
}

/**
 * What a large type adds to each value, or only to each object, from some place down to so many levels below it. Where two
 * reach one value, it has one weight with the most bytes and the most levels left, which is for objects only if both are.
 */
export interface Weight {
  bytes: number;
  levels: number;
  objectsOnly: boolean;
  /** For the room that a map sets aside: added once, if the value at the place itself is an object with members. */
  table: number;
}

export const MAX_DEPTH = 127;

/** Upper bounds, in bytes, on what the language that needs most holds for a part of a message. */
export const WEIGHTS = {
  /** Each value, with its place on a tape. */
  value: 90,
  /** Each object besides, for a map of its undeclared keys, or for a small record. */
  object: 640,
  /** Each scalar or pointer of a larger type, whether or not the message fills it. */
  slot: 32,
};

const USUAL = { maxBytes: DEFAULT_MAX_BYTES, maxSteps: 20_000_000, maxMemory: 800_000_000 };

/** A contract that allows larger messages allows them more in proportion. `roots` are the weights of its entries. */
export function limitsOf(maxBytes: number, weights: Limits["weights"] = new Map(), roots: Weight[] = []): Limits {
  const heaviest = [...weights.values(), ...roots].reduce((most, { bytes, table }) => Math.max(most, bytes + table), 0);
  const scale = Math.max(1, maxBytes / USUAL.maxBytes);
  const maxMemory = Math.floor(USUAL.maxMemory * scale);
  // Every value but the root takes two bytes of text, its comma or bracket included.
  const perByte = (WEIGHTS.value + WEIGHTS.object + heaviest) / 2;
  return {
    maxSteps: Math.floor(USUAL.maxSteps * scale),
    maxMemory,
    weighedFrom: Math.floor(maxMemory / perByte) - 1,
    weights,
  };
}
