import { classSets } from "../../checks/patterns/automaton.js";
import { union } from "../../checks/patterns/code-points.js";
import type { Automaton, CodePoints, Runs } from "../../checks/patterns/matcher.js";
import { groupBy } from "../../load/maps.js";

// A JavaScript engine compiles a regular expression to machine code that is about three times as fast as a loop over
// `charCodeAt`. So a program is written as one where that is safe: when the expression is unambiguous, which makes
// backtracking linear, and repeats only single UTF-16 units without limit, which takes no stack.

/** The source of an expression without flags, and the most UTF-16 units that a match may have. */
export interface NativePattern {
  source: string;
  maxLength?: number;
}

type Run = Runs["runs"][number];

/** The engine keeps a frame for each turn of a counted loop. */
const MAX_COUNT = 10_000;
const MAX_STATES = 100;
const MAX_SOURCE_LENGTH = 1500;

const SURROGATES: CodePoints = [[0xd800, 0xdfff]];

export function nativeRuns({ runs, toEnd }: Runs): NativePattern | undefined {
  // A counted loop is slow, and the text's length can bound a run instead if no other one varies.
  const [varying, ...others] = runs.filter(({ min, max }) => min !== max);
  const bounded = toEnd && others.length === 0 && varying !== undefined && varying.max > 1 ? varying : undefined;
  const maxLength = runs.reduce((sum, { max }) => sum + max, 0);
  const byLength = bounded !== undefined && maxLength < Infinity && runs.every(({ set }) => astralPart(set) === "none");

  const terms = runs.map((run) => printRun(byLength && run === bounded ? { ...run, max: Infinity } : run));
  if (terms.includes(undefined)) return undefined;
  return { source: `^${terms.join("")}${toEnd ? "$" : ""}`, ...(byLength && { maxLength }) };
}

function printRun({ set, min, max }: Run): string | undefined {
  if (min > MAX_COUNT || (max > MAX_COUNT && max !== Infinity)) return undefined;
  const astral = astralPart(set);
  if (astral === "none") return printClass(basicPart(set)) + quantifier(min, max);
  // Only here does it come to the same to count units instead of code points.
  if (astral === "some" || min > 1 || max !== Infinity) return undefined;
  return printClass([...basicPart(set), ...SURROGATES]) + quantifier(min, max);
}

function quantifier(min: number, max: number): string {
  if (max === Infinity) return ["*", "+"][min] ?? `{${min},}`;
  if (min === max) return min === 1 ? "" : `{${min}}`;
  return max === 1 ? "?" : `{${min},${max}}`;
}

/** For each state, the alternatives that lead to each other state. */
type Graph = Map<number, Map<number, string[]>>;

const START = -1;
const END = -2;

/** By state elimination, for an automaton whose only cycles go from a state to itself. */
export function nativeAutomaton(automaton: Automaton): NativePattern | undefined {
  const graph = automaton.accepting.length <= MAX_STATES ? graphOf(automaton) : undefined;
  if (graph === undefined) return undefined;
  while (graph.size > 1) {
    const states = [...graph.keys()].filter((state) => state !== START);
    const costs = states.map((state) => growthWithout(graph, state));
    if (!eliminate(graph, states[costs.indexOf(Math.min(...costs))]!)) return undefined;
  }
  const whole = graph.get(START)!.get(END);
  return whole && { source: `^${group(whole)}` };
}

