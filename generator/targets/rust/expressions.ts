import { snake } from "../../checks/names.js";
import type { Expression, Operation } from "../../checks/rules/expression.js";
import type { Scalar } from "../../load/json.js";
import { matchFunction } from "./patterns.js";
import { floatLiteral, stringLiteral } from "./syntax.js";

/** The runtime's `Term` has a method for each operation, under its name in snake case unless Rust has another use for that. */
const RENAMED: Partial<Record<Operation, string>> = {
  not: "negate",
  equal: "equals",
  in: "within",
  index: "at",
  add: "plus",
  subtract: "minus",
  multiply: "times",
  fromSeconds: "seconds_to_instant",
};

/** A Rust expression of type `Term`. `self` is a reference to the current node. The plan's variables keep their names. */
export function term(expression: Expression, self: string): string {
  const print = (operand: Expression): string => term(operand, self);
  switch (expression.op) {
    case "literal":
      return literal(expression.value);
    case "self":
      return `cx.term(${self})`;
    case "context":
      return "cx.context()";
    case "to":
      return "cx.next_state()";
    case "variable":
      return `${expression.name}.clone()`;
    case "list":
      return `Term::list(&[${expression.items.map(print).join(", ")}])`;
    case "map":
      return `Term::map(&[${expression.entries.map(([key, value]) => `(${stringLiteral(key)}, ${print(value)})`).join(", ")}])`;
    case "field":
    case "has": {
      const of = expression.of.op === "variable" ? expression.of.name : print(expression.of);
      return `${of}.${expression.op}(${stringLiteral(expression.key)})`;
    }
    case "matches":
    case "timestamp":
      return `${print(expression.of)}.${expression.op}(${matchFunction(expression.matcher)})`;
    case "apply": {
      const [receiver, ...others] = expression.args.map(print);
      return `${receiver}.${RENAMED[expression.fn] ?? snake(expression.fn)}(${expression.fn === "weighed" ? "cx" : others.join(", ")})`;
    }
    case "and":
    case "or":
      return `${print(expression.left)}.${expression.op}(|| ${print(expression.right)})`;
    case "choose":
      return `${print(expression.condition)}.choose(|| ${print(expression.ifTrue)}, || ${print(expression.ifFalse)})`;
    case "bind":
      return `${print(expression.value)}.bind(|${expression.variable}| ${print(expression.body)})`;
    case "all":
    case "exists":
    case "transform":
    case "filter": {
      const { op, over, stepsPerTurn, variable, body } = expression;
      return `${print(over)}.${op}(cx, ${stepsPerTurn}, |${variable}| ${print(body)})`;
    }
  }
}

function literal(value: Scalar | bigint): string {
  if (value === null) return "Term::Null";
  if (typeof value === "string") return `Term::text(${stringLiteral(value)})`;
  if (typeof value === "boolean") return `Term::Bool(${value})`;
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return `Term::Int(${value})`;
  return `Term::double(${floatLiteral(value)})`;
}
