import { remember } from "../../load/maps.js";
import { createBudget } from "../budget.js";
import { AT_END, createFormulas, FALSE, type Formula, TRUE } from "./formula.js";
import type { Graph, Node } from "./graph.js";

/** A complete deterministic automaton that starts in state 0. The state after a letter is `next[state * width + letter]`. */
export interface Table {
  width: number;
  next: number[];
  accepting: boolean[];
}

/** What a pattern can see of the text already read: "^" at the start, else "-"; then "1" or "0" for each lookbehind. */
type Past = string;

const STEPS_PER_STATE = 150;
const MAX_NESTED_LOOKAHEADS = 200;

/**
 * A state is what the rest of the text must satisfy, so a lookahead is only a conjunction, and reading a letter takes
 * the formula's derivative. Each lookbehind runs alongside, as one more formula of the state.
 */
export function determinise(graph: Graph, width: number, maxStates: number): Table {
  const spend = createBudget(maxStates * STEPS_PER_STATE);
  const spendState = createBudget(maxStates);
  const formulas = createFormulas(spend);
  const entered = new Map<Past, Map<Node, Formula>>();

  function enter(node: Node, past: Past): Formula {
    return remember(
      remember(entered, past, () => new Map<Node, Formula>()),
      node,
      () => follow(node, past, []),
    );
  }

  /** Goes as far as it can without reading. `open` has the lookaheads on the way here: to meet one again adds nothing. */
  function follow(from: Node, past: Past, open: Node[]): Formula {
    if (open.length > MAX_NESTED_LOOKAHEADS) spend(Infinity);
    const ways: Formula[] = [];
    const reached = new Set([from]);
    for (const node of reached) {
      spend(1);
      switch (node.op) {
        case "match":
          return TRUE;
        case "atEnd":
          ways.push(AT_END);
          break;
        case "letter":
          ways.push(formulas.letter(node));
          break;
        case "fork":
          for (const way of node.ways) reached.add(way);
          break;
        case "start":
          if (past[0] === "^") reached.add(node.next);
          break;
        case "behind":
          if ((past[node.index + 1] === "1") !== node.negate) reached.add(node.next);
          break;
        case "ahead": {
          if (open.includes(node)) break;
          const body = enter(node.body, past);
          const rest = follow(node.next, past, [...open, node]);
          ways.push(formulas.join("all", [node.negate ? formulas.not(body) : body, rest]));
        }
      }
    }
    return formulas.join("any", ways);
  }

  function derive(formula: Formula, letter: number, past: Past): Formula {
    switch (formula.op) {
      case "true":
        return TRUE;
      case "false":
      case "atEnd":
        return FALSE;
      case "letter":
        return formula.letters.includes(letter) ? enter(formula.next, past) : FALSE;
      case "not":
        return formulas.not(derive(formula.part, letter, past));
      case "all":
      case "any": {
        const parts: Formula[] = [];
        for (const part of formula.parts) {
          const derived = derive(part, letter, past);
          if (derived !== FALSE) parts.push(derived);
          else if (formula.op === "all") return FALSE;
        }
        spend(formula.parts.length / 8);
        return parts.length === 0 ? FALSE : formulas.join(formula.op, parts);
      }
    }
  }

  // A state lists the lookbehinds' formulas, then the pattern's own.
  const states: Formula[][] = [];
  const numbers = new Map<number | string, number>();
  const last = graph.behind.length;

  function stateOf<Source>(sources: Source[], start: Past, read: (source: Source, past: Past) => Formula): number {
    let past = start;
    const state = sources.map((source, index) => {
      const formula = read(source, past);
      if (index < last) past += formula.holdsAtEnd ? "1" : "0";
      return formula;
    });
    const own = state[last]!;
    const key = last === 0 || own === TRUE || own === FALSE ? own.id : state.map(({ id }) => id).join();
    return remember(numbers, key, () => {
      spendState(1);
      return states.push(state) - 1;
    });
  }

  stateOf([...graph.behind, graph.search], "^", enter);
  const next: number[] = [];
  for (const state of states) {
    for (let letter = 0; letter < width; letter++)
      next.push(stateOf(state, "-", (formula, past) => derive(formula, letter, past)));
  }
  return { width, next, accepting: states.map((state) => state[last]!.holdsAtEnd) };
}
