import { type Expression, type Operation, subexpressions } from "../../checks/rules/expression.js";
import { callRuntime, type Scope, useMatcher, useRuntime } from "./scope.js";
import { literal, stringLiteral } from "./syntax.js";

const RENAMED: Partial<Record<Operation, string>> = {
  in: "isIn",
  duration: "parseDuration",
  index: "itemAt",
  canonical: "canonicalText",
};

/** Code that gives the expression's value, or `undefined` for an error. `self` is the code of the current value. */
export function printExpression(scope: Scope, expression: Expression, self: string): string {
  const print = (operand: Expression): string => printExpression(scope, operand, self);
  const call = (name: string, ...args: (string | number)[]): string => callRuntime(scope, name, ...args);
  const lazily = (operand: Expression): string => `() => ${print(operand)}`;
  switch (expression.op) {
    case "literal":
      return literal(expression.value);
    case "self":
      return self;
    case "context":
    case "to":
      return `${useRuntime(scope, "asked")}.${expression.op}`;
    case "variable":
      return expression.name;
    case "list":
      return call("listOf", ...expression.items.map(print));
    case "map":
      return call("mapOf", ...expression.entries.map(([key, value]) => `[${stringLiteral(key)}, ${print(value)}]`));
    case "field":
    case "has":
      return call(expression.op, print(expression.of), stringLiteral(expression.key));
    case "matches":
      return call("matching", print(expression.of), useMatcher(scope, expression.matcher));
    case "timestamp":
      return call("timestamp", print(expression.of), useMatcher(scope, expression.matcher));
    case "apply":
      return call(RENAMED[expression.fn] ?? expression.fn, ...expression.args.map(print));
    case "and":
    case "or":
      return call(expression.op, print(expression.left), lazily(expression.right));
    case "choose":
      return call("choose", print(expression.condition), lazily(expression.ifTrue), lazily(expression.ifFalse));
    case "bind":
      return call("bind", print(expression.value), `(${expression.variable}) => ${print(expression.body)}`);
    case "all":
    case "exists":
    case "transform":
    case "filter": {
      const { op, over, variable, body, stepsPerTurn } = expression;
      // No loop inside another binds the same name.
      const isUsed = subexpressions(body).some((part) => part.op === "variable" && part.name === variable);
      const turn = `(${isUsed ? variable : ""}) => ${print(body)}`;
      return call(op, print(over), turn, ...(stepsPerTurn > 0 ? [stepsPerTurn] : []));
    }
  }
}
