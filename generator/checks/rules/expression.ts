import type { Scalar } from "../../load/json.js";
import type { Matcher } from "../patterns/matcher.js";

/**
 * A type-checked CEL expression. Its value is JSON, a timestamp, a double that isn't finite, or an error. An operand that
 * is an error, or of a kind that the operation doesn't take, makes the result an error, except where noted. Numbers follow
 * the wire rules, computed ones too: a whole double in the safe range is an exact integer, zero has no sign, and integers
 * and doubles compare by value. Only JSON can be written: by `canonical`, or by a `put`.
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
  /** The instant, to the nanosecond (further digits are cut), of a string that `matcher` takes. Second 60 counts as 60. Any timestamp outside the years 1 to 9999, in UTC, is an error. */
  | { op: "timestamp"; of: Expression; matcher: Matcher }
  | { op: "apply"; fn: Operation; args: Expression[] }
  /** A side that decides the result (false for `and`, true for `or`) wins over an error on the other side. */
  | { op: "and" | "or"; left: Expression; right: Expression }
  | { op: "choose"; condition: Expression; ifTrue: Expression; ifFalse: Expression }
  /** Evaluates `value` once, for all its uses in `body`. An error in it matters only where it is used. */
  | { op: "bind"; variable: string; value: Expression; body: Expression }
  | Loop;

/**
 * Over a list's items, or an object's keys. `all` and `exists` join the results as `and` and `or` do. `transform` lists them,
 * and `filter` lists the items whose result is true; for these two, any result that is an error (for `filter`, no boolean)
 * ends the loop as an error. Each turn first spends `stepsPerTurn`, and if the run has overspent, the loop ends there as an
 * error. Keys go in the order of their code points, unless it is an `all` or an `exists` without steps.
 */
export interface Loop {
  op: "all" | "exists" | "transform" | "filter";
  over: Expression;
  variable: string;
  body: Expression;
  stepsPerTurn: number;
}

export type Operation =
  | "not"
  /** Any two values, deeply, in the time that the smaller takes. Values of different kinds are unequal, and so is NaN to all. */
  | "equal"
  /** Two numbers, strings (by code point), booleans or timestamps. With NaN both are false. */
  | "less"
  | "lessOrEqual"
  /** `(item, list)` or `(key, object)`. */
  | "in"
  /** `(list, integer)` or `(object, string)`; an error when there is no such item. */
  | "index"
  /** Two exact integers give an exact one, or an error outside -2^63 to 2^64-1. Any other two numbers are taken as doubles. */
  | "add"
  | "subtract"
  | "multiply"
  /** Two exact integers. The quotient is cut towards zero, and the remainder has the first one's sign. By zero is an error. */
  | "divide"
  | "modulo"
  /** Two numbers, as their nearest doubles, by IEEE 754. */
  | "addDoubles"
  | "subtractDoubles"
  | "multiplyDoubles"
  | "divideDoubles"
  /** Two strings, or two lists. */
  | "concat"
  /** `concat` if the first operand is a string or a list, and `add` otherwise. */
  | "addOrConcat"
  /**
   * A number, cut towards zero, or a string of decimal digits with an optional sign, as an exact integer. It is an error
   * outside int64 (uint64), and for a double that is -2^63 (negative). `toInt` also gives a timestamp's seconds since 1970, rounded down.
   */
  | "toInt"
  | "toUint"
  /** A number, or a string of the form `[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`, as the nearest double. A string that overflows is an error. */
  | "toDouble"
  /** A string as it is, the canonical text of a boolean or a finite number, or a timestamp in RFC 3339 with `Z` and no trailing zeros in its fraction. */
  | "toText"
  /** The timestamp at an exact integer of seconds since 1970. */
  | "fromSeconds"
  /** `(timestamp, nanoseconds)`, an exact integer. */
  | "later"
  /** The nanoseconds from the second timestamp to the first; an error outside int64. */
  | "since"
  /**
   * The nanoseconds of a string: an optional sign, then `0`, or one or more decimals (`1`, `1.`, `1.5`, `.5`) that each have
   * a unit: `ns`, `us`, `µs`, `μs`, `ms`, `s`, `m` or `h`. Each is cut to 18 decimal places and then to whole nanoseconds. It is an error outside int64.
   */
  | "duration"
  /** Nanoseconds as seconds, without trailing zeros: `-1.5s`. */
  | "durationText"
  | "lowerAscii"
  | "upperAscii"
  /** Without the Unicode White_Space at either end. */
  | "trim"
  /** `(string, start, end)`, in code points; an error unless 0 <= start <= end <= size. */
  | "substring"
  /** `(string, separator, limit)`. An empty separator splits into code points. If `limit` isn't negative there are at most that many parts, the last being all the rest. */
  | "split"
  /** Of a list: from 0, by `add` or by `addDoubles`. */
  | "sum"
  | "sumDoubles"
  /** Of a list, by `less`: the first item that is least or greatest. An empty list is an error. */
  | "min"
  | "max"
  /** Of a list: no item is `less` than the one before. It stops at the first that is. */
  | "isSorted"
  /** A list without the items that equal an earlier one, in near-linear time. Here, and for `indexed`, NaN equals itself. */
  | "distinct"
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
    case "transform":
    case "filter":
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
