import { snake } from "../../checks/names.js";
import type { NamedMember, Step, StepOf } from "../../checks/plan.js";
import { soleCallOf } from "../../checks/steps.js";
import { bodiesOf } from "../../checks/walk.js";
import { failsWhenAbsent } from "../queries.js";
import { type KeyCase, printKeySwitch } from "./key-switch.js";
import { block, type Condition, chooseCondition, joinConditions, printIfElse } from "./layout.js";
import { needsNoStatement, printOutcome, printStop, withSense } from "./outcomes.js";
import { callRuntime, type Scope, useCheck, useKeys } from "./scope.js";
import { isInherited, memberOf, OWN_VALUE, type Subject } from "./subject.js";
import { objectLiteral, propertyName, stringLiteral } from "./syntax.js";

/** Prints the statements inside a visit of members. */
export interface Printer {
  scope: Scope;
  steps(steps: Step[], subject: Subject): string[];
}

/** Looking up an absent member is slow, so past this many optional ones it pays to loop over the keys instead. */
const MAX_OPTIONAL_LOADS = 3;
/** Past this many members, an empty object would cost far more than its two bytes. */
const MAX_LOADS = 32;

const MEMBER: Subject = { code: "member", keys: ["key"] };

/** Code that is true when the answer to whether the check may go on is `wanted`. */
type Outcome = (wanted: boolean) => Condition;

/** Statements, and then the outcome of whatever needs none. */
interface Visit {
  lines: string[];
  outcome?: Outcome;
}

/** Visits the members of the check's own value, by loading each or by looping over its keys. */
export function printMembers(printer: Printer, step: StepOf<"members">): Visit {
  const { scope } = printer;
  const { named, others } = step;
  const byKey =
    named.filter(({ required }) => !required).length > MAX_OPTIONAL_LOADS ||
    named.length === 0 ||
    named.length > MAX_LOADS;
  const plain = (): string => `if (!${callRuntime(scope, "isPlainObject", "value", "place")}) return false;`;
  if (byKey)
    return printKeyLoop(printer, step, others.length > 0 ? plain() : `${callRuntime(scope, "enter", "place")};`);

  const keys = named.map(({ key }) => key);
  const { lines, outcomes, found } = printLoads(printer, named);
  if (others.length === 1 && others[0]!.op === "json") {
    outcomes.push((wanted) =>
      withSense(callRuntime(scope, "isRecord", "value", "place", useKeys(scope, keys), found()), wanted),
    );
  }
  const outcome: Outcome = (wanted) =>
    joinConditions(
      wanted ? "&&" : "||",
      outcomes.map((each) => each(wanted)),
    );
  if (others.every(({ op }) => op === "json") && others.length < 2)
    return { lines, ...(outcomes.length > 0 && { outcome }) };

  const skipNamed = keys.map((key) => ({ key, body: [] }));
  const mayHaveOthers = `!${callRuntime(scope, "isQuiet", "place")} || ${callRuntime(scope, "countKeys", "value")} !== ${found()}`;
  const stops = outcomes.flatMap((each) => printStop(each(false)));
  return {
    lines: [...lines, ...stops, plain(), ...block(`if (${mayHaveOthers})`, printForIn(printer, skipNamed, others))],
  };
}

/** One call that visits the members of an object or the items of a list, if each only has a check to run. */
export function printTable(scope: Scope, step: Step): string | undefined {
  const checkOf = (steps: Step[]): string => (steps.length === 0 ? "null" : useCheck(scope, soleCallOf(steps)!));
  if (!bodiesOf(step).every((steps) => steps.length === 0 || soleCallOf(steps))) return undefined;
  if (step.op === "items" && step.prefix.length === 0)
    return callRuntime(scope, "eachItem", "value", "place", checkOf(step.rest));
  if (step.op !== "members" || step.named.some(({ required }) => required)) return undefined;
  const table = objectLiteral(step.named.map(({ key, steps }) => [key, checkOf(steps)]));
  const others = step.others.length > 0 ? [checkOf(step.others)] : [];
  return callRuntime(scope, "eachMember", "value", "place", table, ...others);
}

/** A loop over the keys of the check's value, which skips `undefined` members and makes sure that other keys are JSON. */
function printForIn(printer: Printer, cases: KeyCase[], others: Step[]): string[] {
  const { scope } = printer;
  const isRefused = others.some(({ op }) => op === "fail");
  const badKey = others.length > 0 && !isRefused ? [{ code: `!${callRuntime(scope, "isString", "key")}` }] : [];
  const stops = others.every(needsNoStatement) && [
    ...badKey,
    ...others.map((other) => printOutcome(scope, [other], MEMBER, false)),
  ];
  const rest = stops ? stopping(stops) : [...stopping(badKey), ...printer.steps(others, MEMBER)];
  if (cases.length === 0) {
    // `for...in` is quicker on objects of one shape, and no quicker on maps.
    const loop = `for (const key of ${callRuntime(scope, "keysIn", "value")})`;
    const body =
      stops && stops.length > 0
        ? stopping([joinConditions("&&", [{ code: "member !== undefined" }, joinConditions("||", stops)])])
        : ["if (member === undefined) continue;", ...rest];
    return block(loop, ["const member = value[key];", ...body]);
  }
  const keys = cases.map(({ key }) => key);
  const loopOver = (object: string): string[] =>
    block(`for (const key in ${object})`, [`const member = ${object}[key];`, ...printKeySwitch(scope, cases, rest)]);
  const treatsOthersAlike = others.every(({ op }) => op === "json" || op === "fail");
  if (!treatsOthersAlike || !scope.current.isTried) return loopOver("value");
  const object = `members${scope.current.abridged++ || ""}`;
  return [
    `const ${object} = ${callRuntime(scope, "abridged", "value", "place", useKeys(scope, keys))};`,
    ...loopOver(object),
  ];
}

