import type { Json } from "../load/json.js";
import { onlyValue } from "./clues.js";
import { atLeast, truthOf, type Truth } from "./holds.js";
import type { Term } from "./term.js";
import type { Context, Literal } from "./theory.js";

/** What is assumed on one branch of the search. */
export interface Assumptions {
  terms: Set<Term>;
  literals: Literal[];
  /** The disjunctions that the assumptions don't settle yet. */
  open: Term[];
  /** The only value that a member can have. Knowing a tag settles the other branches of a union without trying them. */
  tags: Map<string, Json>;
}

export const NO_ASSUMPTIONS: Assumptions = { terms: new Set(), literals: [], open: [], tags: new Map() };

/** The assumptions with one more term, and all that follows from it; nothing if they then contradict each other. */
export function assuming(term: Term, earlier: Assumptions, context: Context): Assumptions | undefined {
  context.spend(1 + (earlier.terms.size >> 3));
  const assumed: Assumptions = {
    terms: new Set(earlier.terms),
    literals: [...earlier.literals],
    open: [...earlier.open],
    tags: new Map(earlier.tags),
  };

  function add(part: Term): boolean {
    if (assumed.terms.has(part)) return true;
    if (assumed.terms.has(context.terms.not(part))) return false;
    assumed.terms.add(part);
    if (part.op === "and") return part.terms.every(add);
    const atom = part.op === "not" ? part.term : part;
    if (part.op === "or") assumed.open.push(part);
    else assumed.literals.push({ atom, holds: atom === part } as Literal);
    if (atom.op === "member") {
      const tag = onlyValue(atom === part ? atom.term : context.terms.not(atom.term));
      if (tag !== undefined) assumed.tags.set(atom.key, tag);
    }
    return true;
  }

  if (!add(term)) return undefined;
  for (let before = -1; before !== assumed.terms.size;) {
    before = assumed.terms.size;
    for (const choice of assumed.open.splice(0)) {
      const ways = waysOf(choice, assumed, context);
      if (ways === "settled") continue;
      if (ways.length > 1) assumed.open.push(choice);
      else if (ways.length === 0 || !add(ways[0]!)) return undefined;
    }
  }
  return assumed;
}

/** The alternatives of a disjunction that are still possible, unless one of them already holds. */
export function waysOf(choice: Term, assumed: Assumptions, context: Context): Term[] | "settled" {
  const ways: Term[] = [];
  for (const way of choice.op === "or" ? choice.terms : []) {
    const truth = truthUnder(way, assumed, context);
    if (truth === true) return "settled";
    if (truth === undefined) ways.push(way);
  }
  return ways;
}

function truthUnder(term: Term, assumed: Assumptions, context: Context): Truth {
  context.spend(1);
  if (assumed.terms.has(term)) return true;
  if (assumed.terms.has(context.terms.not(term))) return false;
  if (term.op === "and" || term.op === "or") {
    return atLeast(term.op === "or" ? 1 : term.terms.length, term.terms, (part) => truthUnder(part, assumed, context));
  }
  const atom = term.op === "not" ? term.term : term;
  if (atom.op !== "member" || !assumed.tags.has(atom.key)) return undefined;
  const truth = truthOf(atom.term, assumed.tags.get(atom.key)!, context.spend);
  if (truth === undefined || (truth && !assumed.terms.has(context.terms.has(atom.key)))) return undefined;
  return truth === (atom === term);
}
