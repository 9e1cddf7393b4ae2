import { components } from "../../load/graph.js";
import type { Scalar } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { includedBy, inPlace } from "../../load/subschemas.js";
import { type Conjunction, expand, groupsOf, synthesise } from "../conjunction.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, any, flagged, member, not, when } from "../steps.js";
import { groupTagging, ruledOut } from "../tags.js";

/** A schema whose keywords count for an `unevaluated*` keyword when `applies` holds. */
interface Evaluator {
  schema: Schema;
  applies: Condition;
}

/** What the `unevaluatedProperties` or the `unevaluatedItems` of a conjunction need. */
export interface Unevaluated {
  /** To run before the members or items are visited. */
  flags: Step[];
  evaluators: Schema[];
  /** For one member or item, given the condition under which each schema evaluates it. */
  steps(isEvaluatedBy: (schema: Schema) => Condition): Step[];
}

export function unevaluatedIn(planner: Planner, conjunction: Conjunction, kind: "object" | "array"): Unevaluated {
  const keyword = kind === "object" ? "unevaluatedProperties" : "unevaluatedItems";
  const flags: Step[] = [];
  const closers = conjunction.parts
    .filter((part) => part[keyword] !== undefined)
    .map((owner) => ({ owner, evaluators: evaluatorsOf(planner, conjunction, owner, kind, flags) }));
  const steps: Unevaluated["steps"] = (isEvaluatedBy) =>
    closers.flatMap(({ owner, evaluators }) => {
      const evaluated = evaluators.map(({ schema, applies }) =>
        all([applies, (schema !== owner && schema[keyword] !== undefined) || isEvaluatedBy(schema)]),
      );
      return when(any(evaluated), [], planner.apply(expand(owner[keyword]!), false));
    });
  return { flags, evaluators: closers.flatMap(({ evaluators }) => evaluators.map(({ schema }) => schema)), steps };
}

/**
 * Which members and items count as evaluated follows from which subschemas apply, so no runtime tracks annotations: each
 * condition is asked once, into a flag that is added to `flags`.
 */
function evaluatorsOf(
  planner: Planner,
  { chosen }: Conjunction,
  owner: Schema,
  kind: "object" | "array",
  flags: Step[],
): Evaluator[] {
  const found: Evaluator[] = [];
  const once = (test: Condition): Condition => {
    if (typeof test === "boolean" || test.op === "flag" || (test.op === "not" && test.test.op === "flag")) return test;
    return flagged(flags, `${kind === "object" ? "applies" : "holds"}${flags.length + 1}`, test);
  };
  // A schema that several others lead to is visited once, after them all.
  const ways = new Map<Schema, Condition[]>([[owner, [true]]]);
  for (const schema of components([owner], inPlace).flat().reverse()) {
    const applies = once(any([...new Set(ways.get(schema))]));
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
          applies: once(all([applies, { op: "has", key: tagging.key }, not(hasTag(tagging.tags.flat()))])),
        });
    }
    if (schema.if !== undefined) {
      const holds = once(planner.test(expand(schema.if)));
      for (const child of [schema.if, schema.ifTrue]) under(child, holds);
      under(schema.ifFalse, not(holds));
    }
    if (kind === "object") for (const [key, child] of schema.dependentSchemas ?? []) under(child, { op: "has", key });
  }
  return found;
}
