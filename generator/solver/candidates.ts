import type { Json } from "../load/json.js";
import type { Solver } from "./solver.js";
import type { Term } from "./term.js";

const TRIES = 12;
/** In characters. A value counts for 16 more, since it takes far more memory than its text. */
const MAX_SIZE = 1 << 25;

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
  let left = MAX_SIZE;
  const overflows = (part: Json): boolean => {
    left -= typeof part === "string" ? 16 + part.length : 16;
    return left < 0 || (typeof part === "object" && part !== null && Object.values(part).some(overflows));
  };
  return overflows(value);
}