function stopping(conditions: Condition[]): string[] {
  return conditions.length === 0 ? [] : printStop(joinConditions("||", conditions));
}

function printKeyLoop(printer: Printer, { named, others }: StepOf<"members">, first: string): Visit {
  const cases = named.map(({ key, steps, required }) => ({
    key,
    body: [...(required ? ["missing--;"] : []), ...printer.steps(steps, MEMBER)],
  }));
  const loop = printForIn(printer, cases, others);
  const keys = named.filter(({ required }) => required).map(({ key }) => stringLiteral(key));
  if (keys.length === 0) return { lines: [first, ...loop] };
  const lacks = callRuntime(printer.scope, "failMissing", "place", "value", ...keys);
  return {
    lines: [first, `let missing = ${keys.length};`, ...loop],
    outcome: (wanted) =>
      joinConditions(wanted ? "||" : "&&", [
        { code: wanted ? "missing === 0" : "missing > 0" },
        withSense(lacks, wanted),
      ]),
  };
}

/** Reads each named member once. `found` gives code for the number of those that are there, in a quiet run. */
function printLoads(printer: Printer, named: NamedMember[]): { lines: string[]; outcomes: Outcome[]; found(): string } {
  const { scope } = printer;
  const loaded = named.filter((member) => !needsNoVariable(member));
  // A type, and so its entry, starts with a capital.
  const plain = loaded.map(({ key }) => `$${snake(key)}`);
  const variables = new Map(
    loaded.map(({ key }, index) => [
      key,
      plain.indexOf(plain[index]!) === index ? plain[index]! : `${plain[index]}$${index}`,
    ]),
  );
  const loads = [...variables].flatMap(([key, name]) => (isInherited(key) ? [] : [`${propertyName(key)}: ${name}`]));
  const lines = [
    loads.length === 0
      ? `${callRuntime(scope, "enter", "place")};`
      : `const { ${loads.join(", ")} } = ${callRuntime(scope, "enter", "place", "value")};`,
    ...[...variables]
      .filter(([key]) => isInherited(key))
      .map(([key, name]) => `const ${name} = ${memberOf(scope, OWN_VALUE, key).code};`),
  ];

  const outcomes: Outcome[] = [];
  for (const member of named) {
    const { key, steps, required } = member;
    const subject = variables.has(key)
      ? { code: variables.get(key)!, keys: [stringLiteral(key)] }
      : memberOf(scope, OWN_VALUE, key);
    if (steps.every(needsNoStatement)) {
      if (required || steps.length > 0) outcomes.push((wanted) => printMember(scope, member, subject, wanted));
    } else {
      const ifAbsent = required ? printStop(printMissing(scope, key, false)) : [];
      lines.push(...printIfElse({ code: `${subject.code} !== undefined` }, printer.steps(steps, subject), ifAbsent));
    }
  }

  const optional = named.filter(({ required }) => !required).map(({ key }) => variables.get(key)!);
  const found = (): string =>
    [
      ...(optional.length < named.length ? [named.length - optional.length] : []),
      ...optional.map((name) => callRuntime(scope, "present", name)),
    ].join(" + ");
  return { lines, outcomes, found };
}

function printMember(scope: Scope, member: NamedMember, subject: Subject, wanted: boolean): Condition {
  const { key, steps, required } = member;
  const either = (...parts: Condition[]): Condition => joinConditions(wanted ? "||" : "&&", parts);
  const isAbsent = (answer: boolean): Condition => ({ code: `${subject.code} ${answer ? "===" : "!=="} undefined` });
  if (steps.length === 0) return either(isAbsent(!wanted), printMissing(scope, key, wanted));
  const outcome = printOutcome(scope, steps, subject, wanted);
  if (!required) return either(isAbsent(wanted), outcome);
  return reportsAbsence(steps) ? outcome : chooseCondition(isAbsent(true), printMissing(scope, key, wanted), outcome);
}

function printMissing(scope: Scope, key: string, wanted: boolean): Condition {
  return withSense(callRuntime(scope, "failMissing", "place", "value", stringLiteral(key)), wanted);
}

function needsNoVariable({ steps, required }: NamedMember): boolean {
  return required === true && steps.length === 1 && steps[0]!.op === "call" && reportsAbsence(steps);
}

/** Whether the steps do nothing with an absent member but `fail`, which then says that it is required. */
function reportsAbsence(steps: Step[]): boolean {
  const reports = (step: Step): boolean => {
    if (step.op === "call" || step.op === "explain") return reportsAbsence(step.check.steps);
    if (step.op === "if") return failsWhenAbsent(step.test) && reportsAbsence(step.ifFalse);
    return step.op === "fail" && step.at === undefined;
  };
  return steps.length > 0 && steps.every(reports);
}
