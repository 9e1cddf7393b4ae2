import type { Planner } from "../../checks/planning.js";
import { compileExpression } from "../../checks/rules/compile.js";
import { type Expression, subexpressions } from "../../checks/rules/expression.js";
import { scopeOfSelf } from "../../checks/rules/rules.js";
import { ofSchemas } from "../../checks/rules/types.js";
import { selfOf } from "../../checks/conjunction.js";
import type { Json } from "../../load/json.js";
import type { Rule, Schema } from "../../load/schema.js";
import type { Term, Terms } from "../term.js";

const SIZED = ["string", "array", "object"] as const;

/** The values for which an expression gives `true`, and `false`. For the others it is an error. */
interface Outcome {
  yes: Term;
  no: Term;
}

/**
 * The values that pass a rule. Its logic, `has`, and comparisons of a field with literals are understood, which is enough
 * to see that a rule about a new field leaves old messages alone. Any other part is opaque, and equal only to itself.
 */
export function ruleTerm(schema: Schema, { rule: text }: Rule, planner: Planner, terms: Terms): Term {
  const source = { text, place: schema.place, name: "Rule", user: "A rule", sorts: ["boolean"] as const };
  const expression = compileExpression(planner, source, scopeOfSelf(ofSchemas([selfOf(schema)])));
  const isFaulty = planner.faults.splice(0).length > 0;
  return isFaulty ? terms.opaque(`rule ${text}`) : outcomeOf(expression, terms).yes;
}

/** The expression has one free name, `self` or a loop's variable, which stands for the value. */
function outcomeOf(expression: Expression, terms: Terms): Outcome {
  const { and, or } = terms;
  const inner = (part: Expression): Outcome => outcomeOf(part, terms);
  if (expression.op === "literal") {
    const when = (value: boolean): Term => (expression.value === value ? terms.always : terms.never);
    return { yes: when(true), no: when(false) };
  }
  if (expression.op === "apply" && expression.fn === "not") return reversed(inner(expression.args[0]!));
  if (expression.op === "and" || expression.op === "or") {
    const [left, right] = [inner(expression.left), inner(expression.right)];
    const [forYes, forNo] = expression.op === "and" ? [and, or] : [or, and];
    return { yes: forYes([left.yes, right.yes]), no: forNo([left.no, right.no]) };
  }
  if (expression.op === "choose") {
    const condition = inner(expression.condition);
    const [ifTrue, ifFalse] = [inner(expression.ifTrue), inner(expression.ifFalse)];
    const when = (result: keyof Outcome): Term =>
      or([and([condition.yes, ifTrue[result]]), and([condition.no, ifFalse[result]])]);
    return { yes: when("yes"), no: when("no") };
  }

  const test = testOf(expression, terms);
  const path = test && pathOf(test.subject);
  if (test && path) return { yes: at(path, test.yes, terms), no: at(path, test.no, terms) };
  const present = operandPaths(expression).map((operand) => at(operand, terms.always, terms));
  const { yes, no } = orderOf(expression, terms) ?? opaqueOutcome(textOf(expression), terms);
  return { yes: and([...present, yes]), no: and([...present, no]) };
}

function opaqueOutcome(text: string, { and, not, opaque }: Terms): Outcome {
  const [isTrue, isError] = [opaque(`true ${text}`), opaque(`error ${text}`)];
  return { yes: isTrue, no: and([not(isTrue), not(isError)]) };
}

/** Of two operands that can be compared, one is less or they are equal, whichever way the comparison is written. */
function orderOf(expression: Expression, { and, or, not, opaque }: Terms): Outcome | undefined {
  if (expression.op !== "apply" || (expression.fn !== "less" && expression.fn !== "lessOrEqual")) return undefined;
  const texts = expression.args.map(textOf);
  const sorted = texts.toSorted();
  const comparable = opaque(`comparable ${sorted}`);
  const rising = opaque(`rising ${sorted}`);
  const tied = opaque(`tied ${sorted}`);
  const ascends = texts[0] === sorted[0] ? rising : not(rising);
  const holds = expression.fn === "less" ? and([not(tied), ascends]) : or([tied, ascends]);
  return { yes: and([comparable, holds]), no: and([comparable, not(holds)]) };
}

function reversed({ yes, no }: Outcome): Outcome {
  return { yes: no, no: yes };
}

