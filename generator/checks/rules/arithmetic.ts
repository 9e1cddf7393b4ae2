import { type Checking, type Typed, applied, demandSort, integer, mismatch, operand, uniteAlike } from "./checking.js";
import type { Operation } from "./expression.js";
import type { Node } from "./syntax.js";
import { translateTimeArithmetic } from "./time.js";
import { ExpressionError } from "./tokens.js";
import { type Static, canBe, itemType, listOf, ofSort, soleSort } from "./types.js";

type Binary = Node & { op: "binary" };

const OPERATIONS: Record<string, { exact: Operation; doubles?: Operation }> = {
  "+": { exact: "add", doubles: "addDoubles" },
  "-": { exact: "subtract", doubles: "subtractDoubles" },
  "*": { exact: "multiply", doubles: "multiplyDoubles" },
  "/": { exact: "divide", doubles: "divideDoubles" },
  "%": { exact: "modulo" },
};

/** A number of which only its value says whether it is whole. */
export const ANY_NUMBER: Static = ofSort("integer", "number");

/** JSON doesn't tell `2` from `2.0`, so it is the schema that says whether arithmetic is on integers or on doubles. */
export function translateArithmetic(checking: Checking, node: Binary): Typed {
  const { operator } = node;
  const [left, right] = [checking.translate(node.left), checking.translate(node.right)];
  const special =
    translateTimeArithmetic(checking, node, left, right) ?? (operator === "+" ? join(node, left, right) : undefined);
  if (special !== undefined) return special;

  const { exact, doubles } = OPERATIONS[operator]!;
  demandSort(left, node.left, operator, [doubles === undefined ? "integer" : "number"]);
  demandSort(right, node.right, operator, [doubles === undefined ? "integer" : "number"]);
  const sorts = [soleSort(left.type), soleSort(right.type)];
  // CEL mixes no two sorts of number. A field of one may meet the other here, where the meaning is plain.
  if (node.left.op === "literal" && node.right.op === "literal" && sorts[0] !== sorts[1])
    throw mismatch(node, "combine", left.type, right.type);
  if (sorts.includes("number")) return applied(doubles!, "number", left, right);
  if (!sorts.includes(undefined) || operator === "%") {
    const isUnsigned = sorts.every((sort) => sort === "unsigned");
    return inRange(applied(exact, "integer", left, right), isUnsigned ? "unsigned" : "integer");
  }
  if (operator !== "/") return applied(exact, ANY_NUMBER, left, right);
  throw new ExpressionError(
    node.start,
    "No schema says whether this divides integers, which drops the remainder, or doubles.",
    "Write int(a) / int(b), or double(a) / double(b).",
  );
}

/** An exact result that has left the range of its sort is an error. */
export function inRange(value: Typed, sort: "integer" | "unsigned" | "duration"): Typed {
  return applied(sort === "unsigned" ? "toUint" : "toInt", sort, value);
}

/** `+`, if it may join strings or lists. */
function join(node: Binary, left: Typed, right: Typed): Typed | undefined {
  const sorts = (["string", "bytes", "array"] as const).filter(
    (sort) => canBe(left.type, sort) && canBe(right.type, sort),
  );
  const mayAdd = canBe(left.type, "number") && canBe(right.type, "number");
  if (sorts.length === 0) {
    if (mayAdd || ![left, right].some(({ type }) => canBe(type, "string", "array"))) return undefined;
    throw mismatch(node, "add", left.type, right.type);
  }
  if (mayAdd) return applied("addOrConcat", ofSort(...ANY_NUMBER.sorts, ...sorts), left, right);
  const items = [left, right].map(({ type }) => itemType(type));
  return applied("concat", sorts.join() === "array" ? listOf(uniteAlike(node, items)) : ofSort(...sorts), left, right);
}

export function translateNegation(checking: Checking, node: Node): Typed {
  const value = operand(checking, node, "-", "number", "duration");
  const sort = soleSort(value.type);
  if (sort === "unsigned")
    throw new ExpressionError(node.start, "An unsigned integer has no negative.", "Wrap it in int(...).");
  if (sort === "number") return applied("subtractDoubles", "number", integer(0), value);
  const negated = applied("subtract", ANY_NUMBER, integer(0), value);
  return sort === "integer" || sort === "duration" ? inRange(negated, sort) : negated;
}
