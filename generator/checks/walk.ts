import { remember } from "../load/maps.js";
import type { Matcher } from "./patterns/matcher.js";
import type { Check, Plan, Step, Test } from "./plan.js";
import { type Expression, operandsOf } from "./rules/expression.js";

export interface Visitor {
  step?(step: Step): void;
  test?(test: Test): void;
  expression?(expression: Expression): void;
  check?(check: Check): void;
  matcher?(matcher: Matcher): void;
}

/** The lists of steps directly inside a step. */
export function bodiesOf(step: Step): Step[][] {
  switch (step.op) {
    case "if":
      return [step.ifTrue, step.ifFalse];
    case "switch":
      return [...step.cases.map(({ steps }) => steps), step.otherwise, step.absent];
    case "members":
      return [...step.named.map(({ steps }) => steps), step.others];
    case "items":
      return [...step.prefix, step.rest];
    case "whenValid":
      return [step.steps];
    case "contest":
      return [...step.options.map(({ steps }) => steps), step.otherwise];
    default:
      return [];
  }
}

/** Visits everything in `steps`, and names the checks that they use without entering them. */
export function walkSteps(steps: Step[], visitor: Visitor): void {
  // An iterator costs more than most lists of steps do.
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index]!;
    visitor.step?.(step);
    switch (step.op) {
      case "if":
        walkTest(step.test, visitor);
        walkSteps(step.ifTrue, visitor);
        walkSteps(step.ifFalse, visitor);
        break;
      case "let":
      case "try":
        walkTest(step.test, visitor);
        break;
      case "call":
      case "explain":
        visitor.check?.(step.check);
        break;
      case "put":
        walkExpression(step.value, visitor);
        break;
      case "fail":
        break;
      default:
        for (const { accepts, declares } of step.op === "contest" ? step.options : []) {
          visitor.check?.(accepts);
          visitor.check?.(declares);
        }
        for (const body of bodiesOf(step)) walkSteps(body, visitor);
    }
  }
}

export function walkTest(test: Test, visitor: Visitor): void {
  visitor.test?.(test);
  switch (test.op) {
    case "not":
    case "member":
    case "key":
      return walkTest(test.test, visitor);
    case "all":
    case "any":
    case "exactlyOne":
      return test.tests.forEach((operand) => walkTest(operand, visitor));
    case "passes":
    case "count":
      return visitor.check?.(test.check);
    case "matches":
      return visitor.matcher?.(test.matcher);
    case "holds":
      return walkExpression(test.expression, visitor);
  }
}

function walkExpression(expression: Expression, visitor: Visitor): void {
  visitor.expression?.(expression);
  if ("matcher" in expression) visitor.matcher?.(expression.matcher);
  for (const operand of operandsOf(expression)) walkExpression(operand, visitor);
}

/** Says, of each kind of part, whether it is one that is looked for. */
export type Search = { [Part in keyof Visitor]: (...part: Parameters<Required<Visitor>[Part]>) => boolean };

/** Whether steps, or a test, hold any part that is looked for. */
export function contains(within: Step[] | Test, search: Search): boolean {
  let found = false;
  const visitor: Visitor = Object.fromEntries(
    Object.entries(search).map(([kind, isWanted]) => [kind, (part: never) => void (found ||= isWanted(part))]),
  );
  if (Array.isArray(within)) walkSteps(within, visitor);
  else walkTest(within, visitor);
  return found;
}

/** The names of the operations that a plan uses, so that a target can leave out the runtime of the others. */
export function operationsOf(plan: Plan): Set<string> {
  const used = new Set<string>(plan.matchers.map(({ program }) => program.kind));
  const note = ({ op }: Step | Test): void => void used.add(op);
  const expression = (each: Expression): void => void used.add(each.op === "apply" ? each.fn : each.op);
  for (const check of plan.checks) walkSteps(check.steps, { step: note, test: note, expression });
  return used;
}

const usedBy = new WeakMap<Step[], Check[]>();

export function checksUsedBy({ steps }: Check): Check[] {
  return remember(usedBy, steps, () => {
    const used: Check[] = [];
    walkSteps(steps, { check: (check) => void used.push(check) });
    return used;
  });
}