/** The expression as a question about the value of one of its operands. */
function testOf(expression: Expression, terms: Terms): (Outcome & { subject: Expression }) | undefined {
  const { and, or, not, kind } = terms;
  const deciding = (subject: Expression, domain: Term, yes: Term) => ({ subject, yes, no: and([domain, not(yes)]) });
  switch (expression.op) {
    case "self":
    case "variable":
    case "field":
      return deciding(expression, kind("boolean"), terms.among([true]));
    case "has":
      return deciding(expression.of, kind("object"), terms.has(expression.key));
    case "matches":
      return deciding(expression.of, kind("string"), terms.matches(expression.matcher.source));
    case "all":
    case "exists": {
      if (!isAboutItem(expression.body, expression.variable)) return undefined;
      const isAll = expression.op === "all";
      const body = outcomeOf(expression.body, terms);
      const { yes: decisive, no: neutral } = isAll ? reversed(body) : body;
      const some = (term: Term): Term => or([terms.count(0, term, 1), terms.some(term, terms.always)]);
      const outcome = { yes: some(decisive), no: and([or([kind("array"), kind("object")]), not(some(not(neutral)))]) };
      return { subject: expression.over, ...(isAll ? reversed(outcome) : outcome) };
    }
    case "apply":
      break;
    default:
      return undefined;
  }

  const { fn, args } = expression;
  const literalAt = args.findIndex((arg) => constantOf(arg) !== undefined);
  if (args.length !== 2 || literalAt === -1) return undefined;
  const [constant, other] = [constantOf(args[literalAt]!)!, args[1 - literalAt]!];
  const sized = other.op === "apply" && other.fn === "size" ? other.args[0] : undefined;
  if (fn === "equal" && sized === undefined) return deciding(other, terms.always, terms.among([constant]));
  if (fn === "in" && literalAt === 1 && Array.isArray(constant))
    return deciding(other, terms.always, terms.among(constant));
  if (typeof constant !== "number" || (fn !== "less" && fn !== "lessOrEqual" && fn !== "equal")) return undefined;

  const domain = sized ? or(SIZED.map(kind)) : kind("number");
  const above = (inclusive: boolean): Term =>
    sized
      ? or(SIZED.map((of) => terms.size(of, inclusive ? Math.ceil(constant) : Math.floor(constant) + 1)))
      : terms.above(constant, inclusive);
  if (fn === "equal") return deciding(sized ?? other, domain, and([above(true), not(above(false))]));
  const yes = literalAt === 0 ? above(fn === "lessOrEqual") : and([domain, not(above(fn === "less"))]);
  return deciding(sized ?? other, domain, yes);
}

function constantOf(expression: Expression): Json | undefined {
  if (expression.op === "literal") return expression.value;
  const items = expression.op === "list" ? expression.items.map(constantOf) : undefined;
  return items?.every((item) => item !== undefined) ? items : undefined;
}

/** The keys that lead from the value to an operand, if it is a plain field. */
function pathOf(expression: Expression): string[] | undefined {
  if (expression.op === "self" || expression.op === "variable") return [];
  if (expression.op !== "field") return undefined;
  return pathOf(expression.of)?.concat(expression.key);
}

function at(path: string[], term: Term, terms: Terms): Term {
  return path.reduceRight((inner, key) => terms.member(key, inner), term);
}

/** The fields without which the expression is an error. */
function operandPaths(expression: Expression): string[][] {
  const path = pathOf(expression);
  if (path !== undefined) return [path];
  if (expression.op === "apply") return expression.args.flatMap(operandPaths);
  return "of" in expression ? operandPaths(expression.of) : "over" in expression ? operandPaths(expression.over) : [];
}

/** Whether a loop's body depends on nothing but the item. */
function isAboutItem(body: Expression, variable: string): boolean {
  const parts = subexpressions(body);
  const bound = new Set([variable, ...parts.flatMap((part) => ("variable" in part ? part.variable : []))]);
  return parts.every((part) => part.op !== "self" && (part.op !== "variable" || bound.has(part.name)));
}

function textOf(expression: Expression): string {
  return JSON.stringify(expression, (key, value: unknown) => {
    if (key === "matcher") return (value as { source: string }).source;
    return typeof value === "bigint" ? { digits: String(value) } : value;
  });
}
