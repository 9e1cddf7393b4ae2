import { KINDS } from "../../load/json.js";
import { didYouMean } from "../../load/suggest.js";
import { translateArithmetic, translateNegation } from "./arithmetic.js";
import { translateCall } from "./calls.js";
import {
  type Checking,
  type Typed,
  applied,
  constant,
  demandJson,
  literalText,
  operand,
  uniteAlike,
  unsupported,
} from "./checking.js";
import { translateComparison } from "./comparisons.js";
import type { Node } from "./syntax.js";
import { ExpressionError } from "./tokens.js";
import {
  type Sort,
  type Static,
  anyMemberType,
  canBe,
  itemType,
  keysOf,
  listOf,
  memberType,
  ofSort,
  UNKNOWN,
} from "./types.js";

/** One node of CEL's syntax tree, type-checked, as an expression of the plan. */
export function translateNode(checking: Checking, node: Node): Typed {
  const { translate, scope } = checking;
  switch (node.op) {
    case "literal":
      if (node.sort === "bytes") throw unsupported(node.start, "A bytes literal");
      if (typeof node.value === "string" && !node.value.isWellFormed())
        throw new ExpressionError(node.start, "JSON can't hold this literal.", "Write text without a lone surrogate.");
      return constant(node.value, node.sort);
    case "name": {
      if (scope.has(node.name)) return scope.get(node.name)!;
      const names = [...scope.keys()];
      throw new ExpressionError(
        node.start,
        `Unknown name ${node.name}.`,
        didYouMean(node.name, names, `Start from ${names.join(", ")}, as in self.${node.name}.`),
      );
    }
    case "select":
      return field(operand(checking, node.of, `.${node.key}`, "object"), node.key, node.keyStart);
    case "index":
      return index(checking, operand(checking, node.of, "[]", "array", "object"), node.at);
    case "call":
      return translateCall(checking, node);
    case "list": {
      const items = node.items.map(translate);
      const types = items.map(({ type }) => type);
      const item = items.length === 0 ? UNKNOWN : uniteAlike(node, types);
      return { expression: { op: "list", items: items.map(({ expression }) => expression) }, type: listOf(item) };
    }
    case "map":
      return map(checking, node.entries);
    case "conditional": {
      const condition = operand(checking, node.condition, "?:", "boolean").expression;
      const [yes, no] = [translate(node.ifTrue), translate(node.ifFalse)];
      return {
        expression: { op: "choose", condition, ifTrue: yes.expression, ifFalse: no.expression },
        type: uniteAlike(node, [yes.type, no.type]),
      };
    }
    case "unary":
      return node.operator === "!"
        ? applied("not", "boolean", operand(checking, node.of, "!", "boolean"))
        : translateNegation(checking, node.of);
    case "binary": {
      if ("+-*/%".includes(node.operator)) return translateArithmetic(checking, node);
      if (node.operator !== "&&" && node.operator !== "||") return translateComparison(checking, node);
      const [left, right] = [node.left, node.right].map(
        (side) => operand(checking, side, node.operator, "boolean").expression,
      );
      return {
        expression: { op: node.operator === "&&" ? "and" : "or", left: left!, right: right! },
        type: ofSort("boolean"),
      };
    }
  }
}

function field(object: Typed, key: string, offset: number): Typed {
  const type = memberType(object.type, key);
  if (type !== undefined) return { expression: { op: "field", of: object.expression, key }, type };
  const keys = keysOf(object.type);
  throw new ExpressionError(
    offset,
    `The schema declares no field ${JSON.stringify(key)} here.`,
    didYouMean(key, keys, `Its fields are ${keys.join(", ")}.`),
  );
}

function index(checking: Checking, holder: Typed, at: Node): Typed {
  const [isList, isMap] = [canBe(holder.type, "array"), canBe(holder.type, "object")];
  if (isMap && literalText(at) !== undefined) return field(holder, literalText(at)!, at.start);
  const sorts: Sort[] = isList && isMap ? ["integer", "string"] : [isList ? "integer" : "string"];
  const key = operand(checking, at, "[]", ...sorts);
  const type: Static = isList && isMap ? UNKNOWN : isList ? itemType(holder.type) : anyMemberType(holder.type);
  return applied("index", type, holder, key);
}

function map(checking: Checking, written: [Node, Node][]): Typed {
  const entries = new Map<string, Typed["expression"]>();
  for (const [key, value] of written) {
    const text = literalText(key);
    if (text === undefined || entries.has(text)) {
      throw new ExpressionError(
        key.start,
        "A map's keys must be distinct string literals.",
        'Write it like {"a": 1, "b": 2}.',
      );
    }
    entries.set(text, demandJson(operand(checking, value, "A map", ...KINDS), value, "A map").expression);
  }
  return { expression: { op: "map", entries: [...entries] }, type: ofSort("object") };
}
