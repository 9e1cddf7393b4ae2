import type { Check } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { checksUsedBy, contains } from "../../checks/walk.js";
import { reachable } from "../../load/graph.js";
import type { Model } from "../../model/model.js";

/**
 * The names of the checks that contests run on one value many times, and whose own work grows with that value. Each
 * contestant visits it, and the contest is held again to count keys further out, and to build.
 */
export function repeatedChecks({ types }: Model): Set<string> {
  const contestants = types.flatMap(({ definition }) =>
    definition.kind === "union" ? (definition.choice?.contest ?? []) : [],
  );
  const roots = contestants.flatMap(({ accepts, declares }) => [accepts, declares]);
  return new Set([...reachable(roots, checksUsedBy)].filter(visitsAll).map(({ name }) => name));
}

function visitsAll({ steps }: Check): boolean {
  return contains(forTape(steps), {
    step: (step) =>
      step.op === "tally" ||
      (step.op === "items" && step.rest.length > 0) ||
      (step.op === "members" && step.named.length === 0),
    test: ({ op }) => op === "holds" || op === "unique" || op === "count",
  });
}
