import type { Check, Step, StepOf } from "../../checks/plan.js";
import { countsFailures } from "../queries.js";
import { comparable, flagName, printCondition } from "./conditions.js";
import { printExpression } from "./expressions.js";
import { block, isLong, printCase, printIf, printIfElse, printReturn } from "./layout.js";
import { type Printer, printMembers, printTable } from "./members.js";
import { inOrder, needsNoStatement, printOutcome, printQuestion, printStop, takesKey } from "./outcomes.js";
import { callRuntime, type Scope, useContestants, useIssue, useKeys } from "./scope.js";
import { depthOf, memberOf, OWN_VALUE, placeAt, type Subject } from "./subject.js";
import { indent, literal, mentions, PURE, stringLiteral } from "./syntax.js";

/** The check as an arrow function. */
export function printCheck(scope: Scope, check: Check): string {
  const hasKey = takesKey(scope, check);
  const subject: Subject = hasKey ? { code: "value", keys: ["key"] } : OWN_VALUE;
  const expression = printAsExpression(scope, check, subject);
  let body = expression ?? printEnding(scope, check.steps, subject).join("\n  ");
  if (mentions(body, "tested")) body = `let tested = value;\n  ${body}`;
  if (countsFailures(check)) body = `const failures = ${callRuntime(scope, "failuresAt", "place")};\n  ${body}`;
  const parameters = ["value", "place"].map((name) => (mentions(body, name) ? name : `_${name}`));
  if (hasKey && mentions(body, "key")) parameters.push("key");
  const code = `(${parameters.join(", ")}) => ${expression ?? `{\n  ${body}\n}`}`;
  return check.memoised ? `${PURE} ${callRuntime(scope, "memoised", code)}` : code;
}

/** The outcome of a whole check, if it fits on a line. */
function printAsExpression(scope: Scope, { steps, rare }: Check, subject: Subject): string | undefined {
  const calls = steps.map((step) => {
    const isGuard = step.op === "if" && step.test.op === "kind" && step.ifFalse.length === 0;
    if (rare && isGuard && step.ifTrue.length === 1) return printTable(scope, step.ifTrue[0]!);
    return printEffect(scope, step, subject);
  });
  if (calls.length > 0 && !calls.includes(undefined)) return calls.join(" && ");
  if (steps.length === 0 || !steps.every(needsNoStatement)) return undefined;
  const outcome = printOutcome(scope, steps, subject, true);
  return isLong(outcome) || mentions(outcome.code, "tested") ? undefined : outcome.code;
}

/** For a step that can't fail: one call, which gives `true`. */
function printEffect(scope: Scope, step: Step, subject: Subject): string | undefined {
  const place = (path: string[] = []): string => placeAt(scope, [...subject.keys, ...path.map(stringLiteral)]);
  switch (step.op) {
    case "tally":
      return callRuntime(scope, "tally", subject.code, useKeys(scope, step.keys));
    case "digits":
      return callRuntime(scope, "keepDigits", place(), subject.code);
    case "round":
      return callRuntime(scope, "round", place(), subject.code);
    case "drop":
      return callRuntime(scope, "drop", place(step.path));
    default:
      return undefined;
  }
}

/** The last steps that a check takes, as statements that always return. */
function printEnding(scope: Scope, steps: Step[], subject: Subject): string[] {
  const last = steps.at(-1);
  const earlier = steps.slice(0, -1);
  // What follows an early return shares its block with the earlier steps, and could declare their variables again.
  const clashes = (last?.op === "if" || last?.op === "members") && earlier.some(({ op }) => op === "members");
  const ending = last === undefined || clashes ? undefined : printReturning(scope, last, subject);
  if (ending !== undefined) return [...printSteps(scope, earlier, subject), ...ending];
  return [...printSteps(scope, steps, subject), "return true;"];
}

function printReturning(scope: Scope, step: Step, subject: Subject): string[] | undefined {
  const ending = (steps: Step[]): string[] => printEnding(scope, steps, subject);
  if (step.op === "if" && step.ifTrue.length > 0 && step.ifFalse.length > 0) {
    const [first, condition, second] = inOrder(scope, step, subject);
    const early = ending(first);
    return [...(early.length === 1 ? printIf(condition, early[0]!) : printIfElse(condition, early)), ...ending(second)];
  }
  if (needsNoStatement(step)) return printReturn(printOutcome(scope, [step], subject, true));
  switch (step.op) {
    case "members": {
      const { lines, outcome } = printMembers(printerOf(scope), step);
      return [...lines, ...(outcome === undefined ? ["return true;"] : printReturn(outcome(true)))];
    }
    case "switch":
      return printSwitch(scope, step, subject, ending);
    case "contest":
      return printContest(scope, step, subject, ending);
    case "if": {
      const exit = printIf(printQuestion(scope, step, subject, step.ifTrue.length === 0), "return true;");
      return [...exit, ...ending([...step.ifTrue, ...step.ifFalse])];
    }
    default: {
      const effect = printEffect(scope, step, subject);
      return effect === undefined ? undefined : [`return ${effect};`];
    }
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
  const printArm = (steps: Step[]): string[] => [...printSteps(scope, steps, subject), "break;"];
  switch (step.op) {
    case "fail":
    case "call":
    case "json":
    case "explain":
      return printStop(printOutcome(scope, [step], subject, false));
    case "if": {
      if (needsNoStatement(step)) return printStop(printOutcome(scope, [step], subject, false));
      const [first, condition, second] = inOrder(scope, step, subject);
      return printIfElse(condition, printSteps(scope, first, subject), printSteps(scope, second, subject));
    }
    case "switch":
      return printSwitch(scope, step, subject, printArm);
    case "members": {
      const { lines, outcome } = printMembers(printerOf(scope), step);
      return outcome === undefined ? lines : [...lines, ...printStop(outcome(false))];
    }
    case "items":
      return [`${callRuntime(scope, "enter", "place")};`, ...printItems(scope, step)];
    case "let":
      return [`const ${flagName(step.flag)} = ${printCondition(scope, step.test, subject, true).code};`];
    case "whenValid":
      return block(
        `if (${callRuntime(scope, "failuresAt", "place")} === failures)`,
        printSteps(scope, step.steps, subject),
      );
    case "tally":
    case "digits":
    case "round":
    case "drop":
      return [`${printEffect(scope, step, subject)};`];
    case "spend":
      return [`${callRuntime(scope, "spend", step.steps)};`];
    case "try":
      return [`void (${printCondition(scope, step.test, subject, true).code});`];
    case "contest":
      return printContest(scope, step, subject, printArm);
    case "seal":
      return [`${callRuntime(scope, "seal", "place", subject.code)};`];
    case "put": {
      const place = placeAt(scope, [...subject.keys, ...step.path.map(stringLiteral)]);
      const value = printExpression(scope, step.value, subject.code);
      return [`${callRuntime(scope, "put", place, value, useIssue(scope, step.otherwise), step.path.length - 1)};`];
    }
  }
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

function printContest(
  scope: Scope,
  { options, otherwise }: StepOf<"contest">,
  subject: Subject,
  printArm: (steps: Step[]) => string[],
): string[] {
  const winner = callRuntime(scope, "contest", subject.code, depthOf(scope, subject), useContestants(scope, options));
  const ifOther = printArm(otherwise);
  const arms = options.flatMap(({ steps }, index) => {
    const arm = printArm(steps);
    return arm.join() === ifOther.join() ? [] : printCase([`case ${index}`], arm);
  });
  return block(`switch (${winner})`, [...arms, ...printCase(["default"], ifOther)]);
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
