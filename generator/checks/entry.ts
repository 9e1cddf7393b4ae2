import type { Conjunction } from "./conjunction.js";
import type { Check, Entry, Step } from "./plan.js";
import type { Planner } from "./planning.js";
import { call, fail, isKind, soleCallOf, when } from "./steps.js";

/** One check that does all that `apply` does, for a whole document. */
function documentCheck(planner: Planner, conjunction: Conjunction): Check {
  const steps = planner.apply(conjunction, true);
  const asDocument = (name: string): string => `${name}Document`;
  return (
    soleCallOf(steps) ?? planner.variation(`document ${keyOf(conjunction)}`, conjunction, asDocument, 2, () => steps)
  );
}

function keyOf({ all, key }: Conjunction): string {
  return `${all.map(({ id }) => id).join()} ${key}`;
}

export function plainEntry(planner: Planner, conjunction: Conjunction): Entry {
  return entryOf(documentCheck(planner, conjunction));
}

/** For the values of a conjunction other than `null`. */
export function nonNullEntry(planner: Planner, conjunction: Conjunction): Entry {
  const check = documentCheck(planner, conjunction);
  const steps = (): Step[] => when(isKind("null"), fail({ keyword: "type", message: "must not be null" }), call(check));
  return entryOf(
    planner.variation(`not null ${keyOf(conjunction)}`, conjunction, (name) => `${name}NotNull`, 2, steps),
  );
}

/** A check that something outside the plan calls, and so keeps its own name and its own steps. */
export function gate(planner: Planner, name: string, steps: () => Step[]): Check {
  return planner.named(name, 1, steps, { inline: false, shareable: false });
}

function entryOf(accept: Check): Entry {
  return { accept, stages: [{ code: "validation_error", check: accept }] };
}

export function checksOfEntry({ meter, round, digits, accept, stages }: Entry): Check[] {
  return [accept, meter, round, digits, ...stages.map(({ check }) => check)].filter((check) => check !== undefined);
}
