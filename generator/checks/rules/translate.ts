import type { ASTNode } from "@marcbachmann/cel-js";
import { KINDS, type Scalar, kindOf } from "../../load/json.js";
import { didYouMean } from "../../load/suggest.js";
import { integerValue } from "../../load/syntax/parsed.js";
import { applied, translateCall } from "./calls.js";
import { type Checking, ExpressionError, type Typed, operand, unsupported } from "./checking.js";
import {
  type Sort,
  type Static,
  UNKNOWN,
  anyMemberType,
  canBe,
  describe,
  itemType,
  keysOf,
  memberType,
  ofSort,
  unite,
} from "./types.js";

const ORDERED: Sort[] = ["number", "string", "boolean", "timestamp", "bytes"];
const ARITHMETIC = { "+": "add", "-": "subtract", "*": "multiply" } as const;

/** One node of CEL's syntax tree, type-checked, as an expression of the plan. */
export function translateNode(checking: Checking, node: ASTNode): Typed {
  const { translate, scope } = checking;
  const take = (inner: ASTNode, ...sorts: Sort[]): Typed =>
    operand(checking, inner, node.op.replace("_", ""), ...sorts);
  switch (node.op) {
    case "value":
      return literal(node, node.args);
    case "id": {
      const names = [...scope.keys()].filter((name) => !name.startsWith(" "));
      if (scope.has(node.args)) return scope.get(node.args)!;
      throw new ExpressionError(
        node.start,
        `Unknown name ${node.args}.`,
        didYouMean(node.args, names, `Start from ${names.join(", ")}, as in self.${node.args}.`),
      );
    }
    case ".":
      return field(
        operand(checking, node.args[0], `.${node.args[1]}`, "object"),
        node.args[1],
        node.end - node.args[1].length,
      );
    case "[]":
      return index(checking, take(node.args[0], "array", "object"), node.args[1]);
    case "call":
      return translateCall(checking, node, node.args[0], node.args[1]);
    case "rcall":
      return translateCall(checking, node, node.args[0], [node.args[1], ...node.args[2]]);
    case "list": {
      const items = node.args.map((item) => translate(item));
      const item = items.length === 0 ? UNKNOWN : unite(items.map(({ type }) => type));
      return {
        expression: { op: "list", items: items.map(({ expression }) => expression) },
        type: { sorts: ["array"], item },
      };
    }
    case "map":
      return map(checking, node.args);
    case "?:": {
      const condition = take(node.args[0], "boolean").expression;
      const [yes, no] = [translate(node.args[1]), translate(node.args[2])];
      if (canBe(yes.type, "bytes") !== canBe(no.type, "bytes"))
        throw mismatch(node, "choose between", yes.type, no.type);
      return {
        expression: { op: "choose", condition, ifTrue: yes.expression, ifFalse: no.expression },
        type: unite([yes.type, no.type]),
      };
    }
    case "&&":
    case "||": {
      const [left, right] = node.args.map((side) => take(side, "boolean").expression);
      return {
        expression: { op: node.op === "&&" ? "and" : "or", left: left!, right: right! },
        type: ofSort("boolean"),
      };
    }
    case "!_":
      return applied("not", "boolean", take(node.args, "boolean"));
    case "-_": {
      const value = node.args.op === "value" ? node.args.args : undefined;
      if (typeof value === "number" || typeof value === "bigint") return literal(node, -value);
      return applied("subtract", "integer", literal(node, 0n), take(node.args, "integer"));
    }
    case "+":
    case "-":
    case "*":
      return applied(ARITHMETIC[node.op], "integer", take(node.args[0], "integer"), take(node.args[1], "integer"));
    case "==":
    case "!=": {
      const [left, right] = [translate(node.args[0]), translate(node.args[1])];
      const withNull = [left, right].some(({ type }) => type.sorts.join() === "null");
      if (!withNull && !canBe(left.type, ...right.type.sorts)) throw mismatch(node, "compare", left.type, right.type);
      const equal = applied("equal", "boolean", left, right);
      return node.op === "==" ? equal : applied("not", "boolean", equal);
    }
    case "<":
    case "<=":
    case ">":
    case ">=": {
      const [left, right] = [take(node.args[0], ...ORDERED), take(node.args[1], ...ORDERED)];
      if (!canBe(left.type, ...right.type.sorts.filter((sort) => sort !== "null")))
        throw mismatch(node, "compare", left.type, right.type);
      const operands = node.op.startsWith("<") ? [left, right] : [right, left];
      return applied(node.op.endsWith("=") ? "lessOrEqual" : "less", "boolean", ...operands);
    }
    case "in": {
      const [item, holder] = [translate(node.args[0]), take(node.args[1], "array", "object")];
      const held = unite([
        ...(canBe(holder.type, "array") ? [itemType(holder.type)] : []),
        ...(canBe(holder.type, "object") ? [ofSort("string")] : []),
      ]);
      if (!canBe(item.type, ...held.sorts)) throw mismatch(node, "compare", item.type, held);
      return applied("in", "boolean", item, holder);
    }
    default:
      throw unsupported(node, `The operator ${node.op}`);
  }
}

function literal(node: ASTNode, written: unknown): Typed {
  if (written instanceof Uint8Array) throw unsupported(node, "A bytes literal");
  const plain = (typeof written === "object" && written !== null ? written.valueOf() : written) as Scalar | bigint;
  const value = typeof plain === "bigint" ? integerValue(plain) : typeof plain === "number" ? plain + 0 : plain;
  if ((typeof value === "number" && !Number.isFinite(value)) || (typeof value === "string" && !value.isWellFormed())) {
    throw new ExpressionError(
      node.start,
      "JSON can't hold this literal.",
      "Use a finite number, or text without a lone surrogate.",
    );
  }
  return { expression: { op: "literal", value }, type: ofSort(typeof plain === "bigint" ? "integer" : kindOf(value)) };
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

function index(checking: Checking, holder: Typed, at: ASTNode): Typed {
  const [isList, isMap] = [canBe(holder.type, "array"), canBe(holder.type, "object")];
  if (isMap && at.op === "value" && typeof at.args === "string") return field(holder, at.args, at.start);
  const key = operand(
    checking,
    at,
    "[]",
    ...(isList ? (["integer"] as const) : []),
    ...(isMap ? (["string"] as const) : []),
  );
  const type = isList && isMap ? UNKNOWN : isList ? itemType(holder.type) : anyMemberType(holder.type);
  return { ...applied("index", "null", holder, key), type };
}

function map(checking: Checking, written: [ASTNode, ASTNode][]): Typed {
  const entries = new Map<string, Typed["expression"]>();
  for (const [key, value] of written) {
    if (key.op !== "value" || typeof key.args !== "string" || entries.has(key.args)) {
      throw new ExpressionError(
        key.start,
        "A map's keys must be distinct string literals.",
        'Write it like {"a": 1, "b": 2}.',
      );
    }
    entries.set(key.args, operand(checking, value, "A map", ...KINDS).expression);
  }
  return { expression: { op: "map", entries: [...entries] }, type: ofSort("object") };
}

function mismatch(node: ASTNode, verb: string, left: Static, right: Static): ExpressionError {
  const isDate = canBe(left, "timestamp") || canBe(right, "timestamp");
  return new ExpressionError(
    node.start,
    `Can't ${verb} ${describe(left)} and ${describe(right)}.`,
    isDate ? "Wrap both sides in timestamp(...)." : "Give both sides the same type.",
  );
}
