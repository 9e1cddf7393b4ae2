import { canonical } from "../../load/json.js";
import { didYouMean } from "../../load/suggest.js";
import { type Checking, type Typed, applied, demandSort, mismatch, uniteAlike } from "./checking.js";
import type { Node } from "./syntax.js";
import { withDatesAsInstants } from "./time.js";
import { type Sort, type Static, canBe, elementType, formatOf, listedValues, soleSort } from "./types.js";

export const ORDERED: Sort[] = ["number", "string", "boolean", "timestamp", "duration", "bytes"];

export function translateComparison(checking: Checking, node: Node & { op: "binary" }): Typed {
  const { operator } = node;
  const [left, right] = withDatesAsInstants(checking, checking.translate(node.left), checking.translate(node.right));
  if (operator === "in") return translateMembership(checking, node, left, right);
  if (operator === "==" || operator === "!=") {
    const withNull = [left, right].some(({ type }) => type.sorts.join() === "null");
    if (!withNull) demandComparable(node, left.type, right.type);
    doubtUnlisted(checking, left.type, [node.right]);
    doubtUnlisted(checking, right.type, [node.left]);
    const equal = applied("equal", "boolean", left, right);
    return operator === "==" ? equal : applied("not", "boolean", equal);
  }
  demandSort(left, node.left, operator, ORDERED);
  demandSort(right, node.right, operator, ORDERED);
  demandComparable(node, left.type, { sorts: right.type.sorts.filter((sort) => sort !== "null") });
  doubtTextOrder(checking, node, [left.type, right.type]);
  const operands = operator.startsWith("<") ? [left, right] : [right, left];
  return applied(operator.endsWith("=") ? "lessOrEqual" : "less", "boolean", ...operands);
}

function translateMembership(checking: Checking, node: Node & { op: "binary" }, item: Typed, holder: Typed): Typed {
  demandSort(holder, node.right, "in", ["array", "object"]);
  const held = elementType(holder.type);
  demandComparable(node, item.type, held);
  doubtUnlisted(checking, item.type, node.right.op === "list" ? node.right.items : []);
  doubtUnlisted(checking, held, [node.left]);
  return applied("in", "boolean", item, holder);
}

function demandComparable(node: Node, left: Static, right: Static): void {
  if (!canBe(left, ...right.sorts)) throw mismatch(node, "compare", left, right);
  if (soleSort(left) === "array" && soleSort(right) === "array") uniteAlike(node, [left, right]);
}

/** Text order is time order only if both have the same offset and as many digits. */
export function doubtTextOrder(checking: Checking, node: Node, types: Static[]): void {
  if (!types.some((type) => formatOf(type) === "date-time")) return;
  checking.doubt(
    "date-time-as-text",
    node,
    "This orders date-times as text, which is wrong when their offsets or their fractions differ.",
    "Wrap each in timestamp(...).",
  );
}

/** A comparison with a value that can't occur always has one answer, and so switches its rule off. */
function doubtUnlisted(checking: Checking, type: Static, literals: Node[]): void {
  const values = listedValues(type);
  for (const literal of literals) {
    if (values === undefined || literal.op !== "literal" || literal.value === null) continue;
    const text = canonical(literal.value);
    if (values.some((value) => canonical(value) === text)) continue;
    const names = values.filter((value) => typeof value === "string");
    checking.doubt(
      "impossible-comparison",
      literal,
      `The other side is never ${text}, so this comparison always has the same answer.`,
      didYouMean(String(literal.value), names, `It is one of ${values.map(canonical).join(", ")}.`),
    );
  }
}
