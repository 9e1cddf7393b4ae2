import type { Check, Step } from "../../checks/plan.js";
import { countsFailures } from "../queries.js";
import { comparable, flagName, printCondition } from "./conditions.js";
import { printExpression } from "./expressions.js";
import {
  block,
  bracketed,
  type Condition,
  isLong,
  joinConditions,
  printCase,
  printIf,
  printIfElse,
  printReturn,
} from "./layout.js";
import { type Printer, printMembers, printTable } from "./members.js";
import { callRuntime, type Scope, useContestants, useIssue, useKeys } from "./scope.js";
import {
  type Fork,
  forkOf,
  inOrder,
  needsNoStatement,
  printVisit,
  type StepOf,
  stopsAt,
  stopsAtFork,
} from "./stops.js";
import { depthOf, memberOf, OWN_VALUE, placeAt, type Subject } from "./subject.js";
import { indent, literal, mentions, PURE, stringLiteral } from "./syntax.js";

/** The check as an arrow function. */
export function printCheck(scope: Scope, check: Check): string {
  const calls = check.steps.map((step) => printAsCall(scope, step, check));
  const isExpression = calls.length > 0 && !calls.includes(undefined);
  let body = isExpression ? calls.join(" && ") : printEnding(scope, check.steps).join("\n  ");
  if (mentions(body, "tested")) body = `let tested = value;\n  ${body}`;
  if (countsFailures(check)) body = `const failures = ${callRuntime(scope, "failuresAt", "place")};\n  ${body}`;
  const parameters = ["value", "place"].map((name) => (mentions(body, name) ? name : `_${name}`));
  return memoisedIf(scope, check, `(${parameters.join(", ")}) => ${isExpression ? body : `{\n  ${body}\n}`}`);
}

function memoisedIf(scope: Scope, { memoised }: Check, code: string): string {
  return memoised ? `${PURE} ${callRuntime(scope, "memoised", code)}` : code;
}

/** Code that runs the step on the check's own value and gives `true` if the check may go on, where one call can. */
function printAsCall(scope: Scope, step: Step, { rare: isRare, steps }: Check): string | undefined {
  if (step.op === "tally") return callRuntime(scope, "tally", "value", useKeys(scope, step.keys.map(stringLiteral)));
  if (step.op === "digits") return callRuntime(scope, "keepDigits", "place", "value");
  if (step.op === "round") return callRuntime(scope, "round", "place", "value");
  if (step.op === "drop") return callRuntime(scope, "drop", placeOf(scope, OWN_VALUE, step.path));
  if (step.op === "if" && needsNoStatement(step)) {
    const verdict = steps.length === 1 ? verdictOf(scope, step) : undefined;
    return verdict === undefined || mentions(verdict.code, "tested") || isLong(verdict) ? undefined : verdict.code;
  }
  const isGuard = step.op === "if" && step.test.op === "kind" && step.ifFalse.length === 0 && step.ifTrue.length === 1;
  return isRare && isGuard ? printTable(scope, step.ifTrue[0]!) : undefined;
}

/** Whether the check may go on, as `test || otherwise`, for a step that has one thing to do on one answer. */
function verdictOf(scope: Scope, step: StepOf<"if">): Condition | undefined {
  const [only, ...more] = [...step.ifTrue, ...step.ifFalse];
  if (only === undefined || more.length > 0) return undefined;
  const { code, joiner } = stopsAt(scope, only, OWN_VALUE);
  if (joiner !== undefined) return undefined;
  const isIdle = forkOf(scope, step, OWN_VALUE).question(step.ifTrue.length === 0);
  return joinConditions("||", [isIdle, { code: code.startsWith("!") ? code.slice(1) : `!${code}` }]);
}

/** The last steps that a check takes, as statements that always return. */
function printEnding(scope: Scope, steps: Step[]): string[] {
  const last = steps.at(-1);
  const earlier = steps.slice(0, -1);
  // What follows an early return shares its block with the earlier steps, and could declare their variables again.
  const clashes = (last?.op === "if" || last?.op === "members") && earlier.some(({ op }) => op === "members");
  const ending = last === undefined || clashes ? undefined : printReturning(scope, last);
  if (ending !== undefined) return [...printSteps(scope, earlier, OWN_VALUE), ...ending];
  return [...printSteps(scope, steps, OWN_VALUE), "return true;"];
}

function printReturning(scope: Scope, step: Step): string[] | undefined {
  switch (step.op) {
    case "fail":
      return [`return !${stopsAt(scope, step, OWN_VALUE).code};`];
    case "call":
    case "json":
    case "explain":
      return [`return ${printVisit(scope, step, OWN_VALUE)};`];
    case "members": {
      const { lines, last } = printMembers(printerOf(scope), step);
      return [...lines, `return ${last?.code ?? "true"};`];
    }
    case "switch":
      return printSwitch(scope, step, OWN_VALUE, (steps) => printEnding(scope, steps));
    case "if": {
      const fork = forkOf(scope, step, OWN_VALUE);
      if (step.ifTrue.length > 0 && step.ifFalse.length > 0) {
        const [first, condition, second] = inOrder(fork);
        const early = printEnding(scope, first.steps);
        const exit = early.length === 1 ? printIf(condition, early[0]!) : printIfElse(condition, early);
        return [...exit, ...printEnding(scope, second.steps)];
      }
      if (needsNoStatement(step)) {
        const verdict = verdictOf(scope, step);
        return verdict && printReturn(verdict);
      }
      const exit = printIf(fork.question(step.ifTrue.length === 0), "return true;");
      return [...exit, ...printEnding(scope, [...step.ifTrue, ...step.ifFalse])];
    }
    default:
      return undefined;
  }
}

