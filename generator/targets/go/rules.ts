import { capitalise, digest } from "../../checks/names.js";
import type { Expression, Loop } from "../../checks/rules/expression.js";
import { freeFormLiteral } from "./constants.js";
import { matchFunction } from "./patterns.js";
import { helper, type Scope } from "./scope.js";
import { block, quote, switchOn, type Code } from "./syntax.js";

/** Go has no conditional expression, so branches and loops go into statements before the one that needs their result. */
interface Body {
  code: Code;
  /** The function's temporaries so far. */
  results: string[];
  /** A search of the tape is linear, so in a loop the runtime's index has to serve. */
  inLoop: boolean;
}

/** A call that gives the value of an expression. */
export function ruleCall(expression: Expression, { value: node, helpers }: Scope): string {
  const code = within({ code: [], results: [], inLoop: false }, expression, (value) => [`return ${value}`]);
  const text = block("(t *tape, self *node) any", code);
  return `${helper(helpers, "func", `rule${capitalise(digest(text))}`, text)}(t, ${node})`;
}

/** The statements that compute an expression in a block of their own, and then use it. */
function within(outer: Body, expression: Expression, use: (value: string) => Code): Code {
  const body: Body = { ...outer, code: [] };
  const value = print(expression, body);
  return [...body.code, ...use(value)];
}

function print(expression: Expression, body: Body): string {
  const call = (name: string, operands: Expression[], ...more: string[]) =>
    `t.cel${capitalise(name)}(${[...operands.map((operand) => print(operand, body)), ...more].join(", ")})`;
  switch (expression.op) {
    case "literal":
      return freeFormLiteral(expression.value);
    case "self":
      return "t.celValue(self)";
    case "context":
    case "to":
      return `t.${expression.op}`;
    case "variable":
      return variableName(expression.name);
    case "list":
      return call("list", expression.items);
    case "map": {
      const entries = expression.entries.map(([key, value]) => `${quote(key)}: ${print(value, body)}`);
      return `t.celMap(map[string]any{${entries.join(", ")}})`;
    }
    case "field":
    case "has": {
      const holder = body.inLoop ? undefined : nodeOf(expression.of);
      if (holder === undefined) return call(expression.op, [expression.of], quote(expression.key));
      return expression.op === "has"
        ? `t.celHasMember(${holder}, ${quote(expression.key)})`
        : `t.celValue(${nodeOf(expression)})`;
    }
    case "matches":
    case "timestamp":
      return call(expression.op, [expression.of], matchFunction(expression.matcher));
    case "apply":
      return call(expression.fn, expression.args);
    case "and":
    case "or": {
      const left = print(expression.left, body);
      const result = body.results.includes(left) ? left : declare(body, left);
      const joined = (right: string) => [`${result} = cel${capitalise(expression.op)}(${result}, ${right})`];
      body.code.push(block(`if ${result} != ${expression.op === "or"}`, within(body, expression.right, joined)));
      return result;
    }
    case "choose": {
      const chosen = print(expression.condition, body);
      const result = declare(body, chosen);
      const arm = (condition: string, side: Expression) => ({
        condition,
        body: within(body, side, (value) => [`${result} = ${value}`]),
      });
      const arms = [arm("true", expression.ifTrue), arm("false", expression.ifFalse)];
      body.code.push(switchOn(result, arms, [`${result} = celError`]));
      return result;
    }
    case "bind": {
      // Bindings have distinct names, and each is used.
      const value = print(expression.value, body);
      body.code.push(declaration(variableName(expression.variable), value));
      return print(expression.body, body);
    }
    case "all":
    case "exists":
    case "transform":
    case "filter":
      return printLoop(expression, body);
  }
}

/** A chain of fields from `self` stays on the tape, where it needs no allocation. */
function nodeOf(expression: Expression): string | undefined {
  if (expression.op !== "field") return expression.op === "self" ? "self" : undefined;
  const holder = nodeOf(expression.of);
  return holder && `t.member(${holder}, ${quote(expression.key)})`;
}

function printLoop({ op, over, variable, body: each, stepsPerTurn }: Loop, body: Body): string {
  const head = `t.cel${capitalise(op)}(${print(over, body)}, ${stepsPerTurn}, func(${variableName(variable)} any) any`;
  const turn = within({ ...body, inLoop: true }, each, (value) => [`return ${value}`]);
  return declare(body, `${block(head, turn)})`);
}

function variableName(name: string): string {
  return `${name}Item`;
}

function declare({ code, results }: Body, value: string): string {
  const result = `r${results.length + 1}`;
  results.push(result);
  code.push(declaration(result, value));
  return result;
}

function declaration(name: string, value: string): string {
  return /^(cel|t\.)/.test(value) ? `${name} := ${value}` : `${name} := any(${value})`;
}
