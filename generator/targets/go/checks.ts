import type { Limits, Weight } from "../../checks/limits.js";
import type { Check, Entry, Issue, NamedMember, Stage, Step } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { pointerOf } from "../../load/json.js";
import { flatMap } from "../../load/lists.js";
import { countsFailures, hasUsualStages } from "../facts.js";
import { branchOn, condition, conditionAnd, contest, flagName, noteSearches, type Scope } from "./conditions.js";
import type { Helpers } from "./helpers.js";
import { ruleCall } from "./rules.js";
import {
  block,
  eachEntry,
  eachItem,
  functionBody,
  groupBy,
  ifChain,
  quote,
  switchOn,
  type Arm,
  type Code,
} from "./syntax.js";

/** One check, as `checks.hbs` places it. */
export interface CheckView {
  name: string;
  /** Tells its memos from those of other checks. It counts from 1. */
  memo?: number;
  body: string;
}

interface CheckScope extends Scope {
  /** How many variables of each name the check has declared. */
  variables: Map<string, number>;
}

export function printChecks(checks: Check[], helpers: Helpers): CheckView[] {
  let memos = 0;
  return checks.map((check) => {
    const { name, steps, memoised } = check;
    const code = printToEnd(forTape(steps), { value: "n", helpers, variables: new Map() });
    const start = countsFailures(check) ? ["failed := t.failed"] : [];
    return { name, memo: memoised ? ++memos : undefined, body: functionBody([...start, ...code]) };
  });
}

export function entryLiteral(entry: Entry): string {
  const { accept, meter, round, digits, weight, stages } = entry;
  const fields = [
    ...Object.entries({ accept, meter, round, digits }).flatMap(([key, check]) =>
      check ? `${key}: check${check.name}` : [],
    ),
    ...(weight === undefined ? [] : [`weight: &${weightLiteral(weight)}`]),
    ...(hasUsualStages(entry) ? [] : [`stages: ${stagesLiteral(stages)}`]),
  ];
  return `entry{${fields.join(", ")}}`;
}

function weightLiteral({ bytes, levels, objectsOnly, table }: Weight): string {
  return `weight{${bytes}, ${levels}, ${objectsOnly}, ${table}}`;
}

/** One row for all the keys of one weight. */
export function keyWeightRows(weights: Limits["weights"]): string[] {
  const groups = groupBy([...weights], ([, weight]) => weightLiteral(weight));
  return [...groups].map(([weight, group]) => `{${weight}, []string{${group.map(([key]) => quote(key)).join(", ")}}},`);
}

export function stagesLiteral(stages: Stage[]): string {
  return `[]stage{${stages.map(({ code, check }) => `{"${code}", check${check.name}}`).join(", ")}}`;
}

export function issueArguments({ keyword, message }: Issue): string {
  return `${quote(keyword)}, ${quote(message)}`;
}

function printSteps(steps: Step[], scope: CheckScope): Code {
  const repeated = repeatedSearches(steps, scope);
  return flatMap(steps, (step) => {
    const searches = repeated?.get(step)?.map((key) => {
      const member = nextVariable("member", scope);
      scope = { ...scope, members: new Map(scope.members).set(key, member) };
      return `${member} := t.anyMember(${scope.value}, ${quote(key)})`;
    });
    return searches === undefined ? printStep(step, scope) : [...searches, ...printStep(step, scope)];
  });
}

/** The keys that the steps would search for more than once, by the first step that does. */
function repeatedSearches(steps: Step[], { members }: Scope): Map<Step, string[]> | undefined {
  const searches: [key: string, step: Step][] = [];
  for (const step of steps) {
    const keys: string[] = [];
    if (step.op === "if" || step.op === "let") noteSearches(step.test, keys);
    for (const key of keys) if (!members?.has(key)) searches.push([key, step]);
  }
  if (searches.length < 2) return undefined;
  const firstUse = new Map<string, Step>();
  const repeated = new Set<string>();
  for (const [key, step] of searches) {
    if (firstUse.has(key)) repeated.add(key);
    else firstUse.set(key, step);
  }
  return groupBy([...repeated], (key) => firstUse.get(key)!);
}

/** Inside a loop over the members or items. */
function entryScope({ helpers, variables }: CheckScope): CheckScope {
  return { value: "m", helpers, variables };
}

function nextVariable(name: string, { variables }: CheckScope): string {
  const count = (variables.get(name) ?? 0) + 1;
  variables.set(name, count);
  return count === 1 ? name : name + count;
}

/** For the steps that end a check. A last `if` returns early from its short side, which keeps the other unindented. */
function printToEnd(steps: Step[], scope: CheckScope): Code {
  const last = steps.at(-1);
  const before = () => printSteps(steps.slice(0, -1), scope);
  if (last?.op === "call") return [...before(), `return ${callOf(last, scope)}`];
  if (last?.op === "fail" || last?.op === "explain") return [...before(), `return !${stopper(last, scope)}`];
  if (last?.op !== "if" || !(isRefusal(last.ifTrue) || isRefusal(last.ifFalse)))
    return [...printSteps(steps, scope), "return true"];
  const holds = isRefusal(last.ifTrue);
  const [refusal, rest] = holds ? [last.ifTrue, last.ifFalse] : [last.ifFalse, last.ifTrue];
  const guard = block(`if ${condition(last.test, scope, holds)}`, printToEnd(refusal, scope));
  return [...before(), guard, ...printToEnd(rest, scope)];
}

function isRefusal(steps: Step[]): boolean {
  return steps.length === 1 && (steps[0]!.op === "fail" || steps[0]!.op === "explain");
}

