import type { Issue, Step } from "../../checks/plan.js";
import { contains } from "../../checks/walk.js";
import { condition, conditionAnd, contestOf } from "./conditions.js";
import { ruleCall } from "./rules.js";
import type { Scope } from "./scope.js";
import { block, call, quote, switchOn, type Code } from "./syntax.js";

interface StepScope extends Scope {
  /** Declares a table for a step that is better said as one, as every loop is, and gives its name. */
  asTable(step: Step): string | undefined;
}

/** Steps as a function of the node `n`. */
export function functionOf(steps: Step[], scope: StepScope): string {
  const hasFlags = contains(steps, { step: ({ op }) => op === "let" });
  return block("func(t *tape, n *node) bool", [
    ...(hasFlags ? ["defer t.keepFlags(len(t.flags))"] : []),
    ...(steps.at(-1)?.op === "whenValid" ? ["failed := t.failed"] : []),
    ...printToEnd(steps, scope),
  ]);
}

export function issueArguments({ keyword, message }: Issue): string {
  return `${quote(keyword)}, ${quote(message)}`;
}

function printSteps(steps: Step[], scope: StepScope): Code {
  return steps.flatMap((step) => printStep(step, scope));
}

/** For the steps that end a check. A last `if` returns early from its short side, which keeps the other unindented. */
function printToEnd(steps: Step[], scope: StepScope): Code {
  const last = steps.at(-1);
  const before = () => printSteps(steps.slice(0, -1), scope);
  const result = last && resultOf(last, scope);
  if (result !== undefined) return [...before(), `return ${result}`];
  if (last?.op === "contest")
    return [...before(), printContest(last, scope, printToEnd), ...printToEnd(last.otherwise, scope)];
  if (last?.op !== "if") return [...printSteps(steps, scope), "return true"];
  const holds =
    last.ifFalse.length > 0 && (isRefusal(last.ifTrue) || !isRefusal(last.ifFalse) || last.ifTrue.length === 0);
  const [short, rest] = holds ? [last.ifTrue, last.ifFalse] : [last.ifFalse, last.ifTrue];
  const only = short.length === 0 && rest.length === 1 ? resultOf(rest[0]!, scope) : undefined;
  if (only !== undefined) return [...before(), `return ${condition(last.test, scope, holds)} || ${only}`];
  const guard = block(`if ${condition(last.test, scope, holds)}`, printToEnd(short, scope));
  return [...before(), guard, ...printToEnd(rest, scope)];
}

function resultOf(step: Step, scope: StepScope): string | undefined {
  const stop = stopper(step, scope);
  return stop && (stop.startsWith("!") ? stop.slice(1) : `!${stop}`);
}

export function isRefusal(steps: Step[]): boolean {
  return steps.length === 1 && (steps[0]!.op === "fail" || steps[0]!.op === "explain");
}

/** For a step that does nothing but perhaps end the check: an expression that runs it, and is true if it does. */
function stopper(step: Step, scope: StepScope): string | undefined {
  switch (step.op) {
    case "fail":
      if (step.at === undefined) return `t.fail(n, ${issueArguments(step.issue)})`;
      return `t.failAt(n, ${quote(step.at)}, ${issueArguments(step.issue)})`;
    case "explain":
      return `t.explain(&check${step.check.name}, n)`;
    case "call":
      return `!t.${step.version === undefined ? "run(" : `under(${step.version}, `}&check${step.check.name}, n)`;
    case "digits":
      return "t.failRounded(n)";
    default: {
      const table = scope.asTable(step);
      return table && `!t.run(&${table}, n)`;
    }
  }
}

function printStep(step: Step, scope: StepScope): Code {
  const stop = stopper(step, scope);
  if (stop !== undefined) return [block(`if ${stop}`, ["return false"])];
  switch (step.op) {
    case "fail":
    case "explain":
    case "call":
    case "digits":
    case "members":
    case "items":
    case "json":
      return [];
    case "if":
      return [printIf(step, scope)];
    case "switch": {
      const arms = step.cases.map(({ values, steps }) => ({
        condition: condition({ op: "among", values }, { ...scope, value: "tag" }),
        body: printSteps(steps, scope),
      }));
      arms.push({ condition: "tag.isAbsent()", body: printSteps(step.absent, scope) });
      return [switchOn(`tag := t.member(n, ${quote(step.key)});`, arms, printSteps(step.otherwise, scope))];
    }
    case "let":
      return [call("t.let", quote(step.flag), condition(step.test, scope))];
    case "whenValid":
      return [block("if t.failed == failed", printSteps(step.steps, scope))];
    case "seal":
    case "round":
      return [`t.${step.op}(n)`];
    case "tally":
      return [call("t.tallyKeys", "n", ...step.keys.map(quote))];
    case "contest":
      return [printContest(step, scope, printSteps, printSteps(step.otherwise, scope))];
    case "spend":
      return [`t.spend(${step.steps})`];
    case "try":
      return [`_ = ${condition(step.test, scope)}`];
    case "drop":
      return [call("t.drop", "n", ...step.path.map(quote))];
    case "put":
      return [call("t.put", "n", ruleCall(step.value, scope), issueArguments(step.otherwise), ...step.path.map(quote))];
  }
}

/** An option that does as `otherwise` does has no case. */
function printContest(step: Step & { op: "contest" }, scope: StepScope, print: typeof printSteps, last?: Code): string {
  const otherwise = print(step.otherwise, scope).join();
  const arms = step.options.map(({ steps }, at) => ({ condition: String(at), body: print(steps, scope) }));
  const distinct = arms.filter(({ body }) => body.join() !== otherwise);
  return switchOn(contestOf(step.options), distinct, last);
}

/** The shorter side comes first, so that a further `if` on the other side continues the chain. */
function printIf({ test, ifTrue, ifFalse }: Step & { op: "if" }, scope: StepScope): string {
  const holds = ifTrue.length > 0 && (isRefusal(ifTrue) || !isRefusal(ifFalse));
  const [body, rest] = holds ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
  const stop = rest.length === 0 && body.length === 1 ? stopper(body[0]!, scope) : undefined;
  if (stop !== undefined) return block(`if ${conditionAnd(test, scope, holds, stop)}`, ["return false"]);
  const first = block(`if ${condition(test, scope, holds)}`, printSteps(body, scope));
  const other = printSteps(rest, scope);
  if (other.length === 0) return first;
  return other.length === 1 && other[0]!.startsWith("if ")
    ? `${first} else ${other[0]}`
    : block(`${first} else`, other);
}
