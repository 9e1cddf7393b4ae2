import type { Json } from "../load/json.js";
import type { Solver } from "./solver/solver.js";
import type { Term } from "./solver/term.js";

const TRIES = 12;
const MAX_VALUES = 1 << 20;

/** Different values for a goal. The solver can't see into rules, so its first may be of no use. */
export function* candidatesFor(goal: Term, solver: Solver): Generator<Json> {
  const { and, not, exactly } = solver.terms;
  for (let tried = 0, rest = goal; tried < TRIES; tried++) {
    const answer = solver.find(rest);
    if (answer.kind !== "value" || isHuge(answer.value)) return;
    yield answer.value;
    rest = and([rest, not(exactly(answer.value))]);
  }
}

/** The solver shares the parts of a value, so one that is small in memory may be too large to write out. */
function isHuge(value: Json): boolean {
  const waiting = [value];
  for (const part of waiting) {
    if (waiting.length > MAX_VALUES) return true;
    if (typeof part === "object" && part !== null) for (const inner of Object.values(part)) waiting.push(inner);
  }
  return false;
}
