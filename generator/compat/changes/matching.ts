import { declaredKeys, allowedKinds } from "../../checks/inference.js";
import { groupBy } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { statedBy, flatten } from "../../load/subschemas.js";
import { both, type Pair } from "../sides.js";
import { constantsOf, membersOf } from "./members.js";

/** Pairs the items of two editions, by the surest sign first. */
export interface Matching<Item> {
  pairs: Pair<Item>[];
  unpaired: Pair<Set<Item>>;
  join(old: Item | undefined, next: Item | undefined): void;
  /** Those with equal keys, in order. */
  joinBy(keyOf: (item: Item) => unknown): void;
  /** The branches of a union that look most alike, unless both are `isKnown` to be something else. */
  guess(branchOf: (item: Item) => Schema[], isKnown?: (item: Item) => boolean): void;
}

export function createMatching<Item>(items: Pair<Item[]>): Matching<Item> {
  const unpaired = both((side) => new Set(items[side]));
  const pairs: Pair<Item>[] = [];

  function join(old: Item | undefined, next: Item | undefined): void {
    if (old === undefined || next === undefined || !unpaired.old.has(old) || !unpaired.new.has(next)) return;
    pairs.push({ old, new: next });
    unpaired.old.delete(old);
    unpaired.new.delete(next);
  }

  function joinBy(keyOf: (item: Item) => unknown): void {
    const waiting = groupBy(unpaired.new, keyOf);
    for (const item of unpaired.old) join(item, waiting.get(keyOf(item))?.shift());
  }

  function guess(branchOf: (item: Item) => Schema[], isKnown: (item: Item) => boolean = () => false): void {
    const outlines = new Map([...unpaired.old, ...unpaired.new].map((item) => [item, outlineOf(branchOf(item))]));
    // Most edits keep a branch's keys and tags, which spares a look at every pair.
    joinBy((item) => (isKnown(item) ? undefined : outlines.get(item)!.text));
    const guesses = [...unpaired.old].flatMap((old) =>
      [...unpaired.new].flatMap((next) => {
        const score = kinship(outlines.get(old)!, outlines.get(next)!);
        return score > 0 && !(isKnown(old) && isKnown(next)) ? { old, next, score } : [];
      }),
    );
    for (const { old, next } of guesses.sort((a, b) => b.score - a.score)) join(old, next);
  }

  return { pairs, unpaired, join, joinBy, guess };
}

function outlineOf(branch: Schema[]) {
  const parts = flatten(branch);
  const kinds = allowedKinds(parts);
  const keys = new Set([...declaredKeys(parts), ...statedBy(parts, "required").flat()]);
  const constants = constantsOf(branch);
  const tags = [...constants].map(([key, values]) => [key, ...values.keys()]);
  const text = keys.size > 0 && branch[0]?.refs === undefined ? JSON.stringify([kinds, [...keys], tags]) : undefined;
  return { branch, kinds, keys, members: membersOf(parts), constants, text };
}

type Outline = ReturnType<typeof outlineOf>;

/** How likely two branches are to be editions of one; 0 if they can't be. */
function kinship(old: Outline, next: Outline): number {
  const meet = (a: Map<string, unknown>, b: Map<string, unknown>): boolean => [...a.keys()].some((text) => b.has(text));
  if (!old.kinds.some((kind) => next.kinds.includes(kind))) return 0;
  if (old.members && next.members && !meet(old.members, next.members)) return 0;
  const tags = [...old.constants].flatMap(([key, values]) => {
    const others = next.constants.get(key);
    return others === undefined ? [] : [meet(values, others)];
  });
  if (tags.includes(false)) return 0;
  const shared = [...old.keys].filter((key) => next.keys.has(key)).length;
  const total = old.keys.size + next.keys.size;
  const overlap = total === 0 ? 1 : (2 * shared) / total;
  // Two definitions of different names have to be much alike to be one that was renamed.
  const areNamed = [old, next].every(({ branch }) => branch[0]?.refs !== undefined);
  return tags.length === 0 && areNamed && (overlap < 0.6 || shared === 1) ? 0 : tags.length + overlap;
}