function graphOf(automaton: Automaton): Graph | undefined {
  const { accepting, firstFinal } = automaton;
  const sets = classSets(automaton);
  const isLive = (state: number): boolean => state < firstFinal || accepting[state]!;
  const graph: Graph = new Map([[START, new Map(isLive(0) ? [[0, [""]]] : [])]]);
  for (const [state, accepts] of accepting.entries()) {
    if (!isLive(state)) continue;
    const edges = new Map<number, string[]>(accepts ? [[END, [state < firstFinal ? "$" : ""]]] : []);
    graph.set(state, edges);
    for (const [target, set] of state < firstFinal ? movesOf(automaton, sets, state) : []) {
      if (!isLive(target)) continue;
      const astral = astralPart(set);
      if (astral === "some") return undefined;
      const basic = basicPart(set);
      if (target === state) edges.set(state, [`${printClass(astral === "all" ? [...basic, ...SURROGATES] : basic)}*`]);
      else edges.set(target, [printClass(basic), ...(astral === "all" ? ["[\\ud800-\\udbff][\\udc00-\\udfff]"] : [])]);
    }
  }
  return graph;
}

/** The code points that lead from a state to each of the next. */
function movesOf({ classCount, next }: Automaton, sets: CodePoints[], state: number): [number, CodePoints][] {
  const classes = groupBy(sets.keys(), (index) => next[state * classCount + index]);
  return [...classes].map(([target, indexes]) => [target, union(indexes.flatMap((index) => sets[index]!))]);
}

/** How much text is repeated when each way into the state is joined to each way out. */
function growthWithout(graph: Graph, state: number): number {
  const entries = [...graph].flatMap(([from, edges]) =>
    from !== state && edges.has(state) ? [edges.get(state)!] : [],
  );
  const exits = [...graph.get(state)!].flatMap(([to, edge]) => (to === state ? [] : [edge]));
  const size = (edges: string[][]): number => edges.flat().join("").length;
  return size(entries) * (exits.length - 1) + size(exits) * (entries.length - 1);
}

/** Gives `false` if that closes a cycle, or makes the expression too long. */
function eliminate(graph: Graph, state: number): boolean {
  const exits = graph.get(state)!;
  const loop = exits.get(state)?.[0] ?? "";
  exits.delete(state);
  graph.delete(state);
  for (const [from, edges] of graph) {
    const entry = edges.get(state);
    if (entry === undefined) continue;
    edges.delete(state);
    for (const [to, exit] of exits) {
      const alternatives = [...(edges.get(to) ?? []), group(entry) + loop + group(exit)];
      if (to === from || alternatives.join("|").length > MAX_SOURCE_LENGTH) return false;
      edges.set(to, alternatives);
    }
  }
  return true;
}

function group(alternatives: string[]): string {
  return alternatives.length === 1 ? alternatives[0]! : `(?:${alternatives.join("|")})`;
}

function astralPart(set: CodePoints): "none" | "some" | "all" {
  const [first, last] = set.at(-1) ?? [0, 0];
  if (last <= 0xffff) return "none";
  return first <= 0x10000 && last === 0x10ffff ? "all" : "some";
}

/** The code points that are one UTF-16 unit. */
function basicPart(set: CodePoints): CodePoints {
  return set.flatMap(([first, last]) => {
    const parts: CodePoints = [
      [first, Math.min(last, 0xd7ff)],
      [Math.max(first, 0xe000), Math.min(last, 0xffff)],
    ];
    return parts.filter(([from, to]) => from <= to);
  });
}

function printClass(set: CodePoints): string {
  if (set.length === 1 && set[0]![0] === set[0]![1]) return printUnit(set[0]![0], /[\w!"#%&',:;=@~ -]/);
  const ranges = set.map(([first, last]) => {
    const ends = [...new Set([first, last])].map((unit) => printUnit(unit, /[\w!"#$%&'()*+,.:;=?@|~ ]/));
    return ends.join(last - first > 1 ? "-" : "");
  });
  return ranges.join("") === "0-9" ? "\\d" : `[${ranges.join("")}]`;
}

function printUnit(unit: number, plain: RegExp): string {
  const character = String.fromCharCode(unit);
  if (plain.test(character)) return character;
  return /[$(-/?[-^{-}]/.test(character) ? `\\${character}` : `\\u${unit.toString(16).padStart(4, "0")}`;
}