function callOf({ check, version }: Step & { op: "call" }, { value }: Scope): string {
  return version === undefined
    ? `check${check.name}(t, ${value})`
    : `t.under(${version}, check${check.name}, ${value})`;
}

function stopIf(test: string): string {
  return `if ${test} {\nreturn false\n}`;
}

/** For a step that does nothing but perhaps end the check: an expression that runs it, and is true if it does. */
function stopper(step: Step | undefined, scope: Scope): string | undefined {
  if (step?.op === "explain") return `t.explain(check${step.check.name}, ${scope.value})`;
  if (step?.op !== "fail") return step?.op === "call" ? `!${callOf(step, scope)}` : undefined;
  const issue = issueArguments(step.issue);
  if (step.at === undefined) return `t.fail(${scope.value}, ${issue})`;
  return `t.failAt(${scope.value}, ${quote(step.at)}, ${issue})`;
}

function printStep(step: Step, scope: CheckScope): Code {
  const { value, helpers } = scope;
  switch (step.op) {
    case "fail":
    case "call":
    case "explain":
      return [stopIf(stopper(step, scope)!)];
    case "if":
      return [printIf(step, scope)];
    case "switch": {
      const cases = step.cases.map(({ values, steps }) => ({ values, body: printSteps(steps, scope) }));
      const absent = { condition: "tag.isAbsent()", body: printSteps(step.absent, scope) };
      const otherwise = printSteps(step.otherwise, scope);
      const rest = absent.body.join() === otherwise.join() ? otherwise : [ifChain([absent], otherwise)];
      return [branchOn(`t.member(${value}, ${quote(step.key)})`, cases, rest, helpers)];
    }
    case "members":
      return printMembers(step.named, step.others, scope);
    case "items": {
      const entry = entryScope(scope);
      const prefix = step.prefix.map((steps) => printSteps(steps, entry));
      return [eachItem(value, prefix, printSteps(step.rest, entry))];
    }
    case "let":
      return [`${flagName(step.flag)} := ${condition(step.test, scope)}`];
    case "whenValid":
      return [block("if t.failed == failed", printSteps(step.steps, scope))];
    case "seal":
      return [`t.seal(${value})`];
    case "json":
      return [];
    case "tally":
      return [`t.tallyKeys(${[value, ...step.keys.map(quote)].join(", ")})`];
    case "contest": {
      const options = step.options.map((option) => ({ ...option, body: printSteps(option.steps, scope) }));
      return [contest(value, options, printSteps(step.otherwise, scope))];
    }
    case "spend":
      return [`t.spend(${step.steps})`];
    case "try":
      return [`_ = ${condition(step.test, scope)}`];
    case "drop":
      return [`t.drop(${[value, ...step.path.map(quote)].join(", ")})`];
    case "put": {
      const operands = [value, ruleCall(step.value, value, helpers), issueArguments(step.otherwise)];
      return [`t.put(${[...operands, ...step.path.map(quote)].join(", ")})`];
    }
    case "digits":
      return [stopIf(`t.failRounded(${value})`)];
    case "round":
      return [`t.round(${value})`];
  }
}

type If = Step & { op: "if" };

/** The shorter side comes first, so that a further `if` on the other side continues the chain. */
function printIf(first: If, scope: CheckScope): string {
  const arms: Arm[] = [];
  let rest: Step[] = [first];
  while (rest.length === 1 && rest[0]!.op === "if") {
    const { test, ifTrue, ifFalse }: If = rest[0]!;
    const holds = ifTrue.length > 0 && (isRefusal(ifTrue) || !isRefusal(ifFalse));
    const body = holds ? ifTrue : ifFalse;
    rest = holds ? ifFalse : ifTrue;
    const stop = body.length === 1 && rest.length === 0 ? stopper(body[0], scope) : undefined;
    arms.push(
      stop === undefined
        ? { condition: condition(test, scope, holds), body: printSteps(body, scope) }
        : { condition: conditionAnd(test, scope, holds, stop), body: ["return false"] },
    );
  }
  const stop = rest.length === 1 ? stopper(rest[0], scope) : undefined;
  if (stop !== undefined) return ifChain([...arms, { condition: stop, body: ["return false"] }]);
  return ifChain(arms, printSteps(rest, scope));
}

/** A search stops at its key, so a few cost less than a loop over every member. */
const FEW_SEARCHES = 2;

/** Keys on a tape are distinct, so a count tells whether any member that matters is missing. */
function printMembers(named: NamedMember[], others: Step[], scope: CheckScope): Code {
  const entry = entryScope(scope);
  const expected = named.filter(({ required }) => required).map(({ key }) => key);
  const failMissing = `t.failMissing(${[scope.value, ...expected.sort(byPointer).map(quote)].join(", ")})`;
  if (others.length === 0 && named.length <= FEW_SEARCHES && named.every(({ steps }) => steps.length === 0))
    return [stopIf(failMissing)];
  const found = expected.length > 0 ? nextVariable("found", scope) : "";

  const keysByBody = groupBy(named, ({ steps, required }) =>
    [...(required ? [`${found}++`] : []), ...printSteps(steps, entry)].join("\n"),
  );
  const arms = [...keysByBody].map(([body, group]) => ({
    condition: group.map(({ key }) => quote(key)).join(", "),
    body: body === "" ? [] : [body],
  }));
  const rest = printSteps(others, entry);
  const loop = eachEntry(scope.value, arms.length === 0 ? rest : [switchOn("string(t.key(m))", arms, rest)]);
  return expected.length === 0
    ? [loop]
    : [`${found} := 0`, loop, stopIf(`${found} < ${expected.length} && ${failMissing}`)];
}

function byPointer(a: string, b: string): number {
  return Buffer.compare(Buffer.from(pointerOf([a])), Buffer.from(pointerOf([b])));
}
