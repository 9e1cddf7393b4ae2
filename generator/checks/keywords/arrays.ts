import type { Schema } from "../../load/schema.js";
import { type Conjunction, expand } from "../conjunction.js";
import { itemOf, prefixLength } from "../inference.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { demand, items, withoutUnusedFlags } from "../steps.js";
import { unevaluatedIn } from "./evaluated.js";
import { counted, issueOf } from "./issues.js";
import { sizeSteps } from "./sizes.js";

export function arraySteps(planner: Planner, conjunction: Conjunction, whole: boolean): Step[] {
  const unevaluated = unevaluatedIn(planner, conjunction, "array");
  const length = Math.max(prefixLength(conjunction), prefixLength({ parts: unevaluated.evaluators }));
  const itemSteps = (index: number): Step[] => [
    ...planner.apply(itemOf(conjunction, index), whole),
    ...unevaluated.steps(({ items: rest, prefixItems, contains, draft }) => {
      if ((rest ?? prefixItems?.[index]) !== undefined) return true;
      return contains !== undefined && draft === "draft2020-12" && planner.test(expand(contains));
    }),
  ];

  return withoutUnusedFlags([
    ...unevaluated.flags,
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
