import { remember } from "../../load/maps.js";
import type { Alphabet } from "./alphabet.js";
import { createBudget } from "../budget.js";
import { ANY } from "./code-points.js";
import type { Regex } from "./regex.js";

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

/** The regex has no references, and no lookbehind that looks ahead. */
export function graphOf(pattern: Regex, alphabet: Alphabet): Graph {
  const spend = createBudget(MAX_NODES);
  const match: Node = { id: 0, op: "match" };
  const atEnd: Node = { id: 1, op: "atEnd" };
  let count = 2;
  const behind: Node[] = [];
  const behindIndexes = new Map<Regex, number>();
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

  function loop(regex: Regex, next: Node): Node {
    const node: Node = { id: count++, op: "fork", ways: [next] };
    node.ways.push(build(regex, node));
    return node;
  }

  function build(regex: Regex, next: Node): Node {
    spend(1);
    switch (regex.op) {
      case "set":
        return letter(alphabet.lettersOf.get(regex.set)!, next);
      case "sequence":
        return regex.regexes.reduceRight((rest, part) => build(part, rest), next);
      case "choice":
        return fork(regex.regexes.map((part) => build(part, next)));
      case "repeat": {
        let node = next;
        if (regex.max === Infinity) node = loop(regex.regex, next);
        else for (let done = regex.min; done < regex.max; done++) node = fork([next, build(regex.regex, node)]);
        for (let done = 0; done < regex.min; done++) node = build(regex.regex, node);
        return node;
      }
      case "start":
        return { id: count++, op: "start", next };
      case "end":
        return next === match ? atEnd : { id: count++, op: "ahead", body: atEnd, negate: false, next };
      case "ahead": {
        const body = build(regex.regex, match);
        return { id: count++, op: "ahead", body, negate: regex.negate, next };
      }
      case "behind": {
        const index = remember(behindIndexes, regex.regex, () => behind.push(anywhere(build(regex.regex, atEnd))) - 1);
        return { id: count++, op: "behind", index, negate: regex.negate, next };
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
