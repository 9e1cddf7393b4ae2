import type { Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import { distinctValues } from "./distinct.js";
import type { Term } from "./term.js";
import { firstValue, found, NONE, sizeRange, UNKNOWN, type Answer, type Context, type Theory } from "./theory.js";

/** From `min` to `max` of the items from index `from` on satisfy `term`. */
interface Counter {
  from: number;
  term: Term;
  min: number;
  max: number;
}

interface Layout {
  min: number;
  max: number;
  /** Items from this index on all have the same demands. */
  horizon: number;
  /** What the item at an index has to satisfy, whatever is counted. */
  termAt(index: number): Term;
  counters: Counter[];
}

export const findList: Theory = (literals, context) => {
  const { and, not, exactly } = context.terms;
  const { min, max } = sizeRange(literals);
  const placed = new Map<number, Term[]>();
  const universal: { from: number; term: Term }[] = [];
  const termAt = (index: number): Term =>
    and([...(placed.get(index) ?? []), ...universal.filter(({ from }) => from <= index).map(({ term }) => term)]);
  const layout: Layout = { min, max, horizon: 0, termAt, counters: [] };
  let repeats: boolean | undefined;
  for (const { atom, holds } of literals) {
    if (atom.op === "repeats") repeats = holds;
    else if (atom.op === "item") {
      remember(placed, atom.index, () => []).push(holds ? atom.term : not(atom.term));
      if (holds) layout.min = Math.max(layout.min, atom.index + 1);
      layout.horizon = Math.max(layout.horizon, atom.index + 1);
    } else if (atom.op === "count") {
      const { from, term, least } = atom;
      layout.horizon = Math.max(layout.horizon, from);
      if (holds) layout.min = Math.max(layout.min, from + least);
      if (!holds && least === 1) universal.push({ from, term: not(term) });
      else layout.counters.push({ from, term, min: holds ? least : 0, max: holds ? Infinity : least - 1 });
    }
  }
  if (repeats) layout.min = Math.max(layout.min, 2);
  if (layout.min > layout.max) return NONE;

  const items = arrange(layout, context);
  if (items === undefined) return NONE;
  if (repeats === undefined) return listOf(items, context);
  if (!repeats) {
    const answer = distinctValues(items, context);
    if (answer.kind !== "none") return answer;
    // Another arrangement might do, unless the items that every such list has can't differ.
    const unavoidable = Array.from({ length: layout.min }, (_, index) => termAt(index));
    return distinctValues(unavoidable, context).kind === "none" ? NONE : UNKNOWN;
  }
  return firstValue(pairsBelow(Math.min(layout.max, layout.horizon + 2)), ([first, second]) => {
    const fitsBoth = (at: (index: number) => Term): Answer => context.solve(and([at(first), at(second)]));
    const preferred = fitsBoth((index) => items[index] ?? termAt(index));
    const twin = preferred.kind === "value" ? preferred : fitsBoth(termAt);
    if (twin.kind !== "value") return twin;
    const pinned = arrange(
      {
        ...layout,
        min: Math.max(layout.min, second + 1),
        horizon: Math.max(layout.horizon, second + 1),
        termAt: (index) => (index === first || index === second ? exactly(twin.value) : termAt(index)),
      },
      context,
    );
    return pinned === undefined ? UNKNOWN : listOf(pinned, context);
  });
};

function* pairsBelow(end: number): Generator<[number, number]> {
  for (let second = 1; second < end; second++) for (let first = 0; first < second; first++) yield [first, second];
}

function listOf(items: Term[], { solve }: Context): Answer {
  const values: Json[] = [];
  for (const item of items) {
    const answer = solve(item);
    if (answer.kind !== "value") return answer;
    values.push(answer.value);
  }
  return found(values);
}

/** One sort of item: it adds one to each counter whose place in `counted` is true. */
interface Sort {
  term: Term;
  counted: boolean[];
}

const STEPS_PER_ITEM = 16;

interface Prefix {
  length: number;
  counts: number[];
  last?: { term: Term; before: Prefix };
}

/** What each item of a shortest list has to satisfy, by a breadth-first search over the counts. */
function arrange(
  { min, max, horizon, termAt, counters }: Layout,
  { terms, solve, spend }: Context,
): Term[] | undefined {
  function sortsOf(index: number, term: Term, counted: boolean[]): Sort[] {
    if (solve(term).kind === "none") return [];
    const counter = counters[counted.length];
    if (counter === undefined) return [{ term, counted }];
    if (index < counter.from) return sortsOf(index, term, [...counted, false]);
    return [
      ...sortsOf(index, terms.and([term, counter.term]), [...counted, true]),
      ...sortsOf(index, terms.and([term, terms.not(counter.term)]), [...counted, false]),
    ];
  }

  /** Each counter has only one limit, so it is always better served by more, or always by fewer. */
  const servesAsWell = (sort: Sort, other: Sort): boolean =>
    counters.every(
      ({ min: least }, which) => sort.counted[which] === other.counted[which] || sort.counted[which] === least > 0,
    );
  const bestOf = (all: Sort[]): Sort[] =>
    all.filter(
      (sort) => !all.some((other) => other !== sort && servesAsWell(other, sort) && solve(other.term).kind === "value"),
    );

  const sorts = new Map<number, Sort[]>();
  const seen = new Set<string>();
  const queue: Prefix[] = [{ length: 0, counts: counters.map(() => 0) }];
  for (const prefix of queue) {
    if (prefix.length >= min && counters.every((counter, which) => prefix.counts[which]! >= counter.min)) {
      const items: Term[] = [];
      for (let step = prefix.last; step !== undefined; step = step.before.last) items.push(step.term);
      return items.reverse();
    }
    if (prefix.length >= max) continue;
    const index = Math.min(prefix.length, horizon);
    for (const { term, counted } of remember(sorts, index, () => bestOf(sortsOf(index, termAt(index), [])))) {
      spend(STEPS_PER_ITEM);
      const counts = counters.map((counter, which) => {
        const count = prefix.counts[which]! + Number(counted[which]);
        return counter.max === Infinity ? Math.min(count, counter.min) : count;
      });
      const key = `${Math.min(prefix.length + 1, Math.max(horizon, min))} ${counts}`;
      if (seen.has(key) || counters.some((counter, which) => counts[which]! > counter.max)) continue;
      seen.add(key);
      queue.push({ length: prefix.length + 1, counts, last: { term, before: prefix } });
    }
  }
  return undefined;
}
