import { type Expression, type Operation, operandsOf } from "../../checks/rules/expression.js";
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
      return callRuntime(scope, "listOf", ...expression.items.map(print));
    case "map":
      return callRuntime(
        scope,
        "mapOf",
        ...expression.entries.map(([key, value]) => `[${stringLiteral(key)}, ${print(value)}]`),
      );
    case "field":
    case "has":
      return callRuntime(scope, expression.op, print(expression.of), stringLiteral(expression.key));
    case "matches":
      return callRuntime(scope, "matching", print(expression.of), useMatcher(scope, expression.matcher));
    case "timestamp":
      return callRuntime(scope, "timestamp", print(expression.of), useMatcher(scope, expression.matcher));
    case "apply":
      return callRuntime(scope, RENAMED[expression.fn] ?? expression.fn, ...expression.args.map(print));
    case "and":
    case "or":
      return callRuntime(scope, expression.op, print(expression.left), lazily(expression.right));
    case "choose":
      return callRuntime(
        scope,
        "choose",
        print(expression.condition),
        lazily(expression.ifTrue),
        lazily(expression.ifFalse),
      );
    case "bind":
      return callRuntime(
        scope,
        "bind",
        print(expression.value),
        `(${expression.variable}) => ${print(expression.body)}`,
      );
    case "all":
    case "exists":
    case "transform":
    case "filter": {
      const { op, over, variable, body, stepsPerTurn } = expression;
      const turn = `(${isUsedIn(body, variable) ? variable : ""}) => ${print(body)}`;
      return callRuntime(scope, op, print(over), turn, ...(stepsPerTurn > 0 ? [stepsPerTurn] : []));
    }
  }
}

/** No loop inside another binds the same name. */
function isUsedIn(body: Expression, variable: string): boolean {
  return body.op === "variable" ? body.name === variable : operandsOf(body).some((part) => isUsedIn(part, variable));
}
