import type { Scalar } from "../../load/json.js";
import { integerValue } from "../../load/syntax/parsed.js";
import type { DoubtRule, Planner } from "../planning.js";
import type { Expression, Operation } from "./expression.js";
import type { Node } from "./syntax.js";
import { ExpressionError } from "./tokens.js";
import { type Sort, type Static, canBe, describe, isJson, ofSort, soleSort, unite } from "./types.js";

export interface Typed {
  expression: Expression;
  type: Static;
}

/** The names that an expression may use. */
export type Scope = ReadonlyMap<string, Typed>;

export interface Checking {
  planner: Planner;
  scope: Scope;
  /** For the matchers that the expression needs. */
  name: string;
  /** How many loops stand around the node. */
  loops: number;
  translate(node: Node): Typed;
  /** The same, inside a loop that binds a name. */
  inLoop(name: string, bound: Typed): Checking;
  /** A variable's name that nothing else in the expression has. */
  newName(): string;
  /** Notes what is valid but probably not meant, for `lint`. */
  doubt(rule: DoubtRule, node: Node, message: string, fix: string): void;
}

/** Translates an operand that must be of one of the sorts. */
export function operand(checking: Checking, node: Node, user: string, ...sorts: Sort[]): Typed {
  return demandSort(checking.translate(node), node, user, sorts);
}

export function demandSort(typed: Typed, node: Node, user: string, sorts: readonly Sort[]): Typed {
  const isFraction = sorts.includes("integer") && !sorts.includes("number") && soleSort(typed.type) === "number";
  if (canBe(typed.type, ...sorts) && !isFraction) return typed;
  const conversion = isFraction
    ? "int"
    : sorts.includes("timestamp") && canBe(typed.type, "string")
      ? "timestamp"
      : sorts.includes("string") && canBe(typed.type, "number", "timestamp", "duration")
        ? "string"
        : undefined;
  throw new ExpressionError(
    node.start,
    `${user} needs ${describe({ sorts })}, but this is ${describe(typed.type)}.`,
    conversion ? `Wrap it in ${conversion}(...).` : "Change the expression, or the type of the field in the schema.",
  );
}

/** What is written out may hold no timestamp, duration or bytes, even inside a list. */
export function demandJson(typed: Typed, node: Node, user: string): Typed {
  if (isJson(typed.type)) return typed;
  throw new ExpressionError(
    node.start,
    `${user} needs JSON, which has no times or bytes.`,
    "Wrap them in string(...).",
  );
}

/** The type of a value that is any of these. When it runs, a duration is a number and bytes are a string, so those can't mix. */
export function uniteAlike(node: Node, types: Static[]): Static {
  const united = unite(types);
  for (let type: Static | undefined = united; type !== undefined; type = type.item) {
    const lookalike = type.sorts.find((sort) => sort === "duration" || sort === "bytes");
    const others = type.sorts.filter((sort) => sort !== lookalike && sort !== "null");
    if (lookalike !== undefined && others.length > 0) throw mismatch(node, "mix", ofSort(lookalike), ofSort(...others));
  }
  return united;
}

export function mismatch(node: Node, verb: string, left: Static, right: Static, fix?: string): ExpressionError {
  const isTime = canBe(left, "timestamp") || canBe(right, "timestamp");
  return new ExpressionError(
    node.start,
    `Can't ${verb} ${describe(left)} and ${describe(right)}.`,
    fix ??
      (isTime ? "Wrap both sides in timestamp(...)." : "Give both sides the same type, with int, double or string."),
  );
}

export function unsupported(offset: number, what: string): ExpressionError {
  return new ExpressionError(
    offset,
    `${what} is not in the subset of CEL that Tercet compiles.`,
    'See "Expressions" in docs/keywords.md for what is.',
  );
}

export function applied(fn: Operation, result: Sort | Static, ...operands: Typed[]): Typed {
  return {
    expression: { op: "apply", fn, args: operands.map(({ expression }) => expression) },
    type: typeof result === "string" ? ofSort(result) : result,
  };
}

export function constant(value: Scalar | bigint, sort: Sort): Typed {
  const held = typeof value === "bigint" ? integerValue(value) : value;
  return { expression: { op: "literal", value: held }, type: ofSort(sort) };
}

export function integer(value: number): Typed {
  return constant(value, "integer");
}

/** Evaluates a value once, for an expression that uses it several times. */
export function bound(checking: Checking, value: Typed, use: (variable: Typed) => Typed): Typed {
  const variable = checking.newName();
  const body = use({ expression: { op: "variable", name: variable }, type: value.type });
  return { expression: { op: "bind", variable, value: value.expression, body: body.expression }, type: body.type };
}

/** The text of a string literal, for what is decided when generating. */
export function literalText(node: Node): string | undefined {
  return node.op === "literal" && node.sort === "string" ? (node.value as string) : undefined;
}
