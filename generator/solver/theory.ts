import type { Json } from "../load/json.js";
import type { Atom, Term, Terms } from "./term.js";

/** `none` is proved. A `value` meets all but the opaque parts of the question, so it has still to be confirmed. */
export type Answer = { kind: "none" } | { kind: "unknown" } | { kind: "value"; value: Json };

export const NONE: Answer = { kind: "none" };
export const UNKNOWN: Answer = { kind: "unknown" };

export function found(value: Json): Answer {
  return { kind: "value", value };
}

/** An atom that must be true, or must be false. */
export interface Literal {
  atom: Atom;
  holds: boolean;
}

/** What the reasoning about one kind of value may ask of the search. */
export interface Context {
  terms: Terms;
  /** Finds a part of the value: an item, a key or a member. */
  solve(goal: Term): Answer;
  spend: Spend;
}

/** Throws when the budget is used up. */
export type Spend = (steps: number) => void;

/** Finds a value of one kind that meets all the literals. */
export type Theory = (literals: Literal[], context: Context) => Answer;

/** The first value among the answers; failing that, `none` only if they all are. */
export function firstValue<Option>(options: Iterable<Option>, attempt: (option: Option) => Answer): Answer {
  let outcome = NONE;
  for (const option of options) {
    const answer = attempt(option);
    if (answer.kind === "value") return answer;
    if (answer.kind === "unknown") outcome = UNKNOWN;
  }
  return outcome;
}

/** The least and the greatest size that the literals allow. */
export function sizeRange(literals: Literal[]): { min: number; max: number } {
  let [min, max] = [0, Infinity];
  for (const { atom, holds } of literals) {
    if (atom.op !== "size") continue;
    if (holds) min = Math.max(min, atom.least);
    else max = Math.min(max, atom.least - 1);
  }
  return { min, max };
}

/** The canonical texts of the scalars that the literals rule out. */
export function excludedValues(literals: Literal[]): Map<string, Json> {
  return new Map(literals.flatMap(({ atom, holds }) => (atom.op === "among" && !holds ? [...atom.values] : [])));
}
