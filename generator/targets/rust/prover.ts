// Runs the plan on what is known of a value, in place of the value.

import { type Step, type StepOf, type Test, WIRE_ISSUES } from "../../checks/plan.js";
import { call, demand, soleCallOf } from "../../checks/steps.js";
import { type Scalar, kindOf } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import { structureOf } from "../../model/references.js";
import { type Child, constant, type Lead, leadsOf, type Possibility, type Value } from "./knowledge.js";

/** What holds of every such value, or nothing if that isn't known. */
export type Answer = boolean | undefined;

/** How far below a value a proof looks. A check of a named type is known to pass without a look inside. */
const MOST_LEVELS = 4;

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

function every<Item>(items: Iterable<Item>, ask: (item: Item) => Answer): Answer {
  let all: Answer = true;
  for (const item of items) {
    const answer = ask(item);
    if (answer === false) return false;
    if (answer === undefined) all = undefined;
  }
  return all;
}

/** The answer that all the items give. */
function agreed<Item>(items: Item[], ask: (item: Item) => Answer): Answer {
  const first = items.length === 0 ? undefined : ask(items[0]!);
  return first !== undefined && items.slice(1).every((item) => ask(item) === first) ? first : undefined;
}

const spellings = new WeakMap<Test, string>();

/** Equal for equal tests. Nothing for one whose answer depends on more than the current value. */
export function spellingOf(test: Test): string | undefined {
  const spelling = remember(spellings, test, () =>
    JSON.stringify(test, (key, value) => {
      if (typeof value === "bigint" || typeof value === "number") return { [typeof value]: String(value) };
      return key === "check" || key === "matcher" ? value.name : value;
    }),
  );
  return /"op":"(?:flag|key)"/.test(spelling) ? undefined : spelling;
}

const branchIndexes = new WeakMap<Step, Map<Scalar, Step[]>>();

function branchFor(step: StepOf<"switch">, tag: Scalar): Step[] {
  const index = remember(branchIndexes, step, () => {
    return new Map(step.cases.toReversed().flatMap(({ values, steps }) => values.map((value) => [value, steps])));
  });
  return index.get(tag) ?? step.otherwise;
}

function passing(value: Value, steps: Step[]): Value {
  return { ...value, passes: [...value.passes, ...steps] };
}

/** Whether its values are few and known, as those of a tag are. */
function isListed(value: Value | undefined): boolean {
  return value === undefined || value.fixed !== undefined || structureOf(value.shape).kind === "enum";
}

function childOf({ children, others }: Possibility, key: string | number): Child | undefined {
  return children.get(key) ?? (others && { value: others, present: false });
}

/** Sizes, or numbers, that include the least and the greatest that the value can have. None if those aren't known. */
function extremesOf(
  { among, children, others }: Possibility,
  measure: (Test & { op: "compare" })["measure"],
): number[] {
  if (measure === "number") return among?.map(Number) ?? [];
  if (measure === "length") return among?.map((text) => [...String(text)].length) ?? [];
  const fewest = [...children.values()].filter(({ present }) => present).length;
  return [fewest, others === undefined ? children.size : Number.MAX_VALUE];
}

/** What a step asks of one member or item. */
interface Visit {
  key: string | number;
  steps: Step[];
  required?: boolean;
}

/** One for each child that the step or the value names, and the steps for the others. An item's key is its position. */
function visitsOf(it: Possibility, step: StepOf<"members" | "items">): { visits: Visit[]; others: Step[] } {
  const named: Visit[] = step.op === "members" ? step.named : step.prefix.map((steps, key) => ({ key, steps }));
  const others = step.op === "members" ? step.others : step.rest;
  const keys = new Set(named.map(({ key }) => key));
  const unnamed = [...it.children.keys()].filter((key) => !keys.has(key));
  return { visits: [...named, ...unnamed.map((key) => ({ key, steps: others }))], others };
}

/** Whether the value can be this scalar. */
function canBe({ kind, among, besides }: Possibility, scalar: Scalar): boolean {
  return kind === kindOf(scalar) && !besides.includes(scalar) && (among?.includes(scalar) ?? true);
}

/** Judges quiet runs outside any version. Once its `effort` is spent, it knows nothing. */
export class Prover {
  private level = 0;
  private readonly expanded = new Map<Value, Possibility[]>();

  constructor(private effort: number) {}

