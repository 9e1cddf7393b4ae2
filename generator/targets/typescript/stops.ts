import type { Step } from "../../checks/plan.js";
import { pathOf } from "../../load/json.js";
import { demandsAscii } from "./ascii.js";
import { printCondition, printGuard } from "./conditions.js";
import { chooseCondition, type Condition, joinConditions } from "./layout.js";
import { callRuntime, type Scope, useCheck, useIssue } from "./scope.js";
import { placeAt, type Subject } from "./subject.js";
import { stringLiteral } from "./syntax.js";

// Steps that need no statement are printed as one condition, which runs them and is true if the check should stop.

export type StepOf<Op extends Step["op"]> = Extract<Step, { op: Op }>;

export interface Branch {
  steps: Step[];
  subject: Subject;
}

/** `question` gives code that is true when the answer is `wanted`. One of the branches may be empty. */
export interface Fork {
  question(wanted: boolean): Condition;
  yes: Branch;
  no: Branch;
}

export function forkOf(scope: Scope, { test, ifTrue, ifFalse }: StepOf<"if">, subject: Subject): Fork {
  return {
    question: (wanted) => printGuard(scope, test, subject, wanted, () => demandsAscii(ifTrue)),
    yes: { steps: ifTrue, subject },
    no: { steps: ifFalse, subject },
  };
}

/** The branch to print first, the condition for taking it, and the other. A failure leads, so that a chain forms. */
export function inOrder({ question, yes, no }: Fork): [Branch, Condition, Branch] {
  return yes.steps.length === 0 || failureOf(no) ? [no, question(false), yes] : [yes, question(true), no];
}

function failureOf({ steps }: Branch): StepOf<"fail"> | undefined {
  return steps.length === 1 && steps[0]!.op === "fail" ? steps[0] : undefined;
}

export function needsNoStatement(step: Step): boolean {
  if (step.op === "if") return step.ifTrue.every(needsNoStatement) && step.ifFalse.every(needsNoStatement);
  return step.op === "fail" || step.op === "call" || step.op === "json" || step.op === "explain";
}

/** For a step that needs no statement. */
export function stopsAt(scope: Scope, step: Step, subject: Subject): Condition {
  if (step.op === "if") return stopsAtFork(scope, forkOf(scope, step, subject));
  if (step.op === "fail") return { code: printFailure(scope, useIssue(scope, step.issue), step.at, subject) };
  if (step.op === "call" && step.shortcut !== undefined && subject.keys.length === 1) {
    const explained = callRuntime(
      scope,
      "failBy",
      useCheck(scope, step.check),
      subject.code,
      "place",
      subject.keys[0]!,
    );
    return joinConditions("&&", [printCondition(scope, step.shortcut, subject, false), { code: explained }]);
  }
  return { code: `!${printVisit(scope, step as StepOf<"call" | "json" | "explain">, subject)}` };
}

export function stopsAtAll(scope: Scope, steps: Step[], subject: Subject): Condition {
  return joinConditions(
    "||",
    steps.map((step) => stopsAt(scope, step, subject)),
  );
}

export function stopsAtFork(scope: Scope, fork: Fork): Condition {
  const stopsIn = ({ steps, subject }: Branch): Condition => stopsAtAll(scope, steps, subject);
  const [ifYes, ifNo] = [failureOf(fork.yes), failureOf(fork.no)];
  if (ifYes && ifNo && ifYes.at === ifNo.at && fork.yes.subject === fork.no.subject) {
    const issue = `${fork.question(true).code} ? ${useIssue(scope, ifYes.issue)} : ${useIssue(scope, ifNo.issue)}`;
    return { code: printFailure(scope, issue, ifYes.at, fork.yes.subject) };
  }
  const [first, condition, second] = inOrder(fork);
  if (second.steps.length === 0) return joinConditions("&&", [condition, stopsIn(first)]);
  return chooseCondition(condition, stopsIn(first), stopsIn(second));
}

function printFailure(scope: Scope, issue: string, at: string | undefined, subject: Subject): string {
  const keys = at === undefined ? subject.keys : [...subject.keys, ...pathOf(at).map(stringLiteral)];
  return callRuntime(scope, "fail", placeAt(scope, keys.slice(0, -1)), issue, ...keys.slice(-1));
}

/** A call that hands the subject on, and is true if the check may go on. */
export function printVisit(scope: Scope, step: StepOf<"call" | "json" | "explain">, subject: Subject): string {
  const args = `${subject.code}, ${placeAt(scope, subject.keys)}`;
  if (step.op === "json") return callRuntime(scope, "isJson", args);
  const check = useCheck(scope, step.check);
  if (step.op === "explain") return `(!${callRuntime(scope, "isQuiet", "place")} && ${check}(${args}))`;
  return step.version === undefined
    ? `${check}(${args})`
    : callRuntime(scope, "underVersion", step.version, check, args);
}
