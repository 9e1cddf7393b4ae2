import type { Contestant, Relation, Test } from "../../checks/plan.js";
import { capitalise } from "../../checks/names.js";
import type { Scalar } from "../../load/json.js";
import { failsWhenAbsent, relationFor } from "../facts.js";
import { helper, type Helpers } from "./helpers.js";
import { matchFunction } from "./patterns.js";
import { ruleCall } from "./rules.js";
import { count, quote, switchOn, type Code } from "./syntax.js";

export interface Scope {
  /** The node of the current value. */
  value: string;
  helpers: Helpers;
  /** The variables that hold members of the current value, by key. */
  members?: Map<string, string>;
}

/** A boolean expression. `joint` is its outermost operator, if that is `&&` or `||`. */
interface Printed {
  text: string;
  joint?: "&&" | "||";
}

export function condition(test: Test, scope: Scope, holds = true): string {
  return print(test, scope, holds).text;
}

/** `test`, or its opposite, and then `rest`. */
export function conditionAnd(test: Test, scope: Scope, holds: boolean, rest: string): string {
  return join("&&", [print(test, scope, holds), { text: rest }]).text;
}

export function flagName(flag: string): string {
  return `${flag}Holds`;
}

function memberOf({ value, members }: Scope, key: string): string {
  return members?.get(key) ?? `t.member(${value}, ${quote(key)})`;
}

/** Adds the key of each search of the current value that the printed test makes. */
export function noteSearches(test: Test, keys: string[]): void {
  if (test.op === "has") keys.push(test.key);
  else if (test.op === "not") noteSearches(test.test, keys);
  else if ("tests" in test) for (const operand of test.tests) noteSearches(operand, keys);
  else if (test.op === "member" && !(test.test.op === "among" && test.test.values.length === 0)) {
    keys.push(test.key);
    if (!failsWhenAbsent(test.test) || "tests" in test.test) keys.push(test.key);
  }
}

/** Negation goes down to the leaves, which keeps the text free of needless brackets. */
function print(test: Test, scope: Scope, holds: boolean): Printed {
  const { value, helpers } = scope;
  const call = (text: string): Printed => ({ text: holds ? text : `!${text}` });
  const compared = (left: string, relation: Relation, right: number): Printed => ({
    text: `${left} ${relationFor(relation, holds)} ${right}`,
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
      if (test.measure === "length") return { text: `${reaches ? "" : "!"}t.reaches(${value}, ${least})` };
      return { text: `${value}.size() ${reaches ? ">=" : "<"} ${least}` };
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
      return call(`t.countPassing(${value}, check${test.check.name}, ${count(test.min)}, ${count(test.max)})`);
    case "has":
      if (scope.members?.has(test.key)) return { text: `${holds ? "!" : ""}${memberOf(scope, test.key)}.isAbsent()` };
      return call(`t.has(${value}, ${quote(test.key)})`);
    case "member": {
      const inner = print(test.test, { value: memberOf(scope, test.key), helpers }, holds);
      if (failsWhenAbsent(test.test)) return inner;
      return join(holds ? "&&" : "||", [print({ op: "has", key: test.key }, scope, holds), inner]);
    }
    case "key":
      return print(test.test, { value: "t.keyOf(m)", helpers }, holds);
    case "passes":
      return call(`t.passes(check${test.check.name}, ${value})`);
    case "flag":
      return call(flagName(test.flag));
    case "version":
      return compared("t.version", ">=", test.atLeast);
    case "holds":
      return { text: `${ruleCall(test.expression, value, helpers)} ${holds ? "==" : "!="} true` };
    case "not":
      return print(test.test, scope, !holds);
    case "all":
    case "any":
      return join(
        (test.op === "all") === holds ? "&&" : "||",
        test.tests.map((operand) => print(operand, scope, holds)),
      );
    case "exactlyOne":
      return call(`exactlyOne(${test.tests.map((operand) => condition(operand, scope)).join(", ")})`);
  }
}

/** Repeats are left out, as `go vet` asks. It doesn't ask that of a call, which may spend steps. */
function join(joint: "&&" | "||", operands: Printed[]): Printed {
  const texts = operands.map(({ text, joint: inner }) => (inner === undefined || inner === joint ? text : `(${text})`));
  const distinct = texts.filter((text, index) => text.endsWith(")") || texts.indexOf(text) === index);
  if (distinct.length === 0) return { text: String(joint === "&&") };
  return distinct.length === 1 ? operands[0]! : { text: distinct.join(` ${joint} `), joint };
}

function among(values: Scalar[], scope: Scope, holds: boolean): Printed {
  const sign = holds ? "" : "!";
  const strings = values.filter((each) => typeof each === "string");
  const switched = strings.length > 2;
  const calls = values.filter((each) => !switched || typeof each !== "string").map((each) => is(scope.value, each));
  if (switched) {
    const arm = { condition: strings.map(quote).join(", "), body: ["return true"] };
    const body = [switchOn("string(text)", [arm]), "return false"];
    calls.unshift(`${helper(scope.helpers, "among", "(text []byte) bool", body)}(t.label(${scope.value}))`);
  }
  return join(
    holds ? "||" : "&&",
    calls.map((text) => ({ text: sign + text })),
  );
}

function is(node: string, value: Scalar): string {
  if (typeof value === "string") return `t.is(${node}, ${quote(value)})`;
  if (typeof value === "number") return `${node}.equals(${value})`;
  return `${node}.is${capitalise(String(value))}()`;
}

/** A switch on the value of a node, which its bodies know as `tag`. */
export function branchOn(
  node: string,
  cases: { values: Scalar[]; body: Code }[],
  otherwise: Code,
  helpers: Helpers,
): string {
  const reachable = cases.filter(({ values }) => values.length > 0);
  const textual = reachable.every(({ values }) => values.every((value) => typeof value === "string"));
  const arms = reachable.map(({ values, body }) => ({
    condition: textual
      ? (values as string[]).map(quote).join(", ")
      : among(values, { value: "tag", helpers }, true).text,
    body,
  }));
  return switchOn(textual ? `tag := ${node}; string(t.label(tag))` : `tag := ${node};`, arms, otherwise);
}

/** A switch on the winner of a contest. `otherwise` is for when none accepts the node. */
export function contest(node: string, options: (Contestant & { body: Code })[], otherwise: Code): string {
  const checks = options.map(({ accepts, declares }) => `check${accepts.name}, check${declares.name}`);
  const arms = options.map(({ body }, index) => ({ condition: String(index), body }));
  const distinct = arms.filter(({ body }) => body.join() !== otherwise.join());
  return switchOn(`t.contest(${node}, ${checks.join(", ")})`, distinct, otherwise);
}
