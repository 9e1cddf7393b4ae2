import type { ASTNode } from "@marcbachmann/cel-js";
import type { Planner } from "../planning.js";
import type { Expression } from "./expression.js";
import { type Sort, type Static, canBe, describe } from "./types.js";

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
  translate(node: ASTNode, scope?: Scope): Typed;
}

/** The first thing wrong in an expression, at an offset in its text. */
export class ExpressionError extends Error {
  readonly offset: number;
  readonly fix: string;

  constructor(offset: number, message: string, fix: string) {
    super(message);
    this.offset = offset;
    this.fix = fix;
  }
}

/** Translates an operand that must be of one of the sorts. */
export function operand(checking: Checking, node: ASTNode, user: string, ...sorts: Sort[]): Typed {
  const typed = checking.translate(node);
  const isFraction = sorts.includes("integer") && !sorts.includes("number") && typed.type.sorts.join() === "number";
  if (canBe(typed.type, ...sorts) && !isFraction) return typed;
  const isDate = sorts.includes("timestamp") && canBe(typed.type, "string");
  throw new ExpressionError(
    node.start,
    `${user} needs ${describe({ sorts })}, but this is ${describe(typed.type)}.`,
    isDate ? "Wrap it in timestamp(...)." : "Change the expression, or the type of the field in the schema.",
  );
}

export function unsupported(node: ASTNode, what: string): ExpressionError {
  return new ExpressionError(
    node.start,
    `${what} is not in the subset of CEL that Tercet compiles.`,
    "Use field and index access, comparisons, && || ! ?: in, integer + - *, has, all, exists, size, bytes, startsWith, endsWith, contains, matches, timestamp, canonical and sha256.",
  );
}
