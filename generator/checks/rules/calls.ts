import type { ASTNode } from "@marcbachmann/cel-js";
import { KINDS } from "../../load/json.js";
import { patternProblem } from "../../load/regex.js";
import { nearest } from "../../load/suggest.js";
import { formatMatcher } from "../keywords/strings.js";
import { type Checking, ExpressionError, type Typed, operand, unsupported } from "./checking.js";
import type { Operation } from "./expression.js";
import { type Sort, canBe, itemType, ofSort, unite } from "./types.js";

/** Each function's number of operands, counting the receiver of a method as the first. */
// prettier-ignore
const ARITIES = new Map(Object.entries({
  has: 1, size: 1, bytes: 1, timestamp: 1, canonical: 1, sha256: 1, startsWith: 2, endsWith: 2, contains: 2, matches: 2, all: 3, exists: 3,
}));

export function applied(fn: Operation, result: Sort, ...operands: Typed[]): Typed {
  return { expression: { op: "apply", fn, args: operands.map(({ expression }) => expression) }, type: ofSort(result) };
}

export function translateCall(checking: Checking, node: ASTNode, name: string, args: ASTNode[]): Typed {
  const arity = ARITIES.get(name);
  if (arity === undefined) {
    const meant = nearest(name, ARITIES.keys());
    throw meant === undefined
      ? unsupported(node, `${name}(...)`)
      : new ExpressionError(node.start, `Unknown function ${name}.`, `Did you mean ${meant}?`);
  }
  if (args.length !== arity) {
    const usage =
      arity === 1 ? `${name}(value)` : arity === 2 ? `text.${name}("...")` : `list.${name}(item, condition)`;
    throw new ExpressionError(node.start, `${name} has the wrong number of arguments.`, `Write it like ${usage}.`);
  }
  const [first, second, third] = args as [ASTNode, ASTNode, ASTNode];
  const take = (arg: ASTNode, ...sorts: Sort[]): Typed => operand(checking, arg, name, ...sorts);

  switch (name) {
    case "has": {
      const { expression } = checking.translate(first);
      if (expression.op !== "field")
        throw new ExpressionError(first.start, "has needs a field.", "Write it like has(self.name).");
      return { expression: { ...expression, op: "has" }, type: ofSort("boolean") };
    }
    case "size": {
      const sized = take(first, "string", "bytes", "array", "object");
      return applied(canBe(sized.type, "bytes") ? "byteSize" : "size", "integer", sized);
    }
    case "bytes":
      // Bytes stay the string that they spell: only `size` tells the two apart.
      return { expression: take(first, "string").expression, type: ofSort("bytes") };
    case "timestamp": {
      const matcher = formatMatcher(checking.planner, "date-time");
      return {
        expression: { op: "timestamp", of: take(first, "string").expression, matcher },
        type: ofSort("timestamp"),
      };
    }
    case "canonical":
      return applied(name, "string", take(first, ...KINDS));
    case "sha256":
      return applied(name, "string", take(first, "string", "bytes"));
    case "matches":
      return translateMatches(checking, take(first, "string"), second);
    case "all":
    case "exists":
      return translateLoop(checking, name, take(first, "array", "object"), second, third);
    default:
      return applied(name as Operation, "boolean", take(first, "string"), take(second, "string"));
  }
}

function translateMatches({ planner, name }: Checking, text: Typed, pattern: ASTNode): Typed {
  if (pattern.op !== "value" || typeof pattern.args !== "string") {
    throw new ExpressionError(
      pattern.start,
      "matches needs its pattern as a literal.",
      "Patterns are compiled with the code, so write it in quotes here.",
    );
  }
  const problem = patternProblem(pattern.args);
  if (problem !== undefined) throw new ExpressionError(pattern.start, ...problem);
  return {
    expression: { op: "matches", of: text.expression, matcher: planner.matcher(pattern.args, name) },
    type: ofSort("boolean"),
  };
}

function translateLoop(checking: Checking, op: "all" | "exists", over: Typed, binding: ASTNode, body: ASTNode): Typed {
  if (binding.op !== "id")
    throw new ExpressionError(binding.start, `${op} needs a name first.`, `Write it like list.${op}(item, condition).`);
  const depth = [...checking.scope.keys()].filter((name) => name.startsWith(" ")).length + 1;
  const variable = `each${depth}`;
  const isList = canBe(over.type, "array");
  const isMap = canBe(over.type, "object");
  const type =
    isList && isMap ? unite([itemType(over.type), ofSort("string")]) : isList ? itemType(over.type) : ofSort("string");
  const bound: Typed = { expression: { op: "variable", name: variable }, type };
  // The entry that no expression can name counts the loops around this one, even those whose variable is shadowed.
  const scope = new Map([...checking.scope, [binding.args, bound], [` ${variable}`, bound]]);
  const inner: Checking = { ...checking, scope, translate: (node) => checking.translate(node, scope) };
  return {
    expression: {
      op,
      over: over.expression,
      variable,
      body: operand(inner, body, op, "boolean").expression,
      stepsPerTurn: 0,
    },
    type: ofSort("boolean"),
  };
}
