import type { Kind } from "../load/json.js";
import type { Check, Step, Test } from "./plan.js";
import { type Condition, all, any, exactlyOne, mapBodies, member, not, onKey, replaceSteps, when } from "./steps.js";
import { contains, walkSteps } from "./walk.js";

/** What may stand in for a call of a check, and for a `passes` test of it. */
export interface Inlined {
  steps?: Step[];
  condition?: Condition;
}

/** The kinds that the current value is known to be among, if any are known. */
type Known = Kind[] | undefined;

const LARGEST_INLINED = 12;

/** A small check without loops is cheaper to repeat than to call. */
export function inlinedForm({ steps }: Check): Inlined {
  let size = 0;
  let loops = false;
  walkSteps(steps, {
    step(step) {
      size += step.op === "members" ? step.named.length : 1;
      loops ||= ["members", "items", "switch", "let", "whenValid", "contest"].includes(step.op);
    },
    test: (test) => void (size += sizeOf(test)),
  });
  return size > LARGEST_INLINED ? {} : { steps: loops ? undefined : steps, condition: conditionOf(steps) };
}

function sizeOf(test: Test): number {
  if (test.op === "among") return Math.ceil(test.values.length / 2);
  return test.op === "canonical" || test.op === "holds" ? LARGEST_INLINED : 1;
}

/** When a quiet run of the steps succeeds, if one test can say so. */
function conditionOf(steps: Step[]): Condition | undefined {
  return allOf(
    steps.map((step): Condition | undefined => {
      switch (step.op) {
        case "fail":
        case "explain":
          return false;
        case "call":
          return step.version === undefined ? (step.shortcut ?? { op: "passes", check: step.check }) : undefined;
        case "if": {
          const [yes, no] = [conditionOf(step.ifTrue), conditionOf(step.ifFalse)];
          if (yes === undefined || no === undefined) return undefined;
          if (typeof no === "boolean") return no ? any([not(step.test), yes]) : all([step.test, yes]);
          if (typeof yes === "boolean") return yes ? any([step.test, no]) : all([not(step.test), no]);
          return undefined;
        }
        case "members":
          if (step.others.length > 0) return undefined;
          return allOf(
            step.named.map(({ key, steps: present, required }) => {
              const holds = conditionOf(present);
              if (holds === undefined) return undefined;
              return required ? member(key, holds) : not(member(key, not(holds)));
            }),
          );
        default:
          return undefined;
      }
    }),
  );
}

function allOf(conditions: (Condition | undefined)[]): Condition | undefined {
  return conditions.includes(undefined) ? undefined : all(conditions as Condition[]);
}

/**
 * Puts small checks in place of their uses on one value, and drops the tests of a kind that is already known. A member or an
 * item keeps its call, which prints as one line, and gains a shortcut.
 */
export function inlineSteps(
  steps: Step[],
  forms: ReadonlyMap<Check, Inlined>,
  known?: Known,
  isInside = false,
): Step[] {
  const inner = (body: Step[], kinds?: Known): Step[] => inlineSteps(body, forms, kinds, isInside);
  const replace = (step: Step): Step[] => {
    switch (step.op) {
      case "call": {
        const form = step.version === undefined ? forms.get(step.check) : undefined;
        if (form?.steps === undefined) return [step];
        if (isInside && !isAsShortAsACall(form.steps)) return [{ ...step, ...shortcutOf(form) }];
        return known === undefined ? form.steps : inlineSteps(form.steps, new Map(), known);
      }
      case "if": {
        const test = inlineTest(step.test, forms, known);
        const tested = typeof test === "boolean" ? undefined : kindsTestedBy(test);
        const others = tested === undefined ? known : known?.filter((kind) => !tested.includes(kind));
        return when(test, inner(step.ifTrue, tested ?? known), inner(step.ifFalse, others));
      }
      case "members":
      case "items":
        return mapBodies(step, (body) => inlineSteps(body, forms, undefined, true));
      case "let": {
        // A flag needs a test, so one whose answer is known keeps its call.
        const test = inlineTest(step.test, forms, known);
        return [typeof test === "boolean" ? step : { ...step, test }];
      }
      case "switch":
      case "contest":
        return mapBodies(step, (body) => inner(body, known));
      default:
        return [step];
    }
  };
  return replaceSteps(steps, replace);
}

function isAsShortAsACall(steps: Step[]): boolean {
  return steps.length <= 1 && steps.every(({ op }) => op === "call" || op === "json");
}

/** A test that calls a check would run it twice on a value that fails. */
function shortcutOf({ condition }: Inlined): { shortcut?: Test } {
  if (condition === undefined || typeof condition === "boolean") return {};
  return contains(condition, { check: () => true }) ? {} : { shortcut: condition };
}

function kindsTestedBy(test: Test): Kind[] | undefined {
  const tests = test.op === "any" ? test.tests : [test];
  return tests.every((operand) => operand.op === "kind") ? tests.map(({ kind }) => kind) : undefined;
}

function inlineTest(test: Test, forms: ReadonlyMap<Check, Inlined>, known: Known): Condition {
  switch (test.op) {
    case "kind":
      return known === undefined ? test : known.includes(test.kind) && (known.length === 1 || test);
    case "integer":
      return (known?.includes("number") ?? true) && test;
    case "passes": {
      const condition = forms.get(test.check)?.condition ?? test;
      return typeof condition === "boolean" || condition === test ? condition : inlineTest(condition, new Map(), known);
    }
    case "not":
      return not(inlineTest(test.test, forms, known));
    case "member":
      return member(test.key, inlineTest(test.test, forms, undefined));
    case "key":
      return onKey(inlineTest(test.test, forms, ["string"]));
    case "all":
    case "any":
    case "exactlyOne":
      return { all, any, exactlyOne }[test.op](test.tests.map((operand) => inlineTest(operand, forms, known)));
    default:
      return test;
  }
}