  /** Whether the value passes the steps. */
  passes(value: Value, steps: Step[]): Answer {
    const { shape, direct, passes } = value;
    const own = direct && shape.kind === "ref" && shape.mapped === undefined ? shape.type.entry.accept : undefined;
    const callee = (step: Step): string | undefined => soleCallOf([step])?.name;
    const passed = [own?.name, ...passes.map(callee)].filter((name) => name !== undefined);
    const isKnown = (step: Step): boolean => step.op === "json" || passed.includes(callee(step)!);
    return steps.every(isKnown) || this.below(value, (each) => this.verdict(each, steps));
  }

  /** Whether all these forms pass the steps. */
  proves(leads: Lead[], steps: Step[]): boolean {
    return leads.every((lead) => this.verdict(this.follow(lead), steps) === true);
  }

  verdict(it: Possibility, steps: Step[]): Answer {
    return every(steps, (step) => (--this.effort < 0 ? undefined : this.step(it, step)));
  }

  /** The answer that all the forms of a member or an item give. */
  private below(value: Value, ask: (it: Possibility) => Answer): Answer {
    if (this.level >= MOST_LEVELS || this.effort < 0) return undefined;
    this.level++;
    const answer = agreed(this.possibilitiesOf(value), ask);
    this.level--;
    return answer;
  }

  private possibilitiesOf(value: Value): Possibility[] {
    return remember(this.expanded, value, () => {
      const leads = leadsOf(value);
      this.effort -= leads.length;
      return leads.map((lead) => this.follow(lead));
    });
  }

  /** The form, with what its steps tell. */
  follow({ possibility, passes, tag }: Lead): Possibility {
    this.learn(possibility, passes);
    if (tag === undefined) return possibility;
    possibility.children.set(tag.key, { value: constant(tag.value), present: true });
    return { ...possibility, passed: new Set(), answers: new Map() };
  }

  private step(it: Possibility, step: Step): Answer {
    switch (step.op) {
      case "fail":
      case "explain":
        return false;
      case "json":
      case "seal":
      case "let":
      case "tally":
        return true;
      case "if":
      case "switch":
        return agreed(this.branches(it, step), (steps) => this.verdict(it, steps));
      case "whenValid":
        return this.verdict(it, step.steps);
      case "call":
        if (step.version !== undefined) return undefined;
        return it.passed.has(step.check.name) || this.verdict(it, step.check.steps);
      case "members":
        return it.kind === "object" ? this.children(it, step) : undefined;
      case "items":
        return it.kind === "array" ? this.children(it, step) : undefined;
      case "contest":
      case "spend":
      case "try":
      case "drop":
      case "put":
      case "round":
      case "digits":
        return undefined;
    }
  }

  /** The branches that the value may take. */
  branches(it: Possibility, step: StepOf<"if" | "switch">): Step[][] {
    if (step.op === "if") {
      const answer = this.answer(it, step.test);
      return answer === undefined ? [step.ifTrue, step.ifFalse] : [answer ? step.ifTrue : step.ifFalse];
    }
    const tag = childOf(it, step.key);
    if (tag === undefined) return [step.absent];
    const tagged = this.possibilitiesOf(tag.value).flatMap((each) => {
      if (each.among !== undefined) return each.among.map((value) => branchFor(step, value));
      this.effort -= step.cases.length;
      const cases = step.cases.filter(({ values }) => values.some((value) => canBe(each, value)));
      return [...cases.map(({ steps }) => steps), step.otherwise];
    });
    return [...new Set(tag.present ? tagged : [...tagged, step.absent])];
  }

  private children(it: Possibility, step: StepOf<"members" | "items">): Answer {
    const { visits, others } = visitsOf(it, step);
    this.effort -= (step.op === "members" ? step.named : step.prefix).length;
    const ask = ({ key, steps, required = false }: Visit): Answer => {
      const child = childOf(it, key);
      if (child === undefined) return !required;
      const answer = this.passes(child.value, steps);
      // A child that may be absent decides only if its absence would do the same.
      return child.present || answer === !required ? answer : undefined;
    };
    // A tag is the quickest way to rule a branch out.
    const mayBeTag = ({ key }: Visit): boolean => isListed(it.children.get(key)?.value);
    const listed = every([...visits.filter(mayBeTag), ...visits.filter((visit) => !mayBeTag(visit))], ask);
    if (listed !== true || it.others === undefined) return listed;
    // There may be no other child, so one that would fail decides nothing.
    return this.passes(it.others, others) === true ? true : undefined;
  }

