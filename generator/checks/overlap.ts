import { type Kind, canonical, isScalar } from "../load/json.js";
import { countsOf, remember } from "../load/maps.js";
import { type Conjunction, remembered } from "./conjunction.js";
import { declaredKeys, kindsOf, memberOf, requiredOf, valuesOf } from "./inference.js";
import { isWide } from "./keywords/numbers.js";

/** The items that may share a value with `one`. With `keys`, only those objects count that have no other keys. */
export type Overlaps<Item> = (one: Conjunction, keys?: string[]) => Generator<Item>;

/** A key that all the values of an item have, or `null` for the value itself, with the texts that can stand there. */
type Clue = [key: string | null, texts: string[]];

const UNLISTED = "";

/** Each item is filed under its rarest clue, so that a large union needs no look at every pair of its branches. */
export function overlapsAmong<Item>(items: Item[], conjunctionFor: (item: Item) => Conjunction): Overlaps<Item> {
  const clues = items.map((item) => cluesOf(conjunctionFor(item)));
  const nameOf = ([key, texts]: Clue): string => `${key} ${texts[0]}`;
  const counts = countsOf(clues.flat().map(nameOf));
  const filed = new Map<Clue[0], Map<string, Item[]>>();
  items.forEach((item, index) => {
    const [rarest] = clues[index]!.sort((a, b) => counts.get(nameOf(a))! - counts.get(nameOf(b))!);
    const [key, texts] = rarest ?? [null, [UNLISTED]];
    const byText = remember(filed, key, () => new Map<string, Item[]>());
    for (const text of texts) remember(byText, text, () => []).push(item);
  });

  return function* (one, keys = closedKeysOf(one)) {
    const seen = new Set<Item>();
    for (const key of keys === undefined ? filed.keys() : [null, ...keys]) {
      const byText = filed.get(key);
      const texts = textsOf(key === null ? one : memberOf(one, key));
      for (const text of texts === undefined ? (byText?.keys() ?? []) : [...texts, UNLISTED]) {
        for (const item of byText?.get(text) ?? []) {
          if (!seen.has(item) && mayShareValues(one, conjunctionFor(item))) yield item;
          seen.add(item);
        }
      }
    }
  };
}

/** Whether it is plain that no value is valid for two of them. */
export function areApart(conjunctions: Conjunction[]): boolean {
  const overlaps = overlapsAmong([...conjunctions.keys()], (index) => conjunctions[index]!);
  return conjunctions.every((one, index) => {
    for (const other of overlaps(one)) if (other !== index) return false;
    return true;
  });
}

function cluesOf(conjunction: Conjunction): Clue[] {
  if (kindsOf(conjunction).join() !== "object") return [[null, textsOf(conjunction) ?? [UNLISTED]]];
  return [...requiredOf(conjunction)].map((key) => [key, textsOf(memberOf(conjunction, key)) ?? [UNLISTED]]);
}

/** Wide integers that differ may be equal once they are rounded, so a list that may hold one is of no use. */
function textsOf(conjunction: Conjunction): string[] | undefined {
  const values = valuesOf(conjunction);
  return values?.every((value) => isScalar(value) && !isWide(value)) ? values.map(canonical) : undefined;
}

/** The only keys that a valid object can have, if they can be listed. */
function closedKeysOf(conjunction: Conjunction): string[] | undefined {
  if (!kindsOf(conjunction).includes("object")) return [];
  const closer = conjunction.parts.find((part) => part.additionalProperties?.never && !part.patternProperties);
  return closer && declaredKeys([closer]);
}

function mayShareValues(a: Conjunction, b: Conjunction): boolean {
  if (!meet(a, b)) return false;
  if (kindsOf(a).some((kind) => kind !== "object" && kindsOf(b).includes(kind))) return true;
  return [...requiredOf(a), ...requiredOf(b)].every((key) => meet(memberOf(a, key), memberOf(b, key)));
}

function meet(a: Conjunction, b: Conjunction): boolean {
  const [first, second] = [spanOf(a), spanOf(b)];
  const mayHold = (kind: Kind): boolean =>
    kind === "number"
      ? first.least <= second.most && second.least <= first.most
      : kind !== "string" || first.prefix.startsWith(second.prefix) || second.prefix.startsWith(first.prefix);
  if (!kindsOf(a).some((kind) => kindsOf(b).includes(kind) && mayHold(kind))) return false;
  const [own, others] = [textsOf(a), textsOf(b)];
  return own === undefined || others === undefined || new Set([...own, ...others]).size < own.length + others.length;
}

/** The bounds of its numbers, and what its strings start with. */
const spanOf = remembered(({ parts }) => {
  const prefixes = parts.map(({ pattern = "" }) => /^\^([\w/:-]*)(?![?*{])[^|]*$/.exec(pattern)?.[1] ?? "");
  return {
    least: Math.max(...parts.map((part) => Number(part.minimum ?? part.exclusiveMinimum ?? -Infinity))),
    most: Math.min(...parts.map((part) => Number(part.maximum ?? part.exclusiveMaximum ?? Infinity))),
    prefix: prefixes.find((prefix) => prefix !== "") ?? "",
  };
});
