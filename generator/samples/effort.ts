import type { Json } from "../load/json.js";

/** The work that one sample may take, failed tries included, counted in values built. */
export const MAX_EFFORT = 200_000;
/** Text of this length counts as one value. */
export const CHARACTERS_PER_VALUE = 80;
/** So does looking through this many members, branches or keys of a schema. */
export const CHOICES_PER_VALUE = 32;
export const MAX_SAMPLE_LENGTH = 2 ** 20;
export const MAX_DEPTH = 120;

/** Counts work instead of timing it, so that a seed gives the same samples on every machine. */
export interface Effort {
  spent: number;
  /** Whether something was passed over for its size. */
  metLimit?: boolean;
}

export function effortLeft({ spent }: Effort): number {
  return MAX_EFFORT - spent;
}

/** The work of checking and writing what a value holds. A list that repeats one part pays for it each time. */
export function bulkOf(value: Json): number {
  if (typeof value === "string") return value.length / CHARACTERS_PER_VALUE;
  if (typeof value !== "object" || value === null) return 0;
  let bulk = 0;
  for (const [key, member] of Object.entries(value)) bulk += 1 + bulkOf(key) + bulkOf(member);
  return bulk;
}
