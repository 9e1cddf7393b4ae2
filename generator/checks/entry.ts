import type { Conjunction } from "./conjunction.js";
import { namesFor } from "./places.js";
import type { Check, Entry, Step } from "./plan.js";
import type { Planner } from "./planning.js";

/** One check that does all that `apply` does, for a whole document. */
export function documentCheck(planner: Planner, conjunction: Conjunction): Check {
  const steps: Step[] = planner.apply(conjunction, true);
  const [only] = steps;
  if (steps.length === 1 && only!.op === "call") return only!.check;
  const names = namesFor(planner.places, conjunction).map((name) => `${name}Document`);
  const key = `document ${conjunction.all.map(({ id }) => id).join()} ${conjunction.key}`;
  return planner.routine(
    key,
    () => planner.places.claim(names, 2, conjunction.roots),
    () => steps,
  );
}

export function plainEntry(planner: Planner, conjunction: Conjunction): Entry {
  const accept = documentCheck(planner, conjunction);
  return { accept, stages: [{ code: "validation_error", check: accept }] };
}
