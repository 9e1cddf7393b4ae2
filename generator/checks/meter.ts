import { reachable, reaching } from "../load/graph.js";
import { remember } from "../load/maps.js";
import { forkingThroughLists } from "./memo.js";
import type { Claim } from "./names.js";
import type { Check, Entry, Step, Test } from "./plan.js";
import type { Planner } from "./planning.js";
import { spendsSteps } from "./rules/cost.js";
import { call, items, mapBodies, members, when } from "./steps.js";
import { type Search, bodiesOf, checksUsedBy, contains } from "./walk.js";

// Whether a quiet run reaches a costly test depends on the order in which it visits members, and that differs between
// languages. So cost is counted in a run of its own, which leaves out nothing that any order could reach.

/** Up to this many tests on each value, even the densest message is quick. */
const FREE_TESTS = 128;
const TESTS_PER_STEP = 16;
/** For each item that one branch of a recursion through lists visits. A list takes only two bytes, and weighs little. */
const STEPS_PER_FORK = 2;

const COSTLY: Search = { matcher: ({ program }) => program.kind === "engine", expression: spendsSteps };

/** Gives a `meter` to each entry whose checks may take more than linear time, or much time for each value. */
export function planMeters(planner: Planner, entries: Entry[]): void {
  planner.drain();
  const checks = reachable(
    entries.map(({ accept }) => accept),
    checksUsedBy,
  );
  const widthOf = createWidths();
  const isWide = (steps: Step[]): boolean => widthOf(steps) > FREE_TESTS;
  const forking = forkingThroughLists(checks);
  const isCostly = (check: Check): boolean =>
    forking.has(check) || contains(check.steps, { ...COSTLY, step: (step) => repeatedBodiesOf(step).some(isWide) });
  const metered = reaching(checks, checksUsedBy, [...checks].filter(isCostly));
  if (metered.size === 0) return;

  const planned = new Map([...planner.planned].map(([key, entry]) => [entry.check, { key, entry }]));
  const meterOf = (check: Check): Check => {
    const { key, entry } = planned.get(check)!;
    const claim = (): Claim => {
      const { names, rank, identity } = entry.claim();
      return { names: names.map((name) => `Meter${name}`), rank: rank + 5, identity };
    };
    return planner.routine(`meter ${key}`, claim, () => meterSteps(check.steps));
  };
  const forkCost = (body: Step[]): Step[] =>
    contains(body, { check: (check) => forking.has(check) }) ? [{ op: "spend", steps: STEPS_PER_FORK }] : [];
  const visit = (check: Check, version?: number): Step[] => (metered.has(check) ? call(meterOf(check), version) : []);

  /** Such a test is cheap and has one answer in every language, so the meter may follow it. */
  const isPlain = (test: Test): boolean =>
    !contains(test, { ...COSTLY, check: () => true, test: ({ op }) => op === "flag" });

  const meterTest = (test: Test): Step[] => {
    switch (test.op) {
      case "matches":
      case "holds":
        return contains(test, COSTLY) ? [{ op: "try", test }] : [];
      case "passes":
        return visit(test.check);
      case "count":
        return items([], [...forkCost(call(test.check)), ...visit(test.check)]);
      case "key":
        // A key is no value of the message, so it is met where it is tested. Nothing in a string has an order.
        return contains(test, { ...COSTLY, check: (check) => metered.has(check) }) ? [{ op: "try", test }] : [];
      case "not":
        return meterTest(test.test);
      case "all":
      case "any":
      case "exactlyOne":
        return test.tests.flatMap(meterTest);
      default:
        return [];
    }
  };

  const meterRepeated = (body: Step[]): Step[] => [
    ...(isWide(body) ? [{ op: "spend", steps: Math.ceil(widthOf(body) / TESTS_PER_STEP) } as const] : []),
    ...meterSteps(body),
  ];

  const meterStep = (step: Step): Step[] => {
    switch (step.op) {
      case "call":
        return visit(step.check, step.version);
      case "if":
        return isPlain(step.test)
          ? when(step.test, meterSteps(step.ifTrue), meterSteps(step.ifFalse))
          : [...meterTest(step.test), ...meterSteps(step.ifTrue), ...meterSteps(step.ifFalse)];
      case "let":
        return meterTest(step.test);
      case "switch":
        return mapBodies(step, meterSteps);
      case "members":
        return members(
          step.named.map(({ key, steps }) => ({ key, steps: meterSteps(steps) })),
          meterRepeated(step.others),
        );
      case "items":
        return items(step.prefix.map(meterSteps), [...forkCost(step.rest), ...meterRepeated(step.rest)]);
      case "whenValid":
        return meterSteps(step.steps);
      default:
        // What `explain` runs is a branch that its union has already tried.
        return [];
    }
  };
  const meterSteps = (steps: Step[]): Step[] => steps.flatMap(meterStep);

  for (const entry of entries) if (metered.has(entry.accept)) entry.meter = meterOf(entry.accept);
}

/** The steps that a message can have run any number of times. */
function repeatedBodiesOf(step: Step): Step[][] {
  return step.op === "items" ? [step.rest] : step.op === "members" ? [step.others] : [];
}

/** Gives the most tests that steps can ask of their current value. Its members and items have bytes of their own to pay with. */
function createWidths(): (steps: Step[]) => number {
  const known = new Map<Check, number>();
  // No cycle of checks stays on one value, so this ends.
  const ofCheck = (check: Check): number => remember(known, check, () => 1 + ofSteps(check.steps));
  const ofTest = (test: Test): number => {
    if (test.op === "passes") return ofCheck(test.check);
    if ("tests" in test) return test.tests.reduce((sum, operand) => sum + ofTest(operand), 0);
    return test.op === "not" ? ofTest(test.test) : 1;
  };
  const ofStep = (step: Step): number => {
    if (step.op === "call") return ofCheck(step.check);
    if (step.op === "members" || step.op === "items") return 1;
    const widest = bodiesOf(step).reduce((most, body) => Math.max(most, ofSteps(body)), 0);
    return ("test" in step ? ofTest(step.test) : 0) + widest;
  };
  const ofSteps = (steps: Step[]): number => steps.reduce((sum, step) => sum + ofStep(step), 0);
  return ofSteps;
}
