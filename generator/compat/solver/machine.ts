import { LAST_CODE_POINT } from "../../checks/patterns/code-points.js";
import { languageOf } from "../../checks/patterns/language.js";
import { remember } from "../../load/memo.js";
import { toRegExp } from "../../load/regex.js";

/** A deterministic automaton that starts in state 0. A code point without an edge leads to `DEAD`. */
export interface Machine {
  /** For each state, in order of code point. */
  edges: Edge[][];
  accepting: boolean[];
}

interface Edge {
  first: number;
  last: number;
  to: number;
}

const DEAD = -1;

const machines = new Map<string, Machine | null>();

/** Absent if the pattern is not regular, or too large. */
export function machineOf(pattern: string): Machine | undefined {
  const build = (): Machine | null => {
    const language = languageOf(pattern);
    if (language === undefined) return null;
    const nodes = [...new Set([language.initial, ...language.nodes()])];
    const states = new Map(nodes.map((node, state) => [node, state]));
    return {
      edges: nodes.map(({ out }) =>
        [...out].map(([{ min, max }, to]) => ({ first: min, last: max, to: states.get(to)! })).sort(byFirst),
      ),
      accepting: nodes.map((node) => language.finals.has(node)),
    };
  };
  return remember(machines, pattern, build) ?? undefined;
}

/** Accepts exactly these texts. */
export function machineOfTexts(texts: string[]): Machine {
  const children = [new Map<number, number>()];
  const finals = new Set<number>();
  for (const text of texts) {
    let state = 0;
    for (const character of text) {
      state = remember(children[state]!, character.codePointAt(0)!, () => children.push(new Map()) - 1);
    }
    finals.add(state);
  }
  return {
    edges: children.map((next) => [...next].map(([point, to]) => ({ first: point, last: point, to })).sort(byFirst)),
    accepting: children.map((_, state) => finals.has(state)),
  };
}

function byFirst(a: Edge, b: Edge): number {
  return a.first - b.first;
}

/** A backtracking engine is not let loose on longer texts. */
const MAX_BACKTRACKED = 24;

/** Whether the pattern is found in the text, if that can be told in bounded time. */
export function isMatch(pattern: string, text: string): boolean | undefined {
  const machine = machineOf(pattern);
  if (machine === undefined) return text.length > MAX_BACKTRACKED ? undefined : toRegExp(pattern).test(text);
  let state = 0;
  for (const character of text) state = follow(machine, state, character.codePointAt(0)!);
  return machine.accepting[state] ?? false;
}

function follow(machine: Machine, state: number, point: number): number {
  return machine.edges[state]?.find(({ first, last }) => first <= point && point <= last)?.to ?? DEAD;
}

export interface Demand {
  machine: Machine;
  accepts: boolean;
}

/** The texts that meet several demands at once. It keeps one code point for each way from a state to another. */
export interface Product {
  /** For each state, the most readable first. */
  moves: { point: number; to: number }[][];
  accepting: boolean[];
}

export function productOf(demands: Demand[], spend: (steps: number) => void): Product {
  const tuples = [demands.map(() => 0)];
  const states = new Map([[String(tuples[0]), 0]]);
  const product: Product = { moves: [], accepting: [] };
  for (const tuple of tuples) {
    const edges = demands.flatMap(({ machine }, index) => machine.edges[tuple[index]!] ?? []);
    const points = new Set([...READABLE_STARTS, ...edges.flatMap(({ first, last }) => [first, last + 1])]);
    spend(points.size >> 2);
    const moves = new Map<number, number>();
    for (const point of [...points].filter(isScalar).sort((a, b) => rank(a) - rank(b) || a - b)) {
      const next = demands.map(({ machine }, index) => follow(machine, tuple[index]!, point));
      if (demands.some(({ accepts }, index) => accepts && next[index] === DEAD)) continue;
      const to = remember(states, String(next), () => tuples.push(next) - 1);
      if (!moves.has(to)) moves.set(to, point);
    }
    product.moves.push([...moves].map(([to, point]) => ({ point, to })));
    product.accepting.push(
      demands.every(({ machine, accepts }, index) => (machine.accepting[tuple[index]!] ?? false) === accepts),
    );
  }
  return product;
}

/** Where each range of `rank` starts, so that the best code point of any range is among its start and these. */
const READABLE_STARTS = [0x61, 0x30, 0x41, 0x21, 0x20, 0xa1, 0, 0xe000];

function rank(point: number): number {
  const ranges = [0x61, 0x7a, 0x30, 0x39, 0x41, 0x5a, 0x21, 0x7e, 0x20, 0x20, 0xa1, LAST_CODE_POINT];
  let index = 0;
  while (index < ranges.length && (point < ranges[index]! || point > ranges[index + 1]!)) index += 2;
  return index;
}

function isScalar(point: number): boolean {
  return point <= LAST_CODE_POINT && (point < 0xd800 || point > 0xdfff);
}
