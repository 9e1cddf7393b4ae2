import type { Contestant, Relation, Test } from "../../checks/plan.js";
import { capitalise } from "../../checks/names.js";
import type { Scalar } from "../../load/json.js";
import { type Condition, join } from "../logic.js";
import { failsWhenAbsent, relationFor } from "../queries.js";
import { matchFunction } from "./patterns.js";
import { ruleCall } from "./rules.js";
import type { Scope } from "./scope.js";
import { count, quote } from "./syntax.js";

export function condition(test: Test, scope: Scope, holds = true): string {
  return print(test, scope, holds).code;
}

/** `test`, or its opposite, and then `rest`. */
export function conditionAnd(test: Test, scope: Scope, holds: boolean, rest: string): string {
  return joinDistinct("&&", [print(test, scope, holds), { code: rest }]).code;
}

/** Negation goes down to the leaves, which keeps the text free of needless brackets. */
function print(test: Test, scope: Scope, holds: boolean): Condition {
  const { value } = scope;
  const call = (text: string): Condition => ({ code: holds ? text : `!${text}` });
  const compared = (left: string, relation: Relation, right: number): Condition => ({
    code: `${left} ${relationFor(relation, holds)} ${right}`,
  });
  switch (test.op) {
    case "kind":
      return call(`${value}.is${capitalise(test.kind)}()`);
    case "integer":
      return call(`${value}.${test.exact ? "isExact" : "isInteger"}()`);
    case "compare": {
      if (test.measure === "number") return compared(`${value}.double()`, test.relation, test.limit);
      const least = count(["<", ">="].includes(test.relation) ? Math.ceil(test.limit) : Math.floor(test.limit) + 1);
      const reaches = test.relation.startsWith(">") === holds;
      if (test.measure === "length") return { code: `${reaches ? "" : "!"}t.reaches(${value}, ${least})` };
      return { code: `${value}.size() ${reaches ? ">=" : "<"} ${least}` };
    }
    case "compareDigits":
      return compared(`${value}.compareDigits("${test.limit}")`, test.relation, 0);
    case "multipleOf":
      return call(`${value}.${test.rounded ? "roundedMultipleOf" : "multipleOf"}(${test.digits}, ${test.exponent})`);
    case "among":
      return among(test.values, scope, holds);
    case "canonical":
      return call(`t.canonicalIn(${[value, ...test.texts.map(quote)].join(", ")})`);
    case "matches":
      return call(`${matchFunction(test.matcher)}(t.bytes(${value}))`);
    case "leapSecond":
      return call(`t.leapSecondFits(${value}, ${test.offset})`);
    case "unique":
      return call(`t.unique(${value})`);
    case "count":
      return call(`t.countPassing(${value}, &check${test.check.name}, ${count(test.min)}, ${count(test.max)})`);
    case "has":
      return call(`t.has(${value}, ${quote(test.key)})`);
    case "member": {
      const inner = print(test.test, { ...scope, value: `t.member(${value}, ${quote(test.key)})` }, holds);
      if (failsWhenAbsent(test.test)) return inner;
      return joinDistinct(holds ? "&&" : "||", [print({ op: "has", key: test.key }, scope, holds), inner]);
    }
    case "key":
      return print(test.test, { ...scope, value: "t.keyOf(n)" }, holds);
    case "passes":
      return call(`t.passes(&check${test.check.name}, ${value})`);
    case "flag":
      return call(`t.flag(${quote(test.flag)})`);
    case "version":
      return compared("t.version", ">=", test.atLeast);
    case "holds":
      return { code: `${ruleCall(test.expression, scope)} ${holds ? "==" : "!="} true` };
    case "not":
      return print(test.test, scope, !holds);
    case "all":
    case "any":
      return joinDistinct(
        (test.op === "all") === holds ? "&&" : "||",
        test.tests.map((operand) => print(operand, scope, holds)),
      );
    case "exactlyOne":
      return call(`exactlyOne(${test.tests.map((operand) => condition(operand, scope)).join(", ")})`);
  }
}

/** Repeats are left out, as `go vet` asks. It doesn't ask that of a call, which may spend steps, or of what is in brackets. */
function joinDistinct(joiner: "&&" | "||", operands: Condition[]): Condition {
  const mayRepeat = (operand: Condition): boolean =>
    operand.code.endsWith(")") || (operand.joiner ?? joiner) !== joiner;
  const codes = operands.map(({ code }) => code);
  const distinct = operands.filter((operand, index) => mayRepeat(operand) || codes.indexOf(operand.code) === index);
  return distinct.length === 0 ? { code: String(joiner === "&&") } : join(joiner, distinct);
}

function among(values: Scalar[], { value: node }: Scope, holds: boolean): Condition {
  const strings = values.filter((each) => typeof each === "string").map(quote);
  const calls = values.flatMap((each) => {
    if (typeof each === "string") return [];
    return typeof each === "number" ? `${node}.equals(${each})` : `${node}.is${capitalise(String(each))}()`;
  });
  if (strings.length > 0) calls.unshift(`t.${strings.length > 1 ? "isAmong" : "is"}(${node}, ${strings.join(", ")})`);
  return joinDistinct(
    holds ? "||" : "&&",
    calls.map((text) => ({ code: holds ? text : `!${text}` })),
  );
}

/** A call that gives the position of the contestant that wins `n`, or -1. */
export function contestOf(contestants: Contestant[]): string {
  const checks = contestants.map(({ accepts, declares }) => `&check${accepts.name}, &check${declares.name}`);
  return `t.contest(n, ${checks.join(", ")})`;
}
