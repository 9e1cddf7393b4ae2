import type { Schema } from "../../load/schema.js";
import { expand, groupsOf } from "../conjunction.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, member, not } from "../steps.js";
import { groupTagging } from "../tags.js";

/** A schema whose keywords count for an `unevaluated*` keyword when `applies` holds. */
export interface Evaluator {
  schema: Schema;
  applies: Condition;
}

/**
 * Which members and items count as evaluated follows from which subschemas apply, so no runtime tracks annotations: each
 * condition is asked once, into a flag that is added to `flags`, before the members or items are visited.
 */
export function evaluatorsOf(planner: Planner, owner: Schema, kind: "object" | "array", flags: Step[]): Evaluator[] {
  const found: Evaluator[] = [];
  const flagged = (test: Condition): Condition => {
    if (typeof test === "boolean") return test;
    const flag = `${kind === "object" ? "applies" : "holds"}${flags.length + 1}`;
    flags.push({ op: "let", flag, test });
    return { op: "flag", flag };
  };
  const visit = (root: Schema, applies: Condition): void => {
    if (applies === false) return;
    const under = (child: Schema | undefined, test: Condition): void =>
      child && visit(child, flagged(all([applies, test])));
    for (const schema of expand(root).parts) {
      found.push({ schema, applies });
      for (const group of groupsOf(schema)) {
        // The branch that a tag chooses must pass anyway, and its keys shouldn't be called unknown when it doesn't.
        const tagging = kind === "object" ? groupTagging(group) : undefined;
        if (tagging === undefined) for (const branch of group.branches) under(branch, planner.test(expand(branch)));
        else
          tagging.branches.forEach(({ roots }, index) =>
            under(roots[0], member(tagging.key, { op: "among", values: tagging.tags[index]! })),
          );
      }
      if (schema.if !== undefined) {
        const holds = flagged(planner.test(expand(schema.if)));
        for (const child of [schema.if, schema.ifTrue]) if (child !== undefined) visit(child, all([applies, holds]));
        if (schema.ifFalse !== undefined) visit(schema.ifFalse, all([applies, not(holds)]));
      }
      if (kind === "object") for (const [key, child] of schema.dependentSchemas ?? []) under(child, { op: "has", key });
    }
  };
  visit(owner, true);
  return found;
}
