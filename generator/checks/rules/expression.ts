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
  /** Bound by an enclosing `all` or `exists`. The name is a plain lower-case identifier, and no keyword anywhere. */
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
  /** Over a list's items or an object's keys, joined as by `and` or `or`. */
  | { op: "all" | "exists"; over: Expression; variable: string; body: Expression };

export type Operation =
  | "not"
  /** Any two values, deeply. Values of different kinds are unequal. */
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
  | "sha256";
