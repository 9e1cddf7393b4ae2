import { components } from "../../load/graph.js";
import type { Scalar } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { includedBy, inPlace } from "../../load/subschemas.js";
import { type Conjunction, expand, groupsOf, synthesise } from "../conjunction.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, any, member, not } from "../steps.js";
import { groupTagging, ruledOut } from "../tags.js";

/** A schema whose keywords count for an `unevaluated*` keyword when `applies` holds. */
export interface Evaluator {
  schema: Schema;
  applies: Condition;
}

/**
 * Which members and items count as evaluated follows from which subschemas apply, so no runtime tracks annotations: each
 * condition is asked once, into a flag that is added to `flags`, before the members or items are visited.
 */
export function evaluatorsOf(
  planner: Planner,
  { chosen }: Conjunction,
  owner: Schema,
  kind: "object" | "array",
  flags: Step[],
): Evaluator[] {
  const found: Evaluator[] = [];
  const flagged = (test: Condition): Condition => {
    if (typeof test === "boolean" || test.op === "flag" || (test.op === "not" && test.test.op === "flag")) return test;
    const flag = `${kind === "object" ? "applies" : "holds"}${flags.length + 1}`;
    flags.push({ op: "let", flag, test });
    return { op: "flag", flag };
  };
  // A schema that several others lead to is visited once, after them all.
  const ways = new Map<Schema, Condition[]>([[owner, [true]]]);
  for (const schema of components([owner], inPlace).flat().reverse()) {
    const applies = flagged(any([...new Set(ways.get(schema))]));
    if (applies === false) continue;
    const under = (child: Schema | undefined, test: Condition): void =>
      void (child && ways.set(child, [...(ways.get(child) ?? []), all([applies, test])]));
    found.push({ schema, applies });
    for (const included of includedBy(schema)) under(included, true);
    for (const group of groupsOf(schema)) {
      // The branch that a tag chooses must pass anyway, and its keys shouldn't be called unknown when it doesn't.
      const tagging = kind === "object" ? groupTagging(group) : undefined;
      if (tagging === undefined) {
        const excluded = ruledOut(group, chosen);
        for (const branch of group.branches) under(branch, !excluded.includes(branch) && planner.test(expand(branch)));
        continue;
      }
      const hasTag = (values: Scalar[]): Condition => member(tagging.key, { op: "among", values });
      tagging.branches.forEach(({ roots }, index) => under(roots[0], hasTag(tagging.tags[index]!)));
      // Which keys an unknown member of an open union may have is not for an older reader to say.
      if (schema.open)
        found.push({
          schema: synthesise(schema, { additionalProperties: synthesise(schema, {}) }),
          applies: flagged(all([applies, { op: "has", key: tagging.key }, not(hasTag(tagging.tags.flat()))])),
        });
    }
    if (schema.if !== undefined) {
      const holds = flagged(planner.test(expand(schema.if)));
      for (const child of [schema.if, schema.ifTrue]) under(child, holds);
      under(schema.ifFalse, not(holds));
    }
    if (kind === "object") for (const [key, child] of schema.dependentSchemas ?? []) under(child, { op: "has", key });
  }
  return found;
}
