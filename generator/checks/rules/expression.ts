import type { Scalar } from "../../load/json.js";
import type { Matcher } from "../patterns/matcher.js";

/**
 * A type-checked CEL expression. Its value is JSON, a timestamp, or an error. An operand that is an error, or of a kind
 * that the operation doesn't take, makes the result an error, except where noted. Numbers follow the wire rules: `1.0` is
 * the integer 1, and integers and fractions compare by value.
 */
export type Expression =
  | { op: "literal"; value: Scalar | bigint }
  /** The current value of the step that holds the expression. */
  | { op: "self" }
  /** The arguments of a transition: its context, and the state that it asks for. */
  | { op: "context" | "to" }
  /** Bound by an enclosing loop or `bind`. The name is a plain lower-case identifier, and no keyword anywhere. */
  | { op: "variable"; name: string }
  | { op: "list"; items: Expression[] }
  /** Keys are distinct. */
  | { op: "map"; entries: [key: string, value: Expression][] }
  /** A member of an object; an error when it is absent. */
  | { op: "field"; of: Expression; key: string }
  /** Whether an object has the member, even a null one. */
  | { op: "has"; of: Expression; key: string }
  | { op: "matches"; of: Expression; matcher: Matcher }
  /** The instant, to the nanosecond (further digits are cut), of a string that `matcher` takes. Second 60 counts as 60. */
  | { op: "timestamp"; of: Expression; matcher: Matcher }
  | { op: "apply"; fn: Operation; args: Expression[] }
  /** A side that decides the result (false for `and`, true for `or`) wins over an error on the other side. */
  | { op: "and" | "or"; left: Expression; right: Expression }
  | { op: "choose"; condition: Expression; ifTrue: Expression; ifFalse: Expression }
  /** Evaluates `value` once, for all its uses in `body`. An error in it matters only where it is used. */
  | { op: "bind"; variable: string; value: Expression; body: Expression }
  | Loop;

/**
 * Over a list's items or an object's keys, joined as by `and` or `or`. Each turn first spends `stepsPerTurn`, and if the
 * run has overspent, the loop ends there as an error. With steps to count, keys go in the order of their code points.
 */
export interface Loop {
  op: "all" | "exists";
  over: Expression;
  variable: string;
  body: Expression;
  stepsPerTurn: number;
}

export type Operation =
  | "not"
  /** Any two values, deeply, in the time that the smaller takes. Values of different kinds are unequal. */
  | "equal"
  /** Two numbers, strings (by code point), booleans or timestamps. */
  | "less"
  | "lessOrEqual"
  /** `(item, list)` or `(key, object)`. */
  | "in"
  /** `(list, integer)` or `(object, string)`; an error when there is no such item. */
  | "index"
  /** Integers; an error when an operand or the result is outside int64. */
  | "add"
  | "subtract"
  | "multiply"
  /** The code points of a string, or the entries of a list or object. */
  | "size"
  /** The UTF-8 bytes of a string. */
  | "byteSize"
  | "startsWith"
  | "endsWith"
  | "contains"
  /** The canonical JSON text of a value. */
  | "canonical"
  /** The lower-case hexadecimal SHA-256 of a string's UTF-8. */
  | "sha256"
  /** Its operand, made ready to be the second operand of many `in`s, each as quick as the first operand is small. */
  | "indexed"
  /**
   * Its operand, after spending a step on each value in it, and one on each four UTF-8 bytes of each string and key, rounded
   * down. It is an error if the run has overspent.
   */
  | "weighed";

/** The expression with each of its operands replaced, from left to right. */
export function mapOperands(expression: Expression, replace: (operand: Expression) => Expression): Expression {
  switch (expression.op) {
    case "literal":
    case "self":
    case "context":
    case "to":
    case "variable":
      return expression;
    case "list":
      return { ...expression, items: expression.items.map((item) => replace(item)) };
    case "map":
      return { ...expression, entries: expression.entries.map(([key, value]) => [key, replace(value)]) };
    case "field":
    case "has":
    case "matches":
    case "timestamp":
      return { ...expression, of: replace(expression.of) };
    case "apply":
      return { ...expression, args: expression.args.map((operand) => replace(operand)) };
    case "and":
    case "or":
      return { ...expression, left: replace(expression.left), right: replace(expression.right) };
    case "choose": {
      const { condition, ifTrue, ifFalse } = expression;
      return { op: "choose", condition: replace(condition), ifTrue: replace(ifTrue), ifFalse: replace(ifFalse) };
    }
    case "bind":
      return { ...expression, value: replace(expression.value), body: replace(expression.body) };
    case "all":
    case "exists":
      return { ...expression, over: replace(expression.over), body: replace(expression.body) };
  }
}

export function operandsOf(expression: Expression): Expression[] {
  const operands: Expression[] = [];
  mapOperands(expression, (operand) => {
    operands.push(operand);
    return operand;
  });
  return operands;
}

/** The expression and all that is inside it. */
export function subexpressions(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(subexpressions)];
}
