import type { Limits, Weight } from "../../checks/limits.js";
import type { Check, Entry, Stage } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { checksUsedBy } from "../../checks/walk.js";
import { breakersOf, cycles } from "../../load/graph.js";
import { groupBy } from "../../load/maps.js";
import { hasUsualStages } from "../queries.js";
import type { Helpers } from "./scope.js";
import { indented, stringList, type Fields } from "./syntax.js";
import { tableOf } from "./tables.js";

/** One check, as `checks.hbs` places it. */
export interface CheckView {
  name: string;
  table: string;
  /** The check as it is declared, if it has to be linked to its table when the program runs. */
  unlinked?: string;
}

export function printChecks(checks: Check[], helpers: Helpers): CheckView[] {
  const breaks = cycleBreakers(checks);
  let memos = 0;
  return checks.map(({ name, steps, memoised, rare }) => ({
    name,
    table: indented(tableOf(forTape(steps), { value: "n", helpers, owner: name, rare })),
    unlinked: memoised ? `check{memo: ${++memos}}` : breaks.has(name) ? "check{}" : undefined,
  }));
}

/** Go refuses variables that refer to each other. No cycle is left without these checks and the memoised ones. */
function cycleBreakers(checks: Check[]): Set<string> {
  const uses = new Map(
    checks.map((check) => [check.name, check.memoised ? [] : checksUsedBy(check).map(({ name }) => name)]),
  );
  const usedBy = (name: string): string[] => uses.get(name)!;
  return new Set(cycles(uses.keys(), usedBy).flatMap((cycle) => breakersOf(cycle, usedBy)));
}

export function checkPointer(check: Check): string {
  return `&check${check.name}`;
}

/** The fields of a form that say how a document is judged. */
export function entryFields(entry: Entry): Fields {
  const { accept, meter, round, digits, weight, stages } = entry;
  return {
    accept: checkPointer(accept),
    meter: meter && checkPointer(meter),
    round: round && checkPointer(round),
    digits: digits && checkPointer(digits),
    weight: weight && `&${weightLiteral(weight)}`,
    stages: !hasUsualStages(entry) && stagesLiteral(stages),
  };
}

export function stagesLiteral(stages: Stage[]): string {
  return `[]stage{${stages.map(({ code, check }) => `{"${code}", ${checkPointer(check)}}`).join(", ")}}`;
}

function weightLiteral({ bytes, levels, objectsOnly, table }: Weight): string {
  return `weight{${bytes}, ${levels}, ${objectsOnly}, ${table}}`;
}

/** One row for all the keys of one weight. */
export function keyWeightRows(weights: Limits["weights"]): string[] {
  const alike = groupBy(weights.keys(), (key) => weightLiteral(weights.get(key)!));
  return [...alike].map(([weight, keys]) => `{${weight}, ${stringList(keys)}},`);
}
