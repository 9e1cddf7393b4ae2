import { hash } from "node:crypto";
import type { Check, NamedMember, Step, StepOf, Test } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { pathOf } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import { type Condition, join } from "../logic.js";
import { countsFailures } from "../queries.js";
import { flagName, printCondition, printContest } from "./conditions.js";
import { printExpression } from "./expressions.js";
import { type Scope, callRuntime, useCheck, useFrom, useRuntime } from "./scope.js";
import { isSparse } from "./sparse.js";
import { block, bracketed, isName, issueLiteral, stringLiteral } from "./syntax.js";

/** The current value of a step: the check's own, or the member or item of that under `key`. */
interface Subject {
  code: string;
  key?: string;
}

const OWN_VALUE: Subject = { code: "value" };

/** The check as a function. It sees only plain JSON, so it leaves out the steps that make sure of that. */
export function printCheck(scope: Scope, check: Check): string {
  const steps = forTape(check.steps);
  const parameters = `value: ${useFrom(scope, "typing", "Any")}, place: ${useRuntime(scope, "Place")}`;
  const start = countsFailures({ ...check, steps }) ? [`failures = ${callRuntime(scope, "failures_at", "place")}`] : [];
  return [
    ...(check.memoised ? [`@${useRuntime(scope, "remembered")}`] : []),
    ...block(`def ${useCheck(scope, check)}(${parameters}) -> bool`, [...start, ...printEnding(scope, steps)]),
  ].join("\n");
}

/** The last steps that a check takes, as statements that always return. */
function printEnding(scope: Scope, steps: Step[]): string[] {
  const last = steps.at(-1);
  const earlier = (): string[] => printSteps(scope, steps.slice(0, -1), OWN_VALUE);
  if (last?.op === "fail") return [...earlier(), `return not ${stopsAt(scope, last, OWN_VALUE)!.code}`];
  if (last?.op === "call") return [...earlier(), `return ${printCall(scope, last, OWN_VALUE)}`];
  if (last?.op === "members" && isSparse(last.named)) return [...earlier(), ...printSparse(scope, last)];
  if (last?.op !== "if" || ((last.ifTrue.length === 0 || last.ifFalse.length === 0) && !endsSparse(steps)))
    return [...printSteps(scope, steps, OWN_VALUE), "return True"];
  const [before, yes, no] = [earlier(), printEnding(scope, last.ifTrue), printEnding(scope, last.ifFalse)];
  const isYesFirst = yes.length < no.length;
  const { code } = printCondition(scope, last.test, "value", isYesFirst);
  return [...before, ...block(`if ${code}`, isYesFirst ? yes : no), ...(isYesFirst ? no : yes)];
}

function endsSparse(steps: Step[]): boolean {
  const last = steps.at(-1);
  if (last?.op === "if") return endsSparse(last.ifTrue) || endsSparse(last.ifFalse);
  return last?.op === "members" && isSparse(last.named);
}

function printSteps(scope: Scope, steps: Step[], subject: Subject): string[] {
  return steps.flatMap((step) => printStep(scope, step, subject));
}

function stopIf({ code }: Condition): string[] {
  return block(`if ${code}`, ["return False"]);
}

/** Runs the steps if the condition holds. */
function printWhen(scope: Scope, condition: Condition, steps: Step[], subject: Subject): string[] {
  if (steps.length === 0) return [];
  const stops = steps.length === 1 ? stopsAt(scope, steps[0]!, subject) : undefined;
  if (stops !== undefined) return stopIf(join("and", [condition, stops]));
  return block(`if ${condition.code}`, printSteps(scope, steps, subject));
}

/** Runs a step that needs no statement, and is true if the check has to stop. */
function stopsAt(scope: Scope, step: Step, subject: Subject): Condition | undefined {
  switch (step.op) {
    case "fail":
      return { code: callRuntime(scope, "fail", placeOf(subject, pathOf(step.at ?? "")), issueLiteral(step.issue)) };
    case "call":
      if (step.shortcut === undefined || subject.key === undefined)
        return { code: `not ${printCall(scope, step, subject)}` };
      return join("and", [failsShortcut(scope, step.shortcut, subject.code), failBy(scope, step.check, subject.key)]);
    case "explain":
      return join("or", [{ code: "place is None" }, { code: `not ${printCall(scope, step, subject)}` }]);
    default:
      return undefined;
  }
}