  private answer(it: Possibility, test: Test): Answer {
    if (--this.effort < 0) return undefined;
    return this.deduce(it, test) ?? (it.answers.size === 0 ? undefined : it.answers.get(spellingOf(test) ?? ""));
  }

  private deduce(it: Possibility, test: Test): Answer {
    switch (test.op) {
      case "kind":
        return it.kind === test.kind;
      case "integer":
        if (it.kind !== "number") return false;
        return it.integer === "safe" || (it.integer === "exact" && test.exact) || undefined;
      case "among": {
        if (it.among === undefined) return test.values.some((value) => canBe(it, value)) ? undefined : false;
        const values = new Set(test.values);
        return agreed(it.among, (value) => values.has(value));
      }
      case "compare": {
        const { measure, relation, limit } = test;
        const holds = (size: number): boolean =>
          size === limit ? relation.endsWith("=") : size < limit === relation.startsWith("<");
        return agreed(extremesOf(it, measure), holds);
      }
      case "has":
      case "member": {
        const child = childOf(it, test.key);
        if (child === undefined) return false;
        const answer = test.op === "has" || this.below(child.value, (each) => this.answer(each, test.test));
        return child.present || answer === false ? answer : undefined;
      }
      case "passes":
        return this.step(it, { op: "call", check: test.check });
      case "version":
        return true;
      case "not":
        return not(this.answer(it, test.test));
      case "all":
        return every(test.tests, (each) => this.answer(it, each));
      case "any":
        return not(every(test.tests, (each) => not(this.answer(it, each))));
      case "exactlyOne": {
        const answers = test.tests.map((each) => this.answer(it, each));
        return answers.includes(undefined) ? undefined : answers.filter(Boolean).length === 1;
      }
      case "compareDigits":
      case "multipleOf":
      case "canonical":
      case "matches":
      case "leapSecond":
      case "unique":
      case "count":
      case "key":
      case "flag":
      case "holds":
        return undefined;
    }
  }

  /** Adds to what is known of a value that it passes the steps. */
  learn(it: Possibility, steps: Step[]): void {
    for (const step of steps) {
      if (--this.effort < 0) return;
      if (step.op === "call" && step.version === undefined && !it.passed.has(step.check.name)) {
        it.passed.add(step.check.name);
        this.learn(it, step.check.steps);
      } else if (step.op === "whenValid") {
        this.learn(it, step.steps);
      } else if (step.op === "if" || step.op === "switch") {
        this.learnBranch(it, step);
      } else if (step.op === "members" || step.op === "items") {
        this.learnChildren(it, step);
      }
    }
  }

  private learnBranch(it: Possibility, step: StepOf<"if" | "switch">): void {
    const possible = this.branches(it, step);
    const [taken, another] =
      possible.length === 1 ? possible : possible.filter((steps) => this.verdict(it, steps) !== false);
    if (taken === undefined || another !== undefined) return;
    if (step.op === "if" && possible.length > 1) this.assume(it, step.test, taken === step.ifTrue);
    this.learn(it, taken);
  }

  private learnChildren(it: Possibility, step: StepOf<"members" | "items">): void {
    const { visits, others } = visitsOf(it, step);
    for (const { key, steps, required = false } of visits) {
      const child = childOf(it, key);
      if (child) it.children.set(key, { value: passing(child.value, steps), present: child.present || required });
    }
    it.others &&= passing(it.others, others);
  }

  private assume(it: Possibility, test: Test, answer: boolean): void {
    const spelling = spellingOf(test);
    if (spelling !== undefined) it.answers.set(spelling, answer);
    if (test.op === "not") this.assume(it, test.test, !answer);
    else if (test.op === (answer ? "all" : "any")) for (const each of test.tests) this.assume(it, each, answer);
    else if (test.op === "passes" && answer) this.learn(it, call(test.check));
    else if (test.op === "among" && answer) it.among = test.values.filter((value) => canBe(it, value));
    else if (test.op === "among") it.besides = [...it.besides, ...test.values];
    else if (test.op === "member") this.assumeOfMember(it, test, answer);
  }

  private assumeOfMember(it: Possibility, { key, test }: Test & { op: "member" }, answer: boolean): void {
    const child = childOf(it, key);
    if (child === undefined) return;
    // The issue is never reported.
    const value = passing(child.value, demand(answer ? test : { op: "not", test }, WIRE_ISSUES.notJson));
    it.children.set(key, { value, present: child.present || answer });
  }
}
