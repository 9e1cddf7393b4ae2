import { type Place, faultAt, within } from "../../load/fault.js";
import { reachable } from "../../load/graph.js";
import { KINDS } from "../../load/json.js";
import { type Change, type Rule, type Schema, inPlace, subschemas } from "../../load/schema.js";
import { didYouMean } from "../../load/suggest.js";
import { type Conjunction, selfOf } from "../conjunction.js";
import { pascal } from "../names.js";
import type { Issue, Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, demand, fail, when } from "../steps.js";
import type { Scope } from "./checking.js";
import { compileExpression } from "./compile.js";
import { boundCost } from "./cost.js";
import { type Static, keysOf, memberType, ofSchemas } from "./types.js";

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
  return reachable(selfOf(schema).roots.flatMap(descendantsOf), subschemas).has(schema);
}

/** The subschemas for the members and items of a value. */
function descendantsOf(schema: Schema): Schema[] {
  const here = reachable([schema], inPlace);
  return [...here].flatMap((each) => subschemas(each).filter((child) => !inPlace(each).includes(child)));
}

export function ruleTest(
  planner: Planner,
  { id, rule }: Rule,
  place: Place,
  scope: Scope,
  isNested?: () => boolean,
): Condition {
  const source = {
    text: rule,
    place: within(place, "rule"),
    name: `Rule${pascal(id)}`,
    user: "A rule",
    sorts: ["boolean"] as const,
  };
  return { op: "holds", expression: boundCost(compileExpression(planner, source, scope), isNested) };
}

export function ruleIssue(kind: "rule" | "guard", { id, message }: Rule): Issue {
  return { keyword: `${kind}:${id}`, message: (message ?? `must satisfy the ${kind} ${id}`).toWellFormed() };
}

/** The edits of an effect or of a migration step, on the current value, an object. */
export function changeSteps(planner: Planner, change: Change, place: Place, scope: Scope, keyword: string): Step[] {
  const self = scope.get("self")!.type;
  const fieldType = (key: string, at: Place): Static | undefined => {
    const type = memberType(self, key);
    if (type !== undefined) return type;
    planner.faults.push(
      faultAt(
        at,
        `The schema declares no field ${JSON.stringify(key)}.`,
        didYouMean(key, keysOf(self), "Declare it under properties."),
      ),
    );
    return undefined;
  };
  const removals = (change.remove ?? []).map((key, index): Step => {
    fieldType(key, within(place, "remove", index));
    return { op: "drop", key };
  });
  const settings = Object.entries(change.set ?? {}).map(([key, text]): Step => {
    const at = within(place, "set", key);
    const sorts = fieldType(key, { ...at, key: true })?.sorts ?? KINDS;
    const value = compileExpression(
      planner,
      { text, place: at, name: "Change", user: `The field ${JSON.stringify(key)}`, sorts },
      scope,
    );
    return {
      op: "put",
      key,
      value: boundCost(value),
      otherwise: { keyword, message: `can't be set, since ${text.toWellFormed()} has no value` },
    };
  });
  const edits = [...removals, ...settings];
  if (change.when === undefined) return edits;

  // A condition that can't be evaluated is neither true nor false, and nothing is guessed.
  const source = {
    text: change.when,
    place: within(place, "when"),
    name: "Change",
    user: "A condition",
    sorts: ["boolean"] as const,
  };
  const expression = boundCost(compileExpression(planner, source, scope));
  const isFalse: Condition = { op: "holds", expression: { op: "apply", fn: "not", args: [expression] } };
  const undecided = fail({ keyword, message: `can't be changed, since ${change.when.toWellFormed()} has no value` });
  return when({ op: "holds", expression }, edits, when(isFalse, [], undecided));
}
