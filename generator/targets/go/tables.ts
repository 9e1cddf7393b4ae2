import { capitalise, pascal } from "../../checks/names.js";
import type { Step, Test } from "../../checks/plan.js";
import { any, when } from "../../checks/steps.js";
import { contains } from "../../checks/walk.js";
import { failsWhenAbsent } from "../queries.js";
import { condition } from "./conditions.js";
import { helper, type Scope } from "./scope.js";
import { functionOf, isRefusal, issueArguments } from "./steps.js";
import { block, composite, quote, rows, stringList, type Fields } from "./syntax.js";

// The runtime's `check` is a table, whose parts apply in a fixed order. As many steps as fit that order become its parts,
// and the rest become its function.

const ORDER = ["takes", "seals", "tally", "only", "visits", "calls", "steps"] as const;
type Part = (typeof ORDER)[number];

export interface TableScope extends Scope {
  /** Its size matters more than how it reads, so its members share a line. */
  rare: boolean;
}

export function tableOf(steps: Step[], scope: TableScope): string {
  const [before, last] = [steps.slice(0, -1), steps.at(-1)];
  // A check that tallies never fails, so it may as well tally first.
  if (last?.op === "tally" && steps[0]!.op !== "tally") return tableOf([last, ...before], scope);
  if (last?.op !== "whenValid") return composite("check", partsOf(steps, scope, ORDER));
  // A flag lasts only as long as the function that names it.
  if (before.some(({ op }) => op === "let")) return composite("check", partsOf(steps, scope, []));
  return composite("check", { whenValid: true, calls: pointerTo(before, scope), ...partsOf(last.steps, scope, []) });
}

/** A pointer to a check of the steps. */
function pointerTo(steps: Step[], scope: TableScope): string | undefined {
  const [first, second] = steps;
  if (first === undefined) return undefined;
  if (!second && isPlainCall(first)) return `&check${first.check.name}`;
  const table = tableOf(steps, scope);
  const isUsual =
    !second && first.op === "fail" && first.at === undefined && /^[a-z ]{1,40}$/.test(first.issue.message);
  return `&${isUsual ? helper(scope.helpers, "var", `issue${pascal(first.issue.message)}`, ` = ${table}`) : table}`;
}

/** To explain with a check that nothing passes is to call it. */
function isPlainCall(step: Step): step is Step & { op: "call" | "explain" } {
  const fails = (each: Step): boolean =>
    each.op === "fail" || (each.op === "if" && each.ifTrue.some(fails) && each.ifFalse.some(fails));
  return step.op === "call" ? step.version === undefined : step.op === "explain" && step.check.steps.some(fails);
}

/** `open` are the parts that can still be filled. */
function partsOf(steps: Step[], scope: TableScope, open: readonly Part[]): Fields {
  const [first, ...rest] = steps;
  if (first === undefined) return {};
  const placed = (part: Part, fields: Fields, later: Step[]): Fields => ({
    ...fields,
    ...partsOf(later, scope, open.slice(open.indexOf(part) + 1)),
  });
  const { kinds, strings, left } = passingAtOnce(steps);
  if (left !== steps && open.includes("takes"))
    return placed("takes", { takes: kinds.join(" | "), among: stringList(strings) }, left);
  if (first.op === "if" && kindsOf(first.test) && rest.length === 0 && open.includes("only"))
    return placed("only", { only: kindsOf(first.test), orElse: pointerTo(first.ifFalse, scope) }, first.ifTrue);

  if (isGuard(first) && rest.length === 0 && open.includes("calls")) {
    if (!open.includes("only")) return { calls: pointerTo(steps, scope) };
    const test = block("func(t *tape, n *node) bool", [`return ${condition(first.test.test, scope)}`]);
    const fields = { asks: quote(first.test.key), when: test, orElse: pointerTo(first.ifFalse, scope) };
    return placed("only", fields, first.ifTrue);
  }

  const versioned = rest.length === 0 && open.includes("visits") ? versionFields(first, scope) : undefined;
  if (versioned !== undefined) return versioned;

  const placement = placementOf(first, scope);
  if (placement && open.includes(placement.part)) return placed(placement.part, placement.fields(), rest);
  if (placement && open.includes("calls")) return placed("calls", { calls: pointerTo([first], scope) }, rest);

  const asTable = (step: Step): string | undefined =>
    step.op !== "if" && placementOf(step, scope)?.part === "visits"
      ? helper(scope.helpers, "var", `part${scope.owner}`, ` = ${tableOf([step], scope)}`)
      : undefined;
  return { steps: functionOf(steps, { ...scope, asTable }) };
}

/** A test of one member that stands before the real check, as that of a message's version does. */
function isGuard(step: Step): step is Step & { op: "if"; test: { op: "member" } } {
  if (step.op !== "if" || step.test.op !== "member" || !failsWhenAbsent(step.test.test)) return false;
  return step.ifTrue.length > 0 && step.ifFalse.length === 1 && step.ifFalse[0]!.op === "fail";
}

/** For a call under a version, perhaps with the refusal of a document that is newer than the one that holds it. */
function versionFields(step: Step, scope: TableScope): Fields | undefined {
  const [call, second] = step.op === "if" ? step.ifTrue : [step];
  if (call?.op !== "call" || call.version === undefined || second !== undefined) return undefined;
  const fields = { hasVersion: true, version: String(call.version), calls: `&check${call.check.name}` };
  if (step.op !== "if") return fields;
  const refusesNewer =
    step.test.op === "version" && step.test.atLeast === call.version && step.ifFalse[0]?.op === "fail";
  return refusesNewer ? { ...fields, ifNewer: pointerTo(step.ifFalse, scope) } : undefined;
}

