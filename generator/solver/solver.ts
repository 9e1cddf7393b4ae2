import { OverBudget, createBudget } from "../checks/budget.js";
import { KINDS, type Json, type Kind } from "../load/json.js";
import { remember } from "../load/maps.js";
import { truthOf, type Truth } from "./holds.js";
import type { Term, Terms } from "./term.js";
import { firstValue, NONE, UNKNOWN, type Answer, type Context } from "./theory.js";
import { createWideSearch } from "./wide.js";

/** The steps that one question may take. It counts work and not time, so every machine gives the same answer. */
const BUDGET = 3_000_000;
const BUDGET_PER_SCHEMA = 1000;
const MAX_DEPTH = 64;

export interface Solver {
  terms: Terms;
  find(goal: Term): Answer;
  holds(term: Term, value: Json): Truth;
}

interface Known {
  answer: Answer;
  /** A `none` may assume that unfinished goals have no value. This is the depth of the outermost, or else infinite. */
  restsOn: number;
}

/**
 * A goal that comes up again inside itself is taken to have no value there: values are finite, so a smallest value of
 * that goal has no part that is one too. What follows from that is kept only if the goal does turn out to have none.
 *
 * A solver that `isRough` proves no more than any other, but its values may miss a part of a wide goal. It is for asking
 * many questions about one large type.
 */
export function createSolver(terms: Terms, schemaCount: number, { isRough = false } = {}): Solver {
  const known = new Map<Term, Known>();
  const narrowings = new Map<Kind, Map<Term, Term>>();
  const provisional: Term[] = [];
  let [depth, restsOn] = [0, Infinity];
  let charge = createBudget(0);
  const spend = (steps: number): void => charge(steps);

  /** The term as it reads for values of one kind. */
  function narrow(term: Term, kind: Kind): Term {
    const narrowed = remember(narrowings, kind, () => new Map<Term, Term>());
    return remember(narrowed, term, () => {
      switch (term.op) {
        case "and":
        case "or": {
          const decisive = term.op === "and" ? terms.never : terms.always;
          const parts: Term[] = [];
          spend(term.terms.length);
          for (const part of term.terms) {
            parts.push(narrow(part, kind));
            if (parts.at(-1) === decisive) return decisive;
          }
          return terms[term.op](parts);
        }
        case "not":
          return terms.not(narrow(term.term, kind));
        case "later":
          return narrow(term.force(), kind);
        case "opaque":
          return term;
        default:
          return term.kind !== kind ? terms.never : term.op === "kind" ? terms.always : term;
      }
    });
  }

  function solve(goal: Term): Answer {
    spend(1);
    const earlier = known.get(goal);
    if (earlier !== undefined) {
      restsOn = Math.min(restsOn, earlier.restsOn);
      return earlier.answer;
    }
    if (depth === MAX_DEPTH) return UNKNOWN;

    const [outer, mark] = [restsOn, provisional.length];
    known.set(goal, { answer: NONE, restsOn: depth++ });
    provisional.push(goal);
    restsOn = Infinity;
    const answer = firstValue(KINDS, (kind) => {
      const narrowed = narrow(goal, kind);
      return narrowed === terms.never ? NONE : search(narrowed, kind);
    });
    depth--;

    if (answer.kind !== "none" || restsOn >= depth) restsOn = Infinity;
    for (const term of restsOn === Infinity ? provisional.splice(mark) : provisional.slice(mark)) {
      if (answer.kind === "none" || term === goal) known.set(term, { answer, restsOn });
      else known.delete(term);
    }
    restsOn = Math.min(outer, restsOn);
    return answer;
  }

  const context: Context = { terms, solve, spend };
  const search = createWideSearch(context, isRough);

  function withinBudget<Result>(work: () => Result, otherwise: Result): Result {
    [charge, depth, restsOn] = [createBudget(BUDGET + BUDGET_PER_SCHEMA * schemaCount), 0, Infinity];
    try {
      return work();
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      for (const term of provisional.splice(0)) known.delete(term);
      return otherwise;
    }
  }

  return {
    terms,
    find(goal) {
      const answer = withinBudget(() => solve(goal), UNKNOWN);
      known.set(goal, { answer, restsOn: Infinity });
      return answer;
    },
    holds: (term, value) => withinBudget(() => truthOf(term, value, spend), undefined),
  };
}
