import type { Check, Step } from "../../checks/plan.js";
import { flatMap } from "../../load/lists.js";
import { countsFailures } from "../facts.js";
import { comparable, flagName, printCondition } from "./conditions.js";
import { printExpression } from "./expressions.js";
import { block, printCase, printIf, printIfElse } from "./layout.js";
import { printMembers } from "./members.js";
import { callRuntime, type Scope, useContestants, useIssue } from "./scope.js";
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
import { depthOf, memberOf, OWN_VALUE, reportAt, type Subject } from "./subject.js";
import { indent, literal, mentions, PURE, stringLiteral } from "./syntax.js";

/** The check as an arrow function. */
export function printCheck(scope: Scope, check: Check): string {
  let body = printEnding(scope, check.steps).join("\n  ");
  if (mentions(body, "tested")) body = `let tested = value;\n  ${body}`;
  if (countsFailures(check)) body = `const failures = report?.log.failures;\n  ${body}`;
  const parameters = ["value", "report", "depth"].map((name) => (mentions(body, name) ? name : `_${name}`));
  const code = `(${parameters.join(", ")}) => {\n  ${body}\n}`;
  return check.memoised ? `${PURE} ${callRuntime(scope, "memoised", code)}` : code;
}

/** The last steps that a check takes, as statements that always return. */
function printEnding(scope: Scope, steps: Step[]): string[] {
  const last = steps.at(-1);
  const earlier = steps.slice(0, -1);
  // What follows an early return shares its block with the earlier steps, and could declare their variables again.
  const clashes = last?.op === "if" && earlier.some(({ op }) => op === "members");
  const ending = last === undefined || clashes ? undefined : printReturning(scope, last);
  if (ending === undefined) return [...printSteps(scope, steps, OWN_VALUE), "return true;"];
  return [...printSteps(scope, earlier, OWN_VALUE), ...ending];
}

function printReturning(scope: Scope, step: Step): string[] | undefined {
  switch (step.op) {
    case "fail":
      return [`return !${stopsAt(scope, step, OWN_VALUE).code};`];
    case "call":
    case "json":
    case "explain":
      return [`return ${printVisit(scope, step, OWN_VALUE)};`];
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
      if (needsNoStatement(step)) return undefined;
      const exit = printIf(fork.question(step.ifTrue.length === 0), "return true;");
      return [...exit, ...printEnding(scope, [...step.ifTrue, ...step.ifFalse])];
    }
    default:
      return undefined;
  }
}

function printSteps(scope: Scope, steps: Step[], subject: Subject): string[] {
  const sharesBlock = steps.length > 1 && steps.filter(({ op }) => op === "members").length > 1;
  return flatMap(steps, (step) => {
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
      const steps = (inner: Step[], member: Subject): string[] => printSteps(scope, inner, member);
      return [printEnter(scope), ...printMembers({ scope, steps, fork: (fork) => printFork(scope, fork) }, step)];
    }
    case "items":
      return [printEnter(scope), ...printItems(scope, step)];
    case "let":
      return [`const ${flagName(step.flag)} = ${printCondition(scope, step.test, subject, true).code};`];
    case "whenValid":
      return block("if (report?.log.failures === failures)", printSteps(scope, step.steps, subject));
    case "tally":
      return [`${callRuntime(scope, "tally", step.amount)};`];
    case "spend":
      return [`${callRuntime(scope, "spend", step.steps)};`];
    case "try":
      return [`void (${printCondition(scope, step.test, subject, true).code});`];
    case "fewest":
      return printContest(scope, step, subject);
    case "seal":
      return [`${callRuntime(scope, "seal", "report", subject.code)};`];
    case "drop":
      return [`${callRuntime(scope, "drop", placeOf(scope, subject, step.path))};`];
    case "put": {
      const value = printExpression(scope, step.value, subject.code);
      const otherwise = useIssue(scope, step.otherwise);
      return [
        `${callRuntime(scope, "put", placeOf(scope, subject, step.path), value, otherwise, step.path.length - 1)};`,
      ];
    }
    case "round":
      return [`${callRuntime(scope, "round", placeOf(scope, subject), subject.code)};`];
  }
}

function placeOf(scope: Scope, { keys }: Subject, path: string[] = []): string {
  return reportAt(scope, [...keys, ...path.map(stringLiteral)]);
}

function printEnter(scope: Scope): string {
  return `${callRuntime(scope, "enter", "depth")};`;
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
  const tags = flatMap(cases, ({ values }) => values);
  const arms = flatMap(cases, ({ values, steps }) => {
    const labels = values.map((value) => `case ${literal(value)}`);
    return labels.length === 0 ? [] : printCase(labels, printArm(steps));
  });
  return block(`switch (${comparable(scope, memberOf(scope, subject, key).code, tags)})`, [
    ...arms,
    ...printCase(["case undefined"], printArm(absent)),
    ...printCase(["default"], printArm(otherwise)),
  ]);
}

function printContest(scope: Scope, { options, otherwise }: StepOf<"fewest">, subject: Subject): string[] {
  const arm = (label: string, steps: Step[]): string[] =>
    printCase([label], [...printSteps(scope, steps, subject), "break;"]);
  const winner = callRuntime(scope, "fewest", subject.code, depthOf(subject), useContestants(scope, options));
  return block(`switch (${winner})`, [
    ...options.flatMap(({ steps }, index) => arm(`case ${index}`, steps)),
    ...arm("default", otherwise),
  ]);
}

function printItems(scope: Scope, { prefix, rest }: StepOf<"items">): string[] {
  const visit = (head: string, index: string, steps: Step[]): string[] => {
    if (steps.length === 0) return [];
    const body = printSteps(scope, steps, { code: "item", keys: [index] });
    return block(head, mentions(body.join("\n"), "item") ? [`const item = value[${index}];`, ...body] : body);
  };
  return [
    ...flatMap(prefix, (steps, index) => visit(`if (value.length > ${index})`, `${index}`, steps)),
    ...visit(`for (let index = ${prefix.length}; index < value.length; index++)`, "index", rest),
  ];
}
