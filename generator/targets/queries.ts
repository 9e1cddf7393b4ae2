// What the language targets all ask of a plan or a model, whatever their syntax.

import type { Check, Entry, Relation, Test } from "../checks/plan.js";
import type { Field, NamedType, Shape } from "../model/model.js";
import { layersIn, typesHolding } from "../model/references.js";

const OPPOSITES: Record<Relation, Relation> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

/** The relation that holds when the comparison's answer is `wanted`. */
export function relationFor(relation: Relation, wanted: boolean): Relation {
  return wanted ? relation : OPPOSITES[relation];
}

/** Whether the test can be asked of a missing member, as a value of no kind, and then gives `false`. */
export function failsWhenAbsent(test: Test): boolean {
  if (test.op === "all") return failsWhenAbsent(test.tests[0]!);
  if (test.op === "any") return test.tests.every(failsWhenAbsent);
  return test.op === "kind" || test.op === "integer" || test.op === "among";
}

/** Whether the check has to note the number of failures as it starts, for its `whenValid`. */
export function countsFailures({ steps }: Check): boolean {
  return steps.at(-1)?.op === "whenValid";
}

/** Whether `accept` alone explains a refusal, which is what a runtime assumes of an entry that lists no stages. */
export function hasUsualStages({ accept, stages }: Entry): boolean {
  return stages.length === 1 && stages[0]!.code === "validation_error" && stages[0]!.check.name === accept.name;
}

/** By the UTF-16 code units of their keys, as canonical JSON has them. */
export function inCanonicalOrder(fields: Field[]): Field[] {
  return fields.toSorted((a, b) => (a.key < b.key ? -1 : 1));
}

/** A table as pairs of a count and a repeated value, which a runtime expands. */
export function runLengths(values: number[]): number[] {
  const pairs: number[] = [];
  for (const value of values) {
    if (pairs.at(-1) === value) pairs[pairs.length - 2]!++;
    else pairs.push(1, value);
  }
  return pairs;
}

/** Whether a type of the user's stands in for it. */
export function isMapped(layer: Shape): boolean {
  return layer.mapped !== undefined;
}

/** The types that can hold one of the user's, at any depth. */
export function typesWithMappings(types: NamedType[]): Set<NamedType> {
  return typesHolding(types, (type) => layersIn(type).some(isMapped));
}

/** The contract's type would have masked itself when printed. The user's, which replaces it here, may not. */
export function replacesSensitive(layer: Shape): boolean {
  return isMapped(layer) && layer.kind === "ref" && layer.type.holdsSensitive;
}
