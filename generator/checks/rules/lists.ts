import { ANY_NUMBER, inRange } from "./arithmetic.js";
import { type Checking, type Typed, applied, bound, demandSort, integer, operand } from "./checking.js";
import { ORDERED, doubtTextOrder } from "./comparisons.js";
import type { Loop } from "./expression.js";
import type { Node } from "./syntax.js";
import { ExpressionError } from "./tokens.js";
import { type Sort, type Static, elementType, itemType, listOf, ofSort, soleSort } from "./types.js";

/** `over` is already translated, since `map` with a condition loops over the result of a `filter`. */
function loop(checking: Checking, op: Loop["op"], over: Typed, binding: Node, body: Node): Typed {
  if (binding.op !== "name")
    throw new ExpressionError(binding.start, "A loop needs a name first.", "Write it like list.all(item, condition).");
  const variable = `each${checking.loops + 1}`;
  const item = elementType(over.type);
  const inner = checking.inLoop(binding.name, { expression: { op: "variable", name: variable }, type: item });
  const each = op === "transform" ? inner.translate(body) : operand(inner, body, "A loop's condition", "boolean");
  return {
    expression: { op, over: over.expression, variable, body: each.expression, stepsPerTurn: 0 },
    type: op === "transform" ? listOf(each.type) : op === "filter" ? listOf(item) : ofSort("boolean"),
  };
}

export function translateLoop(checking: Checking, name: string, [list, binding, body, mapped]: Node[]): Typed {
  const over = operand(checking, list!, name, "array", "object");
  const pass = (op: Loop["op"]): Typed => loop(checking, op, over, binding!, body!);
  if (name === "exists_one") return applied("equal", "boolean", applied("size", "integer", pass("filter")), integer(1));
  if (name !== "map") return pass(name as "all" | "exists" | "filter");
  return mapped === undefined ? pass("transform") : loop(checking, "transform", pass("filter"), binding!, mapped);
}

function listOperand(checking: Checking, node: Node, user: string, sorts: Sort[]): [list: Typed, item: Static] {
  const list = operand(checking, node, user, "array");
  return [list, demandSort({ ...list, type: itemType(list.type) }, node, `Each item for ${user}`, sorts).type];
}

export function translateSum(checking: Checking, node: Node): Typed {
  const [list, item] = listOperand(checking, node, "sum", ["number", "duration"]);
  const sort = soleSort(item);
  if (sort === "number") return applied("sumDoubles", sort, list);
  const sum = applied("sum", ANY_NUMBER, list);
  return sort === "integer" || sort === "unsigned" || sort === "duration" ? inRange(sum, sort) : sum;
}

export function translateOrdering(checking: Checking, name: "min" | "max" | "isSorted", node: Node): Typed {
  const [list, item] = listOperand(checking, node, name, ORDERED);
  doubtTextOrder(checking, node, [item]);
  return applied(name, name === "isSorted" ? "boolean" : item, list);
}

export function translateDistinct(checking: Checking, node: Node): Typed {
  const list = operand(checking, node, "distinct", "array");
  return applied("distinct", listOf(itemType(list.type)), list);
}

export function translateUnique(checking: Checking, node: Node): Typed {
  const sizeOf = (list: Typed): Typed => applied("size", "integer", list);
  return bound(checking, operand(checking, node, "unique", "array"), (list) =>
    applied("equal", "boolean", sizeOf(applied("distinct", "array", list)), sizeOf(list)),
  );
}
