import type { Check, Step, StepOf } from "../../checks/plan.js";
import { type Search, contains } from "../../checks/walk.js";
import { pathOf } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import { demandsAscii } from "./ascii.js";
import { printGuard } from "./conditions.js";
import { chooseCondition, type Condition, joinConditions, printIf } from "./layout.js";
import { callRuntime, type Scope, useCheck, useIssue } from "./scope.js";
import { placeAt, type Subject } from "./subject.js";
import { stringLiteral } from "./syntax.js";

// Steps that need no statement are printed as one condition, which runs them. Their outcome is whether the check may go on.

export function needsNoStatement(step: Step): boolean {
  if (step.op === "if") return step.ifTrue.every(needsNoStatement) && step.ifFalse.every(needsNoStatement);
  return step.op === "fail" || step.op === "call" || step.op === "json" || step.op === "explain";
}

/** Whether the check only tests its value. Such a check takes its key apart from its place, and joins them only for an issue. */
export function takesKey(scope: Scope, { name, steps, memoised }: Check): boolean {
  const isPlain = (step: Step): boolean =>
    step.op === "explain"
      ? takesKey(scope, step.check)
      : step.op === "if" || (step.op === "fail" && step.at === undefined);
  const needsPlace: Search = {
    step: (step) => !isPlain(step),
    test: ({ op }) => ["passes", "count", "canonical"].includes(op),
  };
  return remember(scope.takesKey, name, () => !memoised && !contains(steps, needsPlace));
}

/** Code that is true when the test's answer is `wanted`. */
export function printQuestion(scope: Scope, step: StepOf<"if">, subject: Subject, wanted: boolean): Condition {
  return printGuard(scope, step.test, subject, wanted, () => demandsAscii(step.ifTrue));
}

/** The branch to print first, the condition for taking it, and the other. A failure leads, so that a chain forms. */
export function inOrder(scope: Scope, step: StepOf<"if">, subject: Subject): [Step[], Condition, Step[]] {
  const { ifTrue, ifFalse } = step;
  const isSwapped = ifTrue.length === 0 || failureOf(ifFalse) !== undefined;
  const condition = printQuestion(scope, step, subject, !isSwapped);
  return isSwapped ? [ifFalse, condition, ifTrue] : [ifTrue, condition, ifFalse];
}

function failureOf(steps: Step[]): StepOf<"fail"> | undefined {
  return steps.length === 1 && steps[0]!.op === "fail" ? steps[0] : undefined;
}

/** Code that is true when the outcome of the steps is `wanted`. */
export function printOutcome(scope: Scope, steps: Step[], subject: Subject, wanted: boolean): Condition {
  const parts = steps.map((step) => {
    if (step.op === "if") return printFork(scope, step, subject, wanted);
    return withSense(printCall(scope, step as StepOf<"fail" | "call" | "json" | "explain">, subject), wanted);
  });
  return joinConditions(wanted ? "&&" : "||", parts);
}

export function withSense(call: string, wanted: boolean): Condition {
  return { code: wanted ? call : `!${call}` };
}

export function printStop(condition: Condition): string[] {
  return printIf(condition, "return false;");
}

function printFork(scope: Scope, step: StepOf<"if">, subject: Subject, wanted: boolean): Condition {
  const { ifTrue, ifFalse } = step;
  const outcome = (steps: Step[]): Condition => printOutcome(scope, steps, subject, wanted);
  const [yes, no] = [failureOf(ifTrue), failureOf(ifFalse)];
  if (yes && no && yes.at === no.at) {
    const question = printQuestion(scope, step, subject, true).code;
    const issue = `${question} ? ${useIssue(scope, yes.issue)} : ${useIssue(scope, no.issue)}`;
    return withSense(printFailure(scope, issue, yes.at, subject), wanted);
  }
  if (ifTrue.length === 0 || ifFalse.length === 0) {
    const isIdle = ifTrue.length === 0;
    const question = printQuestion(scope, step, subject, isIdle === wanted);
    return joinConditions(wanted ? "||" : "&&", [question, outcome([...ifTrue, ...ifFalse])]);
  }
  const [first, condition, second] = inOrder(scope, step, subject);
  return chooseCondition(condition, outcome(first), outcome(second));
}

function printFailure(scope: Scope, issue: string, at: string | undefined, { code, keys }: Subject): string {
  const path = [...keys, ...pathOf(at ?? "").map(stringLiteral)];
  const args = [placeAt(scope, path.slice(0, -1)), issue, ...path.slice(-1)];
  return at === undefined ? callRuntime(scope, "fail", code, ...args) : callRuntime(scope, "failAt", ...args);
}

function printCall(scope: Scope, step: StepOf<"fail" | "call" | "json" | "explain">, subject: Subject): string {
  const { code, keys } = subject;
  if (step.op === "fail") return printFailure(scope, useIssue(scope, step.issue), step.at, subject);
  const args = (): string => `${code}, ${placeAt(scope, keys)}`;
  if (step.op === "json") return callRuntime(scope, "isJson", args());
  const check = useCheck(scope, step.check);
  if (step.op === "call" && step.version !== undefined)
    return callRuntime(scope, "underVersion", step.version, check, args());
  const given = keys.length === 1 && takesKey(scope, step.check) ? `${code}, place, ${keys[0]}` : args();
  return step.op === "explain" ? callRuntime(scope, "failBy", check, given) : `${check}(${given})`;
}
