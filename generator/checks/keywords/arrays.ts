import type { Schema } from "../../load/schema.js";
import { type Conjunction, expand } from "../conjunction.js";
import { itemOf, prefixLength } from "../inference.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { all, any, demand, items, when, withoutUnusedFlags } from "../steps.js";
import { evaluatorsOf } from "./evaluated.js";
import { counted, issueOf } from "./issues.js";
import { sizeSteps } from "./sizes.js";

export function arraySteps(planner: Planner, conjunction: Conjunction, whole: boolean): Step[] {
  const flags: Step[] = [];
  const closers = conjunction.parts
    .filter((part) => part.unevaluatedItems !== undefined)
    .map((owner) => ({ owner, evaluators: evaluatorsOf(planner, conjunction, owner, "array", flags) }));
  const evaluatedLengths = closers.flatMap(({ evaluators }) =>
    evaluators.map(({ schema }) => schema.prefixItems?.length ?? 0),
  );
  const length = Math.max(prefixLength(conjunction), ...evaluatedLengths);

  const itemSteps = (index: number): Step[] => [
    ...planner.apply(itemOf(conjunction, index), whole),
    ...closers.flatMap(({ owner, evaluators }) => {
      const evaluated = evaluators.map(({ schema, applies }) => {
        const reaches =
          schema.items ?? schema.prefixItems?.[index] ?? (schema === owner ? undefined : schema.unevaluatedItems);
        const matches =
          schema.contains !== undefined && schema.draft === "draft2020-12" && planner.test(expand(schema.contains));
        return all([applies, reaches !== undefined || matches]);
      });
      return when(any(evaluated), [], planner.apply(expand(owner.unevaluatedItems!), false));
    }),
  ];

  return withoutUnusedFlags([
    ...flags,
    ...items(
      Array.from({ length }, (_, index) => itemSteps(index)),
      itemSteps(length),
    ),
    ...conjunction.parts.flatMap((part) => [
      ...sizeSteps(part, "items"),
      ...containsSteps(planner, part),
      ...demand(!part.uniqueItems || { op: "unique" }, issueOf(part, "uniqueItems", "must not have equal items")),
    ]),
  ]);
}

function containsSteps(planner: Planner, part: Schema): Step[] {
  if (part.contains === undefined) return [];
  const { minContains, maxContains } = part;
  const check = planner.check(expand(part.contains), false);
  const min = minContains ?? 1;
  const bound = (keyword: string, words: string, limit: number, range: { min: number; max: number }): Step[] =>
    demand(
      { op: "count", check, ...range },
      issueOf(part, keyword, `must have ${words} ${counted(limit, "matching item")}`),
    );
  return [
    ...(min === 0
      ? []
      : bound(minContains === undefined ? "contains" : "minContains", "at least", min, { min, max: Infinity })),
    ...(maxContains === undefined ? [] : bound("maxContains", "at most", maxContains, { min: 0, max: maxContains })),
  ];
}
