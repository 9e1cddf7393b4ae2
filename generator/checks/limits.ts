/** The counted limits of a message. Each runtime has the weights; a contract's entries carry the totals. */
export interface Limits {
  /** The steps that one metered run may spend: see `Entry.meter`. */
  maxSteps: number;
  /** The bytes that a value may be reckoned to take: see `Entry.room`. */
  maxMemory: number;
  /** No shorter text can pass `maxMemory`, so none is weighed. */
  weighedFrom: number;
}

/** Upper bounds, in bytes, on what the language that needs most holds for a part of a message. */
export const WEIGHTS = {
  /** Each value, with its place on a tape. */
  value: 90,
  /** Each object besides, for a map of its undeclared keys, or for a small record. */
  object: 640,
  /** Each scalar or pointer of a larger type, whether or not the message fills it. */
  slot: 32,
};

const USUAL = { maxBytes: 16 * 1024 * 1024, maxSteps: 20_000_000, maxMemory: 800_000_000 };

/** A contract that allows larger messages allows them more in proportion. `heaviest` is the most that `room` adds for one value. */
export function limitsOf(maxBytes: number, heaviest: number): Limits {
  const scale = Math.max(1, maxBytes / USUAL.maxBytes);
  const maxMemory = Math.floor(USUAL.maxMemory * scale);
  // Every value but the root takes two bytes of text, its comma or bracket included.
  const perByte = (WEIGHTS.value + WEIGHTS.object + heaviest) / 2;
  return {
    maxSteps: Math.floor(USUAL.maxSteps * scale),
    maxMemory,
    weighedFrom: Math.floor(maxMemory / perByte) - 1,
  };
}
