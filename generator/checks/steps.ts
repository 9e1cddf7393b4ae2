import type { Kind } from "../load/json.js";
import type { Check, Issue, NamedMember, Step, Test } from "./plan.js";
import { bodiesOf, walkSteps } from "./walk.js";

/** A test, or its answer where that is known when planning. These builders fold answers away, so no plan holds one. */
export type Condition = Test | boolean;

export function not(condition: Condition): Condition {
  if (typeof condition === "boolean") return !condition;
  return condition.op === "not" ? condition.test : { op: "not", test: condition };
}

export function all(conditions: Condition[]): Condition {
  return join("all", conditions, true);
}

export function any(conditions: Condition[]): Condition {
  return join("any", conditions, false);
}

function join(op: "all" | "any", conditions: Condition[], neutral: boolean): Condition {
  if (conditions.includes(!neutral)) return !neutral;
  const tests = conditions.flatMap((test) => (typeof test === "boolean" ? [] : test.op === op ? test.tests : [test]));
  return tests.length > 1 ? { op, tests } : (tests[0] ?? neutral);
}

export function exactlyOne(conditions: Condition[]): Condition {
  const tests = conditions.filter((test) => typeof test !== "boolean");
  const certain = conditions.filter((test) => test === true).length;
  if (certain > 0) return certain === 1 && not(any(tests));
  return tests.length > 1 ? { op: "exactlyOne", tests } : (tests[0] ?? false);
}

export function isKind(...kinds: Kind[]): Condition {
  return any(kinds.map((kind) => ({ op: "kind", kind })));
}

export function member(key: string, test: Condition): Condition {
  if (typeof test === "boolean") return test && { op: "has", key };
  return { op: "member", key, test };
}

export function onKey(test: Condition): Condition {
  return typeof test === "boolean" ? test : { op: "key", test };
}

export function when(test: Condition, ifTrue: Step[], ifFalse: Step[] = []): Step[] {
  if (typeof test === "boolean") return test ? ifTrue : ifFalse;
  if (ifTrue.length === 0 && ifFalse.length === 0) return [];
  if (test.op === "not") return when(test.test, ifFalse, ifTrue);
  return [{ op: "if", test, ifTrue, ifFalse }];
}

/** Each arm nests in the one before, and whatever walks or compiles the steps has only so much stack. */
const MOST_ARMS = 256;

/** The steps of the first arm whose condition holds. */
export function firstOf(arms: [Condition, Step[]][], otherwise: Step[]): Step[] {
  if (arms.length > MOST_ARMS) {
    const [first, rest] = [arms.slice(0, arms.length >> 1), arms.slice(arms.length >> 1)];
    return when(any(first.map(([test]) => test)), firstOf(first, []), firstOf(rest, otherwise));
  }
  return arms.reduceRight((rest, [test, steps]) => when(test, steps, rest), otherwise);
}

export function call(check: Check, version?: number): Step[] {
  return [{ op: "call", check, ...(version !== undefined && { version }) }];
}

/** The check, if the steps only call it, under the version in force. */
export function soleCallOf([first, ...rest]: Step[]): Check | undefined {
  return first?.op === "call" && first.version === undefined && rest.length === 0 ? first.check : undefined;
}

/** Adds a step to `flags` that asks the test once, and gives the test of its answer. */
export function flagged(flags: Step[], flag: string, test: Condition): Condition {
  if (typeof test === "boolean") return test;
  flags.push({ op: "let", flag, test });
  return { op: "flag", flag };
}

export function fail(issue: Issue, at?: string): Step[] {
  return [at === undefined || at === "" ? { op: "fail", issue } : { op: "fail", issue, at }];
}

export function demand(test: Condition, issue: Issue, at?: string): Step[] {
  return when(test, [], fail(issue, at));
}

export function members(named: NamedMember[], others: Step[]): Step[] {
  const needed = others.length > 0 ? named : named.filter(({ steps, required }) => required || steps.length > 0);
  return needed.length + others.length === 0 ? [] : [{ op: "members", named: needed, others }];
}

export function items(prefix: Step[][], rest: Step[]): Step[] {
  const needed = rest.length > 0 ? prefix : prefix.slice(0, prefix.findLastIndex((steps) => steps.length > 0) + 1);
  return needed.length + rest.length === 0 ? [] : [{ op: "items", prefix: needed, rest }];
}

/** The step with each list of steps inside it replaced; nothing if that leaves it nothing to do. */
export function mapBodies(step: Step, replace: (body: Step[]) => Step[]): Step[] {
  switch (step.op) {
    case "if":
      return when(step.test, replace(step.ifTrue), replace(step.ifFalse));
    case "switch": {
      const cases = step.cases.map(({ values, steps }) => ({ values, steps: replace(steps) }));
      return unlessEmpty({ ...step, cases, otherwise: replace(step.otherwise), absent: replace(step.absent) });
    }
    case "members":
      return members(
        step.named.map((named) => ({ ...named, steps: replace(named.steps) })),
        replace(step.others),
      );
    case "items":
      return items(step.prefix.map(replace), replace(step.rest));
    case "contest": {
      const options = step.options.map((option) => ({ ...option, steps: replace(option.steps) }));
      return unlessEmpty({ ...step, options, otherwise: replace(step.otherwise) });
    }
    case "whenValid":
      return unlessEmpty({ ...step, steps: replace(step.steps) });
    default:
      return [step];
  }
}

function unlessEmpty(step: Step): Step[] {
  return bodiesOf(step).some(({ length }) => length > 0) ? [step] : [];
}

/** The steps without their `json` steps, and without whatever was there only for those. A tape holds nothing but JSON. */
export function forTape(steps: Step[]): Step[] {
  return replaceSteps(steps, (step) => (step.op === "json" ? [] : mapBodies(step, forTape)));
}

/** Most lists have one step or none, and are spared a copy. */
export function replaceSteps(steps: Step[], replace: (step: Step) => Step[]): Step[] {
  if (steps.length === 0) return steps;
  return withoutUnusedFlags(steps.length === 1 ? replace(steps[0]!) : steps.flatMap(replace));
}

export function withoutUnusedFlags(steps: Step[]): Step[] {
  if (!steps.some((step) => step.op === "let")) return steps;
  const used = new Set<string>();
  const kept = steps.toReversed().filter((step) => {
    if (step.op === "let" && !used.has(step.flag)) return false;
    walkSteps([step], { test: (test) => void (test.op === "flag" && used.add(test.flag)) });
    return true;
  });
  return kept.reverse();
}