function printerOf(scope: Scope): Printer {
  return { scope, steps: (steps, subject) => printSteps(scope, steps, subject) };
}

function printSteps(scope: Scope, steps: Step[], subject: Subject): string[] {
  const sharesBlock = steps.length > 1 && steps.filter(({ op }) => op === "members").length > 1;
  return steps.flatMap((step) => {
    const lines = printStep(scope, step, subject);
    return sharesBlock && step.op === "members" ? ["{", ...indent(lines), "}"] : lines;
  });
}

function printStep(scope: Scope, step: Step, subject: Subject): string[] {
  switch (step.op) {
    case "fail":
    case "call":
    case "json":
    case "explain":
      return printIf(stopsAt(scope, step, subject), "return false;");
    case "if":
      return printFork(scope, forkOf(scope, step, subject));
    case "switch":
      return printSwitch(scope, step, subject, (steps) => [...printSteps(scope, steps, subject), "break;"]);
    case "members": {
      const { lines, last } = printMembers(printerOf(scope), step);
      return last === undefined ? lines : [...lines, `if (!${bracketed(last)}) return false;`];
    }
    case "items":
      return [printEnter(scope), ...printItems(scope, step)];
    case "let":
      return [`const ${flagName(step.flag)} = ${printCondition(scope, step.test, subject, true).code};`];
    case "whenValid":
      return block(
        `if (${callRuntime(scope, "failuresAt", "place")} === failures)`,
        printSteps(scope, step.steps, subject),
      );
    case "tally":
      return [`${callRuntime(scope, "tally", subject.code, useKeys(scope, step.keys.map(stringLiteral)))};`];
    case "spend":
      return [`${callRuntime(scope, "spend", step.steps)};`];
    case "try":
      return [`void (${printCondition(scope, step.test, subject, true).code});`];
    case "contest":
      return printContest(scope, step, subject);
    case "seal":
      return [`${callRuntime(scope, "seal", "place", subject.code)};`];
    case "drop":
      return [`${callRuntime(scope, "drop", placeOf(scope, subject, step.path))};`];
    case "put": {
      const value = printExpression(scope, step.value, subject.code);
      const otherwise = useIssue(scope, step.otherwise);
      return [
        `${callRuntime(scope, "put", placeOf(scope, subject, step.path), value, otherwise, step.path.length - 1)};`,
      ];
    }
    case "digits":
      return [`${callRuntime(scope, "keepDigits", placeOf(scope, subject), subject.code)};`];
    case "round":
      return [`${callRuntime(scope, "round", placeOf(scope, subject), subject.code)};`];
  }
}

function placeOf(scope: Scope, { keys }: Subject, path: string[] = []): string {
  return placeAt(scope, [...keys, ...path.map(stringLiteral)]);
}

function printEnter(scope: Scope): string {
  return `${callRuntime(scope, "enter", "place")};`;
}

function printFork(scope: Scope, fork: Fork): string[] {
  const { yes, no } = fork;
  if (yes.steps.length + no.steps.length === 0) return [];
  if (yes.steps.every(needsNoStatement) && no.steps.every(needsNoStatement)) {
    return printIf(stopsAtFork(scope, fork), "return false;");
  }
  const [first, condition, second] = inOrder(fork);
  const ifTaken = printSteps(scope, first.steps, first.subject);
  return printIfElse(condition, ifTaken, printSteps(scope, second.steps, second.subject));
}

function printSwitch(
  scope: Scope,
  { key, cases, absent, otherwise }: StepOf<"switch">,
  subject: Subject,
  printArm: (steps: Step[]) => string[],
): string[] {
  const tags = cases.flatMap(({ values }) => values);
  const arms = cases.flatMap(({ values, steps }) => {
    const labels = values.map((value) => `case ${literal(value)}`);
    return labels.length === 0 ? [] : printCase(labels, printArm(steps));
  });
  const [ifAbsent, ifOther] = [printArm(absent), printArm(otherwise)];
  return block(`switch (${comparable(scope, memberOf(scope, subject, key).code, tags)})`, [
    ...arms,
    ...(ifAbsent.join() === ifOther.join() ? [] : printCase(["case undefined"], ifAbsent)),
    ...printCase(["default"], ifOther),
  ]);
}

function printContest(scope: Scope, { options, otherwise }: StepOf<"contest">, subject: Subject): string[] {
  const idle = otherwise.length === 0 ? options.filter(({ steps }) => steps.length === 0) : [];
  const arm = (label: string, steps: Step[]): string[] =>
    printCase([label], [...printSteps(scope, steps, subject), "break;"]);
  const winner = callRuntime(scope, "contest", subject.code, depthOf(scope, subject), useContestants(scope, options));
  return block(`switch (${winner})`, [
    ...options.flatMap((option, index) => (idle.includes(option) ? [] : arm(`case ${index}`, option.steps))),
    ...(otherwise.length === 0 ? [] : arm("default", otherwise)),
  ]);
}

function printItems(scope: Scope, { prefix, rest }: StepOf<"items">): string[] {
  const visit = (head: string, index: string, steps: Step[]): string[] => {
    if (steps.length === 0) return [];
    const body = printSteps(scope, steps, { code: "item", keys: [index] });
    const direct = printSteps(scope, steps, { code: `value[${index}]`, keys: [index] });
    if (direct.length === 1) return [`${head} ${direct[0]}`];
    return block(head, mentions(body.join("\n"), "item") ? [`const item = value[${index}];`, ...body] : body);
  };
  return [
    ...prefix.flatMap((steps, index) => visit(`if (value.length > ${index})`, `${index}`, steps)),
    ...visit(`for (let index = ${prefix.length}; index < value.length; index++)`, "index", rest),
  ];
}