function asksOnlyChecks(test: Test): boolean {
  return test.op === "any" || test.op === "exactlyOne" ? test.tests.every(asksOnlyChecks) : test.op === "passes";
}

function branchFields(test: Test): Fields {
  const branches = ("tests" in test ? test.tests : [test]).map((each) =>
    each.op === "passes" ? `&check${each.check.name}` : `&${composite("check", branchFields(each))}`,
  );
  return { branches: rows("[]*check", branches, true), exactlyOne: test.op === "exactlyOne" };
}

/** A step as a part of a table. Printing may declare helpers, so it waits until the part is known to be free. */
interface Placement {
  part: Part;
  fields(): Fields;
}

function placementOf(step: Step, scope: TableScope): Placement | undefined {
  const to = (steps: Step[]): string => pointerTo(steps, scope) ?? "nil";
  const visits = (fields: () => Fields): Placement => ({ part: "visits", fields });
  const calls: Placement = { part: "calls", fields: () => ({ calls: to([step]) }) };
  switch (step.op) {
    case "seal":
      return { part: "seals", fields: () => ({ seals: true }) };
    case "tally":
      return { part: "tally", fields: () => ({ tally: stringList(step.keys) }) };
    case "fail":
      return visits(() => ({ fails: `&issue{${quote(step.at ?? "")}, ${issueArguments(step.issue)}}` }));
    case "members":
      return visits(() => memberFields(step, scope));
    case "items":
      return visits(() => ({
        prefix: rows("[]*check", step.prefix.map(to), true),
        items: pointerTo(step.rest, scope),
      }));
    case "switch": {
      const isTextual = step.cases.every(({ values }) => values.every((value) => typeof value === "string"));
      return isTextual && step.key !== "" ? visits(() => tagFields(step, scope)) : undefined;
    }
    case "if": {
      const { test, ifTrue, ifFalse } = step;
      // A test of the kind with steps after it needs a table of its own, which is called.
      if (!asksOnlyChecks(test) || ifTrue.length > 0 || !isRefusal(ifFalse)) return kindsOf(test) ? calls : undefined;
      const refusal = ifFalse[0]!;
      return visits(() => ({
        ...branchFields(test),
        explainer: refusal.op === "explain" ? `&check${refusal.check.name}` : to(ifFalse),
      }));
    }
    default:
      return isPlainCall(step) ? calls : undefined;
  }
}

/** Whether a step's verdict on a member follows from its key alone. */
function judgesKey(step: Step): boolean {
  if (step.op !== "if") return step.op === "fail";
  const test = step.test.op === "not" ? step.test.test : step.test;
  return test.op === "key" && [...step.ifTrue, ...step.ifFalse].every(judgesKey);
}

function memberFields({ named, others }: Step & { op: "members" }, scope: TableScope): Fields {
  const members = named.map(({ key, required, steps }) => {
    return `{${quote(key)}, ${required ? "required" : "optional"}, ${pointerTo(steps, scope) ?? "nil"}}`;
  });
  const readsKeys = contains(others, { test: ({ op }) => op === "key" });
  const onlyKeys = readsKeys && others.every(judgesKey);
  return { members: rows("[]member", members, scope.rare), readsKeys, onlyKeys, others: pointerTo(others, scope) };
}

function tagFields({ key, cases, absent, otherwise }: Step & { op: "switch" }, scope: TableScope): Fields {
  const members = cases.flatMap(({ values, steps }) =>
    values.map((value) => `{key: ${quote(String(value))}, check: ${pointerTo(steps, scope) ?? "nil"}}`),
  );
  const [untagged, others] = [absent, otherwise].map((steps) => pointerTo(steps, scope));
  return { tag: quote(key), members: rows("[]member", members, scope.rare), untagged, others };
}

/** The runtime's set of kinds, if the test asks for nothing else. */
export function kindsOf(test: Test): string | undefined {
  if (test.op === "kind") return `${/^[ao]/.test(test.kind) ? "an" : "a"}${capitalise(test.kind)}`;
  if (test.op === "integer") return test.exact ? "anExact" : "anInteger";
  if (test.op === "among") return test.values.length === 1 && test.values[0] === null ? "aNull" : undefined;
  return test.op === "any" && test.tests.every(kindsOf) ? test.tests.map(kindsOf).join(" | ") : undefined;
}

/** The kinds and the strings for which the steps do nothing, and the steps for all other values. */
function passingAtOnce(steps: Step[]): { kinds: string[]; strings: string[]; left: Step[] } {
  const [step] = steps;
  if (steps.length !== 1 || step?.op !== "if" || step.ifTrue.length > 0) return { kinds: [], strings: [], left: steps };
  const tests = step.test.op === "any" ? step.test.tests : [step.test];
  const listed = tests.flatMap((test) => (test.op === "among" ? test.values : []));
  const kinds = [
    ...tests.flatMap((test) => (test.op !== "among" && kindsOf(test)) || []),
    ...(listed.includes(null) ? ["aNull"] : []),
  ];
  const strings = listed.filter((value) => typeof value === "string");
  if (kinds.length + strings.length === 0) return { kinds, strings, left: steps };
  const values = listed.filter((value) => value !== null && typeof value !== "string");
  const others = tests.filter((test) => test.op !== "among" && !kindsOf(test));
  const later = passingAtOnce(when(any([values.length > 0 && { op: "among", values }, ...others]), [], step.ifFalse));
  return { kinds: [...kinds, ...later.kinds], strings: [...strings, ...later.strings], left: later.left };
}
