import { remember } from "../../load/memo.js";
import type { Alphabet } from "./alphabet.js";
import { createBudget } from "./budget.js";
import { ANY } from "./code-points.js";
import type { Term } from "./term.js";

/** A point in a pattern, with all that has still to match after it. */
export type Node = { id: number } & (
  | { op: "match" | "atEnd" }
  | { op: "letter"; letters: number[]; next: Node }
  | { op: "fork"; ways: Node[] }
  | { op: "start"; next: Node }
  | { op: "ahead"; body: Node; negate: boolean; next: Node }
  /** `index` is that of its body among the graph's `behind`. */
  | { op: "behind"; index: number; negate: boolean; next: Node }
);

export interface Graph {
  /** Matches the texts in which the pattern is found. */
  search: Node;
  /** For each lookbehind, inner ones first: matches the texts that end with its body. */
  behind: Node[];
}

const MAX_NODES = 50_000;

/** The term has no references, and no lookbehind that looks ahead. */
export function graphOf(pattern: Term, alphabet: Alphabet): Graph {
  const spend = createBudget(MAX_NODES);
  const match: Node = { id: 0, op: "match" };
  const atEnd: Node = { id: 1, op: "atEnd" };
  let count = 2;
  const behind: Node[] = [];
  const behindIndexes = new Map<Term, number>();
  // Branches that end alike share their nodes, which keeps the automaton small before it is minimised.
  const letterNodes = new Map<number[], Map<Node, Node>>();
  const forks = new Map<string, Node>();

  function letter(letters: number[], next: Node): Node {
    const nodes = remember(letterNodes, letters, () => new Map<Node, Node>());
    return remember(nodes, next, () => ({ id: count++, op: "letter", letters, next }));
  }

  function fork(ways: Node[]): Node {
    return remember(forks, ways.map(({ id }) => id).join(), () => ({ id: count++, op: "fork", ways }));
  }

  function loop(term: Term, next: Node): Node {
    const node: Node = { id: count++, op: "fork", ways: [next] };
    node.ways.push(build(term, node));
    return node;
  }

  function build(term: Term, next: Node): Node {
    spend(1);
    switch (term.op) {
      case "set":
        return letter(alphabet.lettersOf.get(term.set)!, next);
      case "sequence":
        return term.terms.reduceRight((rest, part) => build(part, rest), next);
      case "choice":
        return fork(term.terms.map((part) => build(part, next)));
      case "repeat": {
        let node = next;
        if (term.max === Infinity) node = loop(term.term, next);
        else for (let done = term.min; done < term.max; done++) node = fork([next, build(term.term, node)]);
        for (let done = 0; done < term.min; done++) node = build(term.term, node);
        return node;
      }
      case "start":
        return { id: count++, op: "start", next };
      case "end":
        return next === match ? atEnd : { id: count++, op: "ahead", body: atEnd, negate: false, next };
      case "ahead": {
        const body = build(term.term, match);
        return { id: count++, op: "ahead", body, negate: term.negate, next };
      }
      case "behind": {
        const index = remember(behindIndexes, term.term, () => behind.push(anywhere(build(term.term, atEnd))) - 1);
        return { id: count++, op: "behind", index, negate: term.negate, next };
      }
      case "capture":
      case "reference":
        throw new Error("A pattern with references is not regular");
    }
  }

  function anywhere(node: Node): Node {
    return isAnchored(node) ? node : loop({ op: "set", set: ANY }, node);
  }

  return { search: anywhere(build(pattern, match)), behind };
}

function isAnchored(node: Node): boolean {
  return node.op === "start" || (node.op === "fork" && node.ways.every((way) => way.op === "start"));
}
