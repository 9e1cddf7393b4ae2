import type { Contestant, Test } from "../../checks/plan.js";
import type { Kind, Scalar } from "../../load/json.js";
import { type Condition, join } from "../logic.js";
import { relationFor } from "../queries.js";
import { printExpression } from "./expressions.js";
import { type Scope, callRuntime, useCheck, usePattern, useRuntime } from "./scope.js";
import { floatLiteral, literal, stringLiteral, tupleOf } from "./syntax.js";

const CLASSES: Partial<Record<Kind, string>> = { boolean: "bool", string: "str", array: "list", object: "dict" };
const MAX_SAFE = Number.MAX_SAFE_INTEGER;

/** Up to this many values, trying each is quicker than hashing. */
const FEW = 3;

export function flagName(flag: string): string {
  return `${flag}_flag`;
}

/** Whether the test's answer for the value `subject` is `wanted`. */
export function printCondition(scope: Scope, test: Test, subject: string, wanted: boolean): Condition {
  const [and, or] = wanted ? (["and", "or"] as const) : (["or", "and"] as const);
  const [is, among] = wanted ? ["is", "in"] : ["is not", "not in"];
  const truth = (code: string): Condition => ({ code: wanted ? code : `not ${code}` });
  const call = (name: string, ...args: (string | number)[]): Condition => truth(callRuntime(scope, name, ...args));
  const inner = (each: Test, of = subject): Condition => printCondition(scope, each, of, wanted);

  switch (test.op) {
    case "kind":
      if (test.kind === "null") return { code: `${subject} ${is} None` };
      if (test.kind !== "number") return { code: `type(${subject}) ${is} ${CLASSES[test.kind]}` };
      return join(or, [{ code: `type(${subject}) ${is} int` }, { code: `type(${subject}) ${is} float` }]);
    case "integer": {
      const range = test.exact ? [] : [truth(`${-MAX_SAFE} <= ${subject} <= ${MAX_SAFE}`)];
      return join(and, [{ code: `type(${subject}) ${is} int` }, ...range]);
    }
    case "compare": {
      const isWide = Math.abs(test.limit) > MAX_SAFE;
      const measured = test.measure !== "number" ? `len(${subject})` : isWide ? `float(${subject})` : subject;
      return { code: `${measured} ${relationFor(test.relation, wanted)} ${literal(test.limit)}` };
    }
    case "compareDigits":
      return { code: `${callRuntime(scope, "as_spelt", subject)} ${relationFor(test.relation, wanted)} ${test.limit}` };
    case "multipleOf":
      return call("is_multiple", test.rounded ? `float(${subject})` : subject, String(test.digits), test.exponent);
    case "among":
      if (test.values.length === 0) return { code: literal(!wanted) };
      return join(or, printAmong(scope, test.values, subject, wanted));
    case "canonical":
      return {
        code: `${callRuntime(scope, "canonical_text", subject)} ${among} ${setOf(test.texts.map(stringLiteral))}`,
      };
    case "matches":
      return truth(`${usePattern(scope, test.matcher)}.matches(${subject})`);
    case "leapSecond":
      return call("has_lawful_second", subject, test.offset);
    case "unique":
      return call("is_unique", subject);
    case "count": {
      const most = test.max === Infinity ? "None" : test.max;
      return call("has_matches", subject, useCheck(scope, test.check), test.min, most);
    }
    case "has":
      return { code: `${stringLiteral(test.key)} ${among} ${subject}` };
    case "member":
      return join(and, [
        inner({ op: "has", key: test.key }),
        inner(test.test, `${subject}[${stringLiteral(test.key)}]`),
      ]);
    case "key":
      return inner(test.test, "key");
    case "passes":
      return truth(`${useCheck(scope, test.check)}(${subject}, None)`);
    case "flag":
      return truth(flagName(test.flag));
    case "version":
      return { code: `${useRuntime(scope, "run")}.version ${relationFor(">=", wanted)} ${test.atLeast}` };
    case "holds":
      return { code: `${printExpression(scope, test.expression, subject)} ${is} True` };
    case "not":
      return printCondition(scope, test.test, subject, !wanted);
    case "all":
    case "any":
      return join(
        test.op === "all" ? and : or,
        test.tests.map((each) => inner(each)),
      );
    case "exactlyOne": {
      // A pattern's answer is not a boolean until it is negated.
      const failures = test.tests
        .map((each) => printCondition(scope, each, subject, true))
        .map(({ code, joiner }) => (joiner ? `not (${code})` : `not ${code}`));
      return { code: `${tupleOf(failures)}.count(False) ${wanted ? "==" : "!="} 1` };
    }
  }
}

function setOf(items: string[]): string {
  return `{${items.join(", ")}}`;
}

/** To Python `True` equals 1, and a list can't be looked for in a set. */
function printAmong(scope: Scope, values: Scalar[], subject: string, wanted: boolean): Condition[] {
  const [and, is, equals, among] = wanted
    ? (["and", "is", "==", "in"] as const)
    : (["or", "is not", "!=", "not in"] as const);
  const listed = (items: string[], of = subject): Condition => {
    if (items.length === 1) return { code: `${of} ${equals} ${items[0]}` };
    return { code: `${of} ${among} ${items.length > FEW ? setOf(items) : tupleOf(items)}` };
  };
  const strings = values.filter((value) => typeof value === "string").map(stringLiteral);
  const numbers = values.filter((value) => typeof value === "number");
  const guard = (kind: Kind): Condition => printCondition(scope, { op: "kind", kind }, subject, wanted);
  const areSafe = numbers.every((number) => Math.abs(number) <= MAX_SAFE);
  const asNumbers = areSafe ? listed(numbers.map(literal)) : listed(numbers.map(floatLiteral), `float(${subject})`);
  return [
    ...(strings.length === 0 ? [] : [join(and, [...(strings.length > FEW ? [guard("string")] : []), listed(strings)])]),
    ...(numbers.length === 0 ? [] : [join(and, [guard("number"), asNumbers])]),
    ...values
      .filter((value) => value === null || typeof value === "boolean")
      .map((value) => ({ code: `${subject} ${is} ${literal(value)}` })),
  ];
}

/** The index of the winner, or -1. */
export function printContest(scope: Scope, contestants: Contestant[], subject: string): string {
  const pairs = contestants.map(({ accepts, declares }) =>
    tupleOf([useCheck(scope, accepts), useCheck(scope, declares)]),
  );
  return callRuntime(scope, "contest", subject, ...pairs);
}
