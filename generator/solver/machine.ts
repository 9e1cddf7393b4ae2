import { classSets, automatonOf } from "../checks/patterns/automaton.js";
import { LAST_CODE_POINT } from "../checks/patterns/code-points.js";
import { parsePattern } from "../checks/patterns/regex.js";
import { remember } from "../load/maps.js";
import { toRegExp } from "../load/regex.js";
import type { Matches } from "./term.js";
import type { Spend } from "./theory.js";

/** A deterministic automaton that starts in state 0. A code point without an edge leads to `DEAD`. */
export interface Machine {
  /** For each state. Its ranges don't overlap. */
  edges: Edge[][];
  accepting: boolean[];
}

interface Edge {
  first: number;
  last: number;
  to: number;
}

const DEAD = -1;

const MAX_STATES = 4096;

const machines = new WeakMap<Matches, Machine | null>();

/** For the texts in which the pattern is found. Absent if it is not regular, or too large. */
export function machineOf(atom: Matches): Machine | undefined {
  return remember(machines, atom, () => build(atom.pattern) ?? null) ?? undefined;
}

function build(pattern: string): Machine | undefined {
  const automaton = automatonOf(parsePattern(pattern), MAX_STATES);
  if (automaton === undefined) return undefined;
  const { accepting, next, classCount, firstFinal } = automaton;
  const sets = classSets(automaton);
  const edgesFrom = (state: number): Edge[] =>
    sets.flatMap((set, index) => {
      const to = next[state * classCount + index]!;
      return to >= firstFinal && !accepting[to] ? [] : set.map(([first, last]) => ({ first, last, to }));
    });
  return { edges: accepting.map((_, state) => edgesFrom(state)), accepting };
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
    edges: children.map((next) => [...next].map(([point, to]) => ({ first: point, last: point, to }))),
    accepting: children.map((_, state) => finals.has(state)),
  };
}

/** A backtracking engine is not let loose on longer texts. */
const MAX_BACKTRACKED = 24;

/** Whether the pattern is found in the text, if that can be told in bounded time. */
export function isMatch(atom: Matches, text: string): boolean | undefined {
  const machine = machineOf(atom);
  if (machine === undefined) return text.length > MAX_BACKTRACKED ? undefined : toRegExp(atom.pattern).test(text);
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

/** For texts that meet all the demands. Each way from a state to another keeps one code point, the most readable first. */
export function productOf(demands: Demand[], spend: Spend): Machine {
  const tuples = [demands.map(() => 0)];
  const states = new Map([[String(tuples[0]), 0]]);
  const product: Machine = { edges: [], accepting: [] };
  for (const tuple of tuples) {
    const edges = demands.flatMap(({ machine }, index) => machine.edges[tuple[index]!] ?? []);
    const points = new Set([...READABLE_STARTS, ...edges.flatMap(({ first, last }) => [first, last + 1])]);
    spend(points.size >> 2);
    const moves = new Map<number, Edge>();
    for (const point of [...points].filter(isScalar).sort((a, b) => rank(a) - rank(b) || a - b)) {
      const next = demands.map(({ machine }, index) => follow(machine, tuple[index]!, point));
      if (demands.some(({ accepts }, index) => accepts && next[index] === DEAD)) continue;
      const to = remember(states, String(next), () => tuples.push(next) - 1);
      if (!moves.has(to)) moves.set(to, { first: point, last: point, to });
    }
    product.edges.push([...moves.values()]);
    product.accepting.push(
      demands.every(({ machine, accepts }, index) => (machine.accepting[tuple[index]!] ?? false) === accepts),
    );
  }
  return product;
}

/** The ranges of characters, the most readable first. */
const READABLE = ["az", "09", "AZ", "!~", "  ", "¡\u{10ffff}"].map((ends) =>
  [...ends].map((end) => end.codePointAt(0)!),
);

/** The best code point of any range is among its start and these. The last is the first after the surrogates. */
const READABLE_STARTS = [...READABLE.map(([first]) => first!), 0, 0xe000];

function rank(point: number): number {
  const index = READABLE.findIndex(([first, last]) => first! <= point && point <= last!);
  return index < 0 ? READABLE.length : index;
}

function isScalar(point: number): boolean {
  return point <= LAST_CODE_POINT && (point < 0xd800 || point > 0xdfff);
}
