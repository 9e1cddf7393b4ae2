import { identityOf } from "./equality.js";
import { type Input, isContainer, keysOf } from "./json.js";
import { spend } from "./limits.js";
import { less } from "./rules.js";
import { run } from "./run.js";
import { compareText, countBytes } from "./text.js";

// The operations of rules that visit a whole list or object. As in all of them, `undefined` is an error.

const FEW_KEYS = 16;

type Body = (item: unknown) => unknown;

function turnsOf(over: Input, inOrder: boolean): unknown[] {
  if (Array.isArray(over)) return over;
  if (!inOrder) return keysOf(over);
  // A loop that ends at its first turn spends next to nothing, however often it starts.
  const keys = run.sortedKeys?.get(over) ?? keysOf(over).sort(compareText);
  if (keys.length > FEW_KEYS) (run.sortedKeys ??= new Map()).set(over, keys);
  return keys;
}

/** Where turns are counted, their order must be the same in every language. */
function joinOver(decisive: boolean, over: unknown, body: Body, stepsPerTurn: number): boolean | undefined {
  if (!isContainer(over)) return undefined;
  let result: boolean | undefined = !decisive;
  for (const item of turnsOf(over, stepsPerTurn > 0)) {
    spend(stepsPerTurn);
    const outcome = body(item);
    if (outcome === decisive) return decisive;
    if (outcome !== !decisive) result = undefined;
  }
  return result;
}

export function all(over: unknown, body: Body, stepsPerTurn = 0): boolean | undefined {
  return joinOver(false, over, body, stepsPerTurn);
}

export function exists(over: unknown, body: Body, stepsPerTurn = 0): boolean | undefined {
  return joinOver(true, over, body, stepsPerTurn);
}

export function transform(over: unknown, body: Body, stepsPerTurn = 0): unknown[] | undefined {
  if (!isContainer(over)) return undefined;
  const results = [];
  for (const item of turnsOf(over, true)) {
    spend(stepsPerTurn);
    const result = body(item);
    if (result === undefined) return undefined;
    results.push(result);
  }
  return results;
}

export function filter(over: unknown, body: Body, stepsPerTurn = 0): unknown[] | undefined {
  if (!isContainer(over)) return undefined;
  const kept = [];
  for (const item of turnsOf(over, true)) {
    spend(stepsPerTurn);
    const result = body(item);
    if (typeof result !== "boolean") return undefined;
    if (result) kept.push(item);
  }
  return kept;
}

function extreme(list: unknown, beats: (item: unknown, best: unknown) => boolean | undefined): unknown {
  if (!Array.isArray(list)) return undefined;
  let best = list[0];
  for (let index = 1; index < list.length; index++) {
    const wins = beats(list[index], best);
    if (wins === undefined) return undefined;
    if (wins) best = list[index];
  }
  return best;
}

export function min(list: unknown): unknown {
  return extreme(list, less);
}

export function max(list: unknown): unknown {
  return extreme(list, (item, best) => less(best, item));
}

export function isSorted(list: unknown): boolean | undefined {
  if (!Array.isArray(list)) return undefined;
  for (let index = 1; index < list.length; index++) {
    const falls = less(list[index], list[index - 1]);
    if (falls !== false) return falls === undefined ? undefined : false;
  }
  return true;
}

export function distinct(list: unknown): unknown {
  if (!Array.isArray(list)) return undefined;
  const seen = new Set<string>();
  return list.filter((item) => seen.size < seen.add(identityOf(item)).size);
}

/** A list as the set of its items' identities. An object is its own index. */
export function indexed(value: unknown): unknown {
  return Array.isArray(value) ? new Set(value.map(identityOf)) : value;
}

export function weighed(value: unknown): unknown {
  if (value !== undefined) spendOn(value);
  return value;
}

function spendOn(value: Input): void {
  const textSteps = (text: string): number => Math.floor(countBytes(text) / 4);
  spend(typeof value === "string" ? 1 + textSteps(value) : 1);
  if (Array.isArray(value)) return value.forEach(spendOn);
  for (const key of isContainer(value) ? keysOf(value) : []) {
    spend(textSteps(key));
    spendOn(value[key]);
  }
}
