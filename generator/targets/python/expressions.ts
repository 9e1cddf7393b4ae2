import { snake } from "../../checks/names.js";
import type { Expression, Operation } from "../../checks/rules/expression.js";
import { type Scope, callRuntime, usePattern, useRuntime } from "./scope.js";
import { dictOf, literal, stringLiteral } from "./syntax.js";

/** The others are functions of the same name. */
const RENAMED: Partial<Record<Operation, string>> = {
  not: "negated",
  in: "is_in",
  index: "item_at",
  sum: "total",
  min: "least",
  max: "greatest",
  canonical: "written",
};

/** Code that gives the expression's value, or the runtime's `ERROR`. `self` is the code of the current value. */
export function printExpression(scope: Scope, expression: Expression, self: string): string {
  const print = (operand: Expression): string => printExpression(scope, operand, self);
  const lazily = (operand: Expression): string => `lambda: ${print(operand)}`;
  const call = (name: string, ...args: (string | number)[]): string => callRuntime(scope, name, ...args);
  switch (expression.op) {
    case "literal":
      return literal(expression.value);
    case "self":
      return self;
    case "context":
    case "to":
      return `${useRuntime(scope, "run")}.${expression.op}`;
    case "variable":
      return `${expression.name}_`;
    case "list":
      return call("list_of", ...expression.items.map(print));
    case "map":
      return call("map_of", dictOf(expression.entries.map(([key, value]) => [key, print(value)])));
    case "field":
      return call("member_of", print(expression.of), stringLiteral(expression.key));
    case "has":
      return call("has_member", print(expression.of), stringLiteral(expression.key));
    case "matches":
      return call("matching", print(expression.of), usePattern(scope, expression.matcher));
    case "timestamp":
      return call("timestamp", print(expression.of), usePattern(scope, expression.matcher));
    case "apply":
      return call(RENAMED[expression.fn] ?? snake(expression.fn), ...expression.args.map(print));
    case "and":
    case "or": {
      const [first, ...others] = operandsJoinedBy(expression.op, expression);
      return call("joined", literal(expression.op === "or"), print(first!), ...others.map(lazily));
    }
    case "choose":
      return call("choose", print(expression.condition), lazily(expression.ifTrue), lazily(expression.ifFalse));
    case "bind":
      return call("bind", print(expression.value), `lambda ${expression.variable}_: ${print(expression.body)}`);
    case "all":
    case "exists":
    case "transform":
    case "filter": {
      const { op, over, variable, body, stepsPerTurn } = expression;
      const args = [print(over), `lambda ${variable}_: ${print(body)}`, ...(stepsPerTurn > 0 ? [stepsPerTurn] : [])];
      if (op === "all" || op === "exists") return call("joined_over", literal(op === "exists"), ...args);
      return call(op === "filter" ? "filtered" : "transformed", ...args);
    }
  }
}

/** Python's parser takes only 200 nested brackets, so a chain is one call. */
function operandsJoinedBy(op: "and" | "or", expression: Expression): Expression[] {
  if (expression.op !== op) return [expression];
  return [...operandsJoinedBy(op, expression.left), ...operandsJoinedBy(op, expression.right)];
}
