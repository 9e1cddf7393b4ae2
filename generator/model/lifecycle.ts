import { type Conjunction, expand, selfOf } from "../checks/conjunction.js";
import { gate } from "../checks/entry.js";
import { memberOf, requiredOf, typesOf } from "../checks/inference.js";
import { either } from "../checks/keywords/issues.js";
import type { Step } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import type { Scope, Typed } from "../checks/rules/checking.js";
import type { Expression } from "../checks/rules/expression.js";
import { changeSteps, fieldsOf, setField } from "../checks/rules/changes.js";
import { ruleIssue, ruleTest, scopeOfSelf } from "../checks/rules/rules.js";
import { keysOf, ofSchemas } from "../checks/rules/types.js";
import { type Condition, all, any, fail, firstOf, isKind, member, not, when } from "../checks/steps.js";
import { tagValuesOf } from "../checks/tags.js";
import { type Place, faultAt, within, keyAt } from "../load/fault.js";
import { canonical, pointerOf } from "../load/json.js";
import { type Lifecycle, type Schema, covers, edgesOf } from "../load/schema.js";
import { didYouMean } from "../load/suggest.js";
import type { NamedType, Shape, Transition } from "./model.js";
import { fieldsIn, withoutAlias } from "./references.js";
import type { Types } from "./types.js";

/** Gives each type that has an `x-lifecycle` its transition. */
export function planLifecycles(planner: Planner, types: Types): void {
  for (const [type, conjunction] of types.conjunctions) {
    const owner = conjunction.all.findLast(({ lifecycle }) => lifecycle !== undefined);
    if (owner === undefined) continue;
    const isBranch = [...conjunction.chosen.values()].includes(owner);
    // A variant of a union moves through the union's transition.
    if (conjunction.chosen.size > 0 && !isBranch) continue;
    const { field } = owner.lifecycle!;
    const states = tagValuesOf(selfOf(owner), field);
    // A type that inherits only some of the states has nowhere to move.
    if (states !== undefined && (tagValuesOf(conjunction, field)?.length ?? Infinity) < states.length) continue;
    type.transition = transitionOf(planner, types, type, conjunction, owner);
  }
}

/** The shape of the state, if every value of the type has one and it is a string. */
function stateShape(type: NamedType, conjunction: Conjunction, field: string): Shape | undefined {
  const states = tagValuesOf(conjunction, field);
  const isText =
    states?.every((state) => typeof state === "string") ?? typesOf(memberOf(conjunction, field)).join() === "string";
  if (!isText || typesOf(conjunction).join() !== "object" || !requiredOf(conjunction).has(field)) return undefined;
  const shape = fieldsIn(withoutAlias(type)).find(({ key }) => key === field)?.shape;
  return shape?.kind === "ref" || shape?.kind === "string"
    ? shape
    : { kind: "string", literals: states as string[] | undefined };
}

function transitionOf(
  planner: Planner,
  types: Types,
  type: NamedType,
  conjunction: Conjunction,
  owner: Schema,
): Transition | undefined {
  const lifecycle = owner.lifecycle!;
  const { field, transitions, guards, effects } = lifecycle;
  const place = within(owner.place, "x-lifecycle");
  const state = stateShape(type, conjunction, field);
  if (state === undefined) {
    const keys = keysOf(ofSchemas([conjunction]));
    const fix =
      'Put "x-lifecycle" on a schema with "type": "object" that requires this property, as an enum of strings.';
    planner.refuse(
      within(place, "field"),
      `${JSON.stringify(field)} is not a required string field of a record.`,
      keys.includes(field) ? fix : didYouMean(field, keys, fix),
    );
    return undefined;
  }
  const states = tagValuesOf(conjunction, field) as string[] | undefined;
  screenStates(planner, lifecycle, place, states ?? Object.entries(transitions).flat(2));

  const to: Expression = { op: "to" };
  const text = (expression: Expression): Typed => ({ expression, type: { sorts: ["string"], values: states } });
  const context: [string, Typed][] =
    lifecycle.context === undefined
      ? []
      : [["context", { expression: { op: "context" }, type: ofSchemas([expand(lifecycle.context)]) }]];
  const scope: Scope = new Map([
    ...scopeOfSelf(ofSchemas([conjunction])),
    ...context,
    ["from", text({ op: "field", of: { op: "self" }, key: field })],
    ["to", text(to)],
  ]);

  const isFrom = (values: string[]): Condition => values.length > 0 && member(field, { op: "among", values });
  const isTo = (values: string[]): Condition => {
    const list: Expression = { op: "list", items: values.map((value) => ({ op: "literal", value })) };
    return values.length > 0 && { op: "holds", expression: { op: "apply", fn: "in", args: [to, list] } };
  };
  const concerns = (edge: { from?: string[]; to?: string[] }): Condition =>
    all([edge.from === undefined || isFrom(edge.from), edge.to === undefined || isTo(edge.to)]);

  const noEdge = (next: string[]): Step[] => {
    const message = next.length === 0 ? "is a final state" : `can only move to ${either(next.map(canonical))}`;
    return fail({ keyword: "x-lifecycle", message }, pointerOf([field]));
  };
  const edges = Object.entries(transitions);
  const hasEdge = any(edges.map(([from, next]) => concerns({ from: [from], to: next })));
  const guarded = firstOf(
    guards.map((guard, index) => [
      all([concerns(guard), not(ruleTest(planner, guard, within(place, "guards", index), scope))]),
      fail(ruleIssue("guard", guard), guard.path),
    ]),
    [],
  );
  const explained = firstOf(
    edges.map(([from, next]) => [isFrom([from]), noEdge(next)]),
    noEdge([]),
  );
  const fields = fieldsOf(planner, ofSchemas([conjunction]));
  const changes = effects.flatMap((effect, index) =>
    when(concerns(effect), changeSteps(planner, effect, within(place, "effects", index), scope, fields, "x-lifecycle")),
  );
  const move = setField(field, to, "x-lifecycle");

  return {
    state,
    context: lifecycle.context && types.contexts.get(lifecycle.context),
    refuse: gate(planner, `${type.name}Transition`, () => when(isKind("object"), when(hasEdge, guarded, explained))),
    effects: gate(planner, `${type.name}Effects`, () => when(isKind("object"), [...changes, ...move])),
    lifecycle,
  };
}

function screenStates(planner: Planner, lifecycle: Lifecycle, place: Place, states: string[]): void {
  const { transitions } = lifecycle;
  const screen = (name: string, at: Place): void => {
    if (states.includes(name)) return;
    planner.refuse(
      at,
      `${JSON.stringify(name)} is not a state.`,
      didYouMean(name, states, `The states are ${states.join(", ")}.`),
    );
  };
  for (const [from, next] of Object.entries(transitions)) {
    screen(from, keyAt(place, "transitions", from));
    next.forEach((name, index) => screen(name, within(place, "transitions", from, index)));
  }
  const edges = edgesOf(lifecycle);
  for (const list of ["guards", "effects"] as const) {
    lifecycle[list].forEach((step, index) => {
      if (!edges.some((edge) => covers(step, edge))) {
        const message = `No transition goes from and to the states of this ${list.slice(0, -1)}, so it never applies.`;
        const fix = 'Correct its "from" or "to", or add the transition.';
        planner.doubts.push({ rule: "unused-guard", fault: faultAt(within(place, list, index), message, fix) });
      }
      for (const end of ["from", "to"] as const)
        step[end]?.forEach((name, at) => screen(name, within(place, list, index, end, at)));
    });
  }
}
