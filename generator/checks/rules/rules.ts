import { type Place, within } from "../../load/fault.js";
import { reachable } from "../../load/graph.js";
import type { Guard, Rule, Schema } from "../../load/schema.js";
import { around, inPlace, inside, subschemas } from "../../load/subschemas.js";
import { type Conjunction, selfOf } from "../conjunction.js";
import { pascal } from "../names.js";
import type { Issue, Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, demand } from "../steps.js";
import type { Scope } from "./checking.js";
import { compileExpression } from "./compile.js";
import { boundCost } from "./cost.js";
import type { Expression } from "./expression.js";
import { type Static, ofSchemas } from "./types.js";

export function scopeOfSelf(type: Static): Scope {
  return new Map([["self", { expression: { op: "self" }, type }]]);
}

/** `x-rules`. */
export function ruleSteps(planner: Planner, { parts }: Conjunction): Step[] {
  const steps = parts.flatMap((part) =>
    (part.rules ?? []).flatMap((rule, index) => {
      const place = within(part.place, "x-rules", index);
      const test = ruleTest(planner, rule, place, scopeOfSelf(ofSchemas([selfOf(part)])), () => isRecursive(part));
      return demand(test, ruleIssue("rule", { message: part.message, ...rule }), rule.path);
    }),
  );
  return steps.length === 0 ? [] : [{ op: "whenValid", steps }];
}

/** Whether a value that the schema applies to can hold another. */
function isRecursive(schema: Schema): boolean {
  const here = reachable(around(schema), inPlace);
  return reachable([...here].flatMap(inside), subschemas).has(schema);
}

/** A guard's `when` is part of its rule, so that an error there refuses too. */
export function ruleTest(
  planner: Planner,
  guard: Guard,
  place: Place,
  scope: Scope,
  isNested?: () => boolean,
): Condition {
  const compiled = (key: "rule" | "when"): Expression => {
    const user = key === "rule" ? "A rule" : "A condition";
    const source = { text: guard[key]!, place: within(place, key), name: `Rule${pascal(guard.id)}`, user };
    return compileExpression(planner, { ...source, sorts: ["boolean"] }, scope);
  };
  const expression: Expression =
    guard.when === undefined
      ? compiled("rule")
      : { op: "or", left: { op: "apply", fn: "not", args: [compiled("when")] }, right: compiled("rule") };
  return { op: "holds", expression: boundCost(expression, isNested) };
}

export function ruleIssue(kind: "rule" | "guard", { id, message }: Rule): Issue {
  return { keyword: `${kind}:${id}`, message: (message ?? `must satisfy the ${kind} ${id}`).toWellFormed() };
}