/** If the code starts with `type(subject)` and uses the subject again, it is looked up once and named with `:=`. */
function failsShortcut(scope: Scope, shortcut: Test, subject: string): Condition {
  // The NUL marks where the subject goes: no literal holds a control character.
  const { code, joiner } = printCondition(scope, shortcut, "\0", false);
  const [start, ...rest] = code.split("\0") as [string, ...string[]];
  const isNamed = rest.length > 1 && !isName(subject) && /^\(*type\($/.test(start);
  return {
    code: isNamed ? `${start}member := ${subject}${rest.join("member")}` : [start, ...rest].join(subject),
    joiner,
  };
}

function failBy(scope: Scope, check: Check, key: string): Condition {
  return { code: callRuntime(scope, "fail_by", useCheck(scope, check), "value", key, "place") };
}

function printCall(scope: Scope, { check, version }: { check: Check; version?: number }, subject: Subject): string {
  const args = [subject.code, placeOf(subject)];
  if (version === undefined) return `${useCheck(scope, check)}(${args.join(", ")})`;
  return callRuntime(scope, "under_version", version, useCheck(scope, check), ...args);
}

function placeOf({ key }: Subject, path: string[] = []): string {
  const keys = [...(key === undefined ? [] : [key]), ...path.map(stringLiteral)];
  return keys.length === 0 ? "place" : `place and place${keys.map((each) => `.at(${each})`).join("")}`;
}

function printStep(scope: Scope, step: Step, subject: Subject): string[] {
  const call = (name: string, ...args: (string | number)[]): string[] => [callRuntime(scope, name, ...args)];
  const arm = (steps: Step[]): string[] => printSteps(scope, steps, subject);
  switch (step.op) {
    case "fail":
    case "call":
    case "explain":
      return stopIf(stopsAt(scope, step, subject)!);
    case "if":
      return printIf(scope, step, subject);
    case "switch":
      return printSwitch(scope, step, subject);
    case "members":
      return [...step.named.flatMap((member) => printMember(scope, member)), ...printOthers(scope, step, false)];
    case "items":
      return printItems(scope, step);
    case "let":
      return [`${flagName(step.flag)} = ${printCondition(scope, step.test, subject.code, true).code}`];
    case "whenValid":
      return printWhen(scope, { code: `${useRuntime(scope, "failures_at")}(place) == failures` }, step.steps, subject);
    case "contest":
      return block(`match ${printContest(scope, step.options, subject.code)}`, [
        ...step.options.flatMap(({ steps }, index) => block(`case ${index}`, arm(steps))),
        ...block("case _", arm(step.otherwise)),
      ]);
    case "try":
      return [`_ = bool(${printCondition(scope, step.test, subject.code, true).code})`];
    case "tally":
      return call("tally", subject.code, useKeys(scope, step.keys));
    case "spend":
      return call("spend", step.steps);
    case "seal":
      return call("seal", "place", subject.code);
    case "drop":
      return call("drop", placeOf(subject, step.path));
    case "put": {
      const value = printExpression(scope, step.value, subject.code);
      return call("put", placeOf(subject, step.path), value, issueLiteral(step.otherwise), step.path.length - 1);
    }
    case "round":
      return call("round_wide", placeOf(subject), subject.code);
    case "digits":
      return call("keep_digits", placeOf(subject), subject.code);
    case "json":
      return [];
  }
}

function printIf(scope: Scope, { test, ifTrue, ifFalse }: StepOf<"if">, subject: Subject): string[] {
  const asks = (wanted: boolean): Condition => printCondition(scope, test, subject.code, wanted);
  if (ifTrue.length === 0) return printWhen(scope, asks(false), ifFalse, subject);
  if (ifFalse.length === 0) return printWhen(scope, asks(true), ifTrue, subject);
  const [yes, no] = [printSteps(scope, ifTrue, subject), printSteps(scope, ifFalse, subject)];
  const isYesFirst = yes.length <= no.length;
  return [...block(`if ${asks(isYesFirst).code}`, isYesFirst ? yes : no), ...otherwise(isYesFirst ? no : yes)];
}

/** Python allows only 100 levels of indentation, so a chain of conditions stays at one. */
function otherwise(lines: string[]): string[] {
  if (lines.length === 0) return [];
  const [first, ...rest] = lines as [string, ...string[]];
  const isOneIf = first.startsWith("if ") && rest.every((line) => /^( |elif |else:)/.test(line));
  return isOneIf ? [`el${first}`, ...rest] : block("else", lines);
}

function printSwitch(scope: Scope, step: StepOf<"switch">, subject: Subject): string[] {
  const key = stringLiteral(step.key);
  const arm = (steps: Step[]): string[] => printSteps(scope, steps, subject);
  const cases = step.cases.flatMap(({ values, steps }) => {
    const pattern = values.every((value) => typeof value === "string")
      ? values.map(stringLiteral).join(" | ")
      : `_ if ${printCondition(scope, { op: "among", values }, `${subject.code}[${key}]`, true).code}`;
    return block(`case ${pattern}`, arm(steps));
  });
  const match = block(`match ${subject.code}[${key}]`, [...cases, ...block("case _", arm(step.otherwise))]);
  return [...block(`if ${key} in ${subject.code}`, match), ...otherwise(arm(step.absent))];
}

function printMember(scope: Scope, { key: name, steps, required }: NamedMember): string[] {
  const key = stringLiteral(name);
  const subject = { code: `value[${key}]`, key };
  if (!required) return printWhen(scope, { code: `${key} in value` }, steps, subject);
  const [only] = steps;
  const missing = { code: `${key} not in value` };
  if (steps.length === 1 && only!.op === "call" && only!.shortcut !== undefined) {
    const isWrong = join("or", [missing, failsShortcut(scope, only!.shortcut, subject.code)]);
    return stopIf(join("and", [isWrong, failBy(scope, only!.check, key)]));
  }
  const lacks = { code: callRuntime(scope, "lacks", "place", key) };
  if (steps.length === 0) return stopIf(join("and", [missing, lacks]));
  return [...block(`if ${missing.code}`, stopIf(lacks)), ...otherwise(printSteps(scope, steps, subject))];
}

/** Counts down the keys that it has yet to meet, and always returns. */
function printSparse(scope: Scope, step: StepOf<"members">): string[] {
  const required = step.named.filter((member) => member.required);
  const printOptional = ({ key: name, steps }: NamedMember): string[] => {
    const key = stringLiteral(name);
    const checking = printSteps(scope, steps, { code: `value[${key}]`, key });
    return block(`if ${key} in value`, [...checking, ...block("if not (left := left - 1)", ["return True"])]);
  };
  return [
    ...required.flatMap((member) => printMember(scope, member)),
    // Only a quiet run knows here that no required key is missing.
    required.length === 0 ? "left = len(value)" : `left = len(value) - ${required.length} if place is None else -1`,
    ...block("if not left", ["return True"]),
    ...step.named.filter((member) => !member.required).flatMap(printOptional),
    ...printOthers(scope, step, true),
    "return True",
  ];
}

/** Unless other keys are likely, one comparison of sets usually spares the loop. */
function printOthers(scope: Scope, { named, others }: StepOf<"members">, areLikely: boolean): string[] {
  if (others.length === 0) return [];
  const subject = { code: "value[key]", key: "key" };
  if (named.length === 0) return block("for key in value", printSteps(scope, others, subject));
  const keys = named.map(({ key }) => key);
  const known = useKeys(scope, keys);
  const loop = block("for key in value", printWhen(scope, { code: `key not in ${known}` }, others, subject));
  return areLikely ? loop : block(`if not ${known}.issuperset(value)`, loop);
}

function useKeys(scope: Scope, keys: string[]): string {
  const code = bracketed("frozenset({", keys.map(stringLiteral), "})");
  return remember(scope.tables, code, () => `KEYS_${hash("sha256", code).slice(0, 12).toUpperCase()}`);
}

function printItems(scope: Scope, { prefix, rest }: StepOf<"items">): string[] {
  const positions = prefix.flatMap((steps, index) =>
    printWhen(scope, { code: `len(value) > ${index}` }, steps, { code: `value[${index}]`, key: String(index) }),
  );
  if (rest.length === 0) return positions;
  const items = prefix.length === 0 ? "value" : `value[${prefix.length}:]`;
  const body = printSteps(scope, rest, { code: "item", key: "index" });
  // On a short list, `enumerate` takes as long as all the rest.
  return [...positions, `index = ${prefix.length}`, ...block(`for item in ${items}`, [...body, "index += 1"])];
}
