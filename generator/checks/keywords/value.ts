import { type Kind, kindOf, KINDS } from "../../load/json.js";
import type { Schema, TypeName } from "../../load/schema.js";
import { looksInside } from "../../load/subschemas.js";
import { type Conjunction, expand, pendingGroups } from "../conjunction.js";
import { type Types, kindOfType, statedTypesOf, typesStatedBy } from "../inference.js";
import { type Claim, capitalise } from "../names.js";
import { namesFor } from "../places.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { ruleSteps } from "../rules/rules.js";
import { type Condition, all, any, call, demand, fail, firstOf, isKind, not, when } from "../steps.js";
import { arraySteps } from "./arrays.js";
import { describeTypes, falseIssues, issueOf } from "./issues.js";
import { listedSteps } from "./listed.js";
import { compare, holdsExactIntegers, numberSteps } from "./numbers.js";
import { objectSteps } from "./objects.js";
import { stringSteps } from "./strings.js";
import { unionSteps } from "./unions.js";
import { statesVersion, underOwnVersion, versionGate } from "./versions.js";

/** All that a conjunction's parts ask of one value. */
export function stepsOf(planner: Planner, conjunction: Conjunction, whole: boolean): Step[] {
  const refusals = falseIssues(conjunction);
  if (refusals.length > 0) return refusals.flatMap((issue) => fail(issue));
  const steps = (): Step[] => [...keywordSteps(planner, conjunction, whole), ...ruleSteps(planner, conjunction)];
  if (!statesVersion(planner, conjunction)) return steps();
  const claim = (): Claim =>
    planner.places.claim(
      namesFor(planner.places, conjunction).map((name) => `${name}Body`),
      whole ? 2 : 3,
      conjunction.parts,
    );
  // A type is also too new for a document that itself states an earlier version.
  const declared = conjunction.parts.filter((part) => planner.places.declared.has(part));
  const gate = versionGate(planner, declared);
  const ungated = (): Step[] => call(planner.routine(`ungated ${whole} ${conjunction.key}`, claim, steps));
  const gated = (): Step[] => (gate === undefined ? steps() : when(gate.test, ungated(), fail(gate.issue)));
  const body = planner.routine(`body ${whole} ${conjunction.key}`, claim, gated);
  return when(isKind("object"), underOwnVersion(planner, body), call(body));
}

function keywordSteps(planner: Planner, conjunction: Conjunction, whole: boolean): Step[] {
  const { parts } = conjunction;
  const groups = pendingGroups(conjunction);
  // A union sees all of the value, unless keywords beside it look inside anyway.
  const unionCovers = whole && groups.length > 0 && !parts.some(looksInside);
  const covers = whole && !unionCovers;
  const stated = statedTypesOf(conjunction);

  const stepsFor = (kind: Kind): Step[] => {
    if (kind === "number") return numberSteps(conjunction);
    if (kind === "string") return stringSteps(planner, conjunction);
    if (kind !== "array" && kind !== "object") return [];
    const plan = kind === "array" ? arraySteps : objectSteps;
    const steps = plan(planner, conjunction, covers);
    // Visiting members only to see that they are JSON is what a `json` step does.
    return covers && !parts.some(looksInside) && plan(planner, conjunction, false).length === 0
      ? [{ op: "json" }]
      : steps;
  };
  const arms = (stated ?? KINDS).toReversed().map((type) => ({ type, steps: stepsFor(kindOfType(type)) }));
  const listed = listedSteps(planner, conjunction);
  const general = [
    ...listed,
    ...groups.flatMap((group, index) => unionSteps(planner, conjunction, group, unionCovers && index === 0)),
    ...parts.flatMap((part) => conditionSteps(planner, part)),
  ];

  const isOf = (type: TypeName): Condition =>
    type === "integer" ? { op: "integer", exact: holdsExactIntegers(conjunction) } : isKind(type);
  const byType = (chosen: typeof arms, otherwise: Step[]): Step[] =>
    firstOf(
      chosen.map(({ type, steps }) => [isOf(type), steps]),
      otherwise,
    );
  const [first] = listed;
  const plainList = first?.op === "if" && first.test.op === "among" && first.ifTrue.length === 0 ? first : undefined;

  if (stated === undefined) {
    const busy = arms.filter(({ steps }) => steps.some(({ op }) => op !== "json"));
    return [...byType(busy, covers && plainList === undefined ? [{ op: "json" }] : []), ...general];
  }
  const wrongType = wrongTypeSteps(planner, conjunction, stated);
  if (general.length === 0) return byType(arms, wrongType);
  const isAllowed = any(stated.map(isOf));
  const busy = arms.filter(({ steps }) => steps.length > 0);
  const isTyped =
    plainList?.test.op === "among" && plainList.test.values.every((value) => stated.includes(kindOf(value)));
  if (plainList !== undefined && isTyped && general.length === 1 && busy.length === 0) {
    // A listed value has the right type, so the type matters only to say what is wrong with another.
    return when(plainList.test, [], when(isAllowed, plainList.ifFalse, wrongType));
  }
  return when(isAllowed, [...(arms.length === 1 ? arms[0]!.steps : byType(busy, [])), ...general], wrongType);
}

function wrongTypeSteps(planner: Planner, conjunction: Conjunction, types: Types): Step[] {
  const owner = conjunction.parts.findLast((part) => part.message !== undefined && typesStatedBy(part) !== undefined);
  const issue = issueOf(
    owner,
    "type",
    types.length === 0 ? "is not allowed: no type fits" : `must be ${describeTypes(types)}`,
  );
  if (owner !== undefined || !types.includes("integer")) return fail(issue);

  const exact = holdsExactIntegers(conjunction);
  const message = exact
    ? "must be an integer of at most 64 bits, in plain digits"
    : "must be an integer within ±(2^53-1); a wider one needs format: int64";
  const limit = Number.MAX_SAFE_INTEGER;
  const tooWide = all([isKind("number"), any([compare(">", limit, true), compare("<", -limit, true)])]);
  const name = `Not${types.map((type) => (type === "integer" && exact ? "ExactInteger" : capitalise(type))).join("Or")}`;
  const steps = (): Step[] => when(tooWide, fail({ keyword: "type", message }), fail(issue));
  return [{ op: "explain", check: planner.named(name, 1, steps, { inline: false }) }];
}

/** `not`, and `if` with its `then` and `else`. */
function conditionSteps(planner: Planner, part: Schema): Step[] {
  const branch = (schema: Schema | undefined): Step[] =>
    schema === undefined ? [] : planner.apply(expand(schema), false);
  return [
    ...(part.not === undefined
      ? []
      : demand(not(planner.test(expand(part.not))), issueOf(part, "not", "must not match the excluded schema"))),
    ...(part.if === undefined ? [] : when(planner.test(expand(part.if)), branch(part.ifTrue), branch(part.ifFalse))),
  ];
}
