import { breakersOf, cycles } from "../load/graph.js";
import type { Check, Step } from "./plan.js";
import { mapBodies } from "./steps.js";
import { bodiesOf, checksUsedBy, walkTest } from "./walk.js";

/**
 * Recursion that hands one value to several checks of its own cycle doubles its work at each level. Remembering the
 * results of one check on each such cycle keeps it linear. So it does for the checks that are `repeated` at each level.
 */
export function markMemoised(checks: Check[], repeated: ReadonlySet<Check>): void {
  for (const cycle of cycles(checks, checksUsedBy)) {
    const inCycle = new Set(cycle);
    if (!cycle.some((check) => repeated.has(check) || visits(check.steps, inCycle) > 1)) continue;
    for (const check of breakersOf(cycle, checksUsedBy)) check.memoised = true;
  }
}

/** The checks that are on a cycle through lists alone, which hands one value to several of them. */
export function forkingThroughLists(checks: Iterable<Check>): Set<Check> {
  const outsideObjects = (steps: Step[]): Step[] =>
    steps.flatMap((step) => (step.op === "members" ? [] : mapBodies(step, outsideObjects)));
  const used = (check: Check): Check[] => checksUsedBy({ ...check, steps: outsideObjects(check.steps) });
  const forks = (cycle: Check[]): boolean => {
    const inCycle = new Set(cycle);
    return cycle.some((check) => visits(outsideObjects(check.steps), inCycle) > 1);
  };
  // Most contracts have no cycle, and this spares them the copies.
  const recursive = cycles(checks, checksUsedBy).flat();
  return new Set(cycles(recursive, used).filter(forks).flat());
}

/** The most checks of `cycle` that the steps can run on any one part of the value. */
function visits(steps: Step[], cycle: Set<Check>): number {
  let total = 0;
  for (const step of steps) {
    if ((step.op === "call" || step.op === "explain") && cycle.has(step.check)) total++;
    if (step.op === "contest") total += step.options.filter(({ declares }) => cycle.has(declares)).length;
    if ("test" in step) walkTest(step.test, { check: (check) => void (total += Number(cycle.has(check))) });
    total += bodiesOf(step).reduce((most, body) => Math.max(most, visits(body, cycle)), 0);
  }
  return total;
}
