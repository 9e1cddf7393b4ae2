import type { Json, Kind } from "../load/json.js";
import { assuming, NO_ASSUMPTIONS, waysOf, type Assumptions } from "./assumptions.js";
import { atomTruth, truthOf } from "./holds.js";
import { findList } from "./lists.js";
import { findNumber } from "./numbers.js";
import { findObject } from "./objects.js";
import { findString } from "./strings.js";
import type { Term } from "./term.js";
import { firstValue, found, NONE, UNKNOWN, type Answer, type Context, type Literal } from "./theory.js";

/** Choices may nest this deep within one value, which keeps the search inside the call stack. */
const MAX_CHOICES = 200;

/**
 * Finds a value of one kind, for a goal whose atoms all concern that kind. It takes a value that meets the literals, and
 * splits only on a disjunction that this value fails, so the many that hold by themselves cost no branches.
 */
export function search(goal: Term, kind: Kind, context: Context): Answer {
  const { terms, spend } = context;
  /** The disjunction that last had no way out. Trying it first on the way back skips the choices that didn't cause that. */
  let culprit: Term | undefined;
  let splits = 0;

  function nextChoice(open: Term[], answer: Answer): Term | undefined {
    if (culprit !== undefined && open.includes(culprit)) return culprit;
    if (answer.kind !== "value") return open[0];
    let doubtful: Term | undefined;
    for (const choice of open) {
      const truth = truthOf(choice, answer.value, spend);
      if (truth === false) return choice;
      if (truth === undefined) doubtful ??= choice;
    }
    return doubtful;
  }

  function explore(term: Term, earlier: Assumptions, depth: number): Answer {
    const branch = assuming(term, earlier, context);
    if (branch === undefined) return NONE;
    const answer = findOfKind(kind, branch.literals, context);
    const choice = answer.kind === "none" ? undefined : nextChoice(branch.open, answer);
    if (choice === undefined) return answer;
    if (depth === MAX_CHOICES) return UNKNOWN;

    const split = ++splits;
    const refuted: Term[] = [];
    const outcome = firstValue(waysOf(choice, branch, context) as Term[], (way) => {
      const result = explore(terms.and([way, ...refuted]), branch, depth + 1);
      if (result.kind === "none" && way.op !== "and") refuted.push(terms.not(way));
      return result;
    });
    if (outcome.kind === "none" && splits === split) culprit = choice;
    return outcome;
  }

  return explore(goal, NO_ASSUMPTIONS, 0);
}

function findOfKind(kind: Kind, literals: Literal[], context: Context): Answer {
  const amongThese = (candidates: Iterable<Json>): Answer =>
    firstValue(candidates, (value) => {
      context.spend(1);
      return literals.some(({ atom, holds }) => atomTruth(atom, value, context.spend) === !holds) ? NONE : found(value);
    });
  for (const { atom, holds } of literals) if (holds && atom.op === "among") return amongThese(atom.values.values());
  switch (kind) {
    case "null":
      return amongThese([null]);
    case "boolean":
      return amongThese([false, true]);
    case "number":
      return findNumber(literals, context);
    case "string":
      return findString(literals, context);
    case "array":
      return findList(literals, context);
    case "object":
      return findObject(literals, context);
  }
}
