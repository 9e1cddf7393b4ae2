import type { Relation, Test } from "../../checks/plan.js";
import type { Kind, Scalar } from "../../load/json.js";
import { failsWhenAbsent, relationFor } from "../queries.js";
import { impliesAscii } from "./ascii.js";
import { printExpression } from "./expressions.js";
import { type Condition, joinConditions } from "./layout.js";
import { callRuntime, type Scope, useCheck, useMatcher, useSet } from "./scope.js";
import { depthOf, memberOf, type Subject } from "./subject.js";
import { literal } from "./syntax.js";

const KIND_TESTS: Record<Exclude<Kind, "null">, string> = {
  boolean: "isBoolean",
  number: "isNumber",
  string: "isString",
  array: "isList",
  object: "isObject",
};

/** Past this many values, a set is quicker than comparing with each. */
const MAX_COMPARISONS = 6;

export function flagName(flag: string): string {
  return `${flag}Holds`;
}

/** Code that is true when the test's answer is `wanted`. */
export function printCondition(scope: Scope, test: Test, subject: Subject, wanted: boolean): Condition {
  const value = subject.code;
  const truth = (code: string, sense = wanted): Condition => ({ code: sense ? code : `!${code}` });
  const helper = (name: string, ...args: (string | number)[]): Condition => truth(callRuntime(scope, name, ...args));
  const equals = (left: string, right: string, sense = wanted): Condition => ({
    code: `${left} ${sense ? "===" : "!=="} ${right}`,
  });
  const both = (...parts: Condition[]): Condition => joinConditions(wanted ? "&&" : "||", parts);
  const either = (...parts: Condition[]): Condition => joinConditions(wanted ? "||" : "&&", parts);

  switch (test.op) {
    case "kind":
      return test.kind === "null" ? equals(value, "null") : helper(KIND_TESTS[test.kind], value);
    case "integer":
      return helper(test.exact ? "isExactInteger" : "isInteger", value);
    case "compare":
      return printComparison(scope, test, value, relationFor(test.relation, wanted));
    case "compareDigits": {
      const relation = relationFor(test.relation, wanted);
      return { code: `${callRuntime(scope, "asSpelt", value)} ${relation} ${literal(test.limit)}` };
    }
    case "multipleOf":
      return helper("isMultipleOf", test.rounded ? `Number(${value})` : value, literal(test.digits), test.exponent);
    case "among": {
      const values = subject.isKey ? test.values.filter((known) => typeof known === "string") : test.values;
      if (values.length === 0) return { code: String(!wanted) };
      const compared = comparable(scope, value, values);
      if (subject.isKey || values.length > MAX_COMPARISONS) return truth(`${useSet(scope, values)}.has(${compared})`);
      return either(...values.map((known) => equals(compared, literal(known))));
    }
    case "canonical":
      return both(
        helper("isJson", value, depthOf(scope, subject)),
        truth(`${useSet(scope, test.texts)}.has(${callRuntime(scope, "canonical", value)})`),
      );
    case "matches":
      return truth(`${useMatcher(scope, test.matcher)}(${value})`);
    case "leapSecond":
      return helper("hasLawfulSecond", value, test.offset);
    case "unique":
      return helper("isUnique", value);
    case "count":
      return helper("hasMatches", value, useCheck(scope, test.check), test.min, test.max, depthOf(scope, subject, 1));
    case "has":
      return equals(memberOf(scope, subject, test.key).code, "undefined", !wanted);
    case "member": {
      const member = memberOf(scope, subject, test.key);
      if (subject.keys.length === 0 && readsOften(test.test)) {
        const inner = printCondition(scope, test.test, { ...member, code: "tested" }, wanted);
        return both(equals(`(tested = ${member.code})`, "undefined", !wanted), inner);
      }
      const inner = printCondition(scope, test.test, member, wanted);
      return failsWhenAbsent(test.test) ? inner : both(equals(member.code, "undefined", !wanted), inner);
    }
    case "key":
      return printCondition(scope, test.test, { code: "key", keys: subject.keys, isKey: true }, wanted);
    case "passes":
      return truth(`${useCheck(scope, test.check)}(${value}, ${depthOf(scope, subject)})`);
    case "flag":
      return truth(flagName(test.flag));
    case "version":
      return helper("versionIsAtLeast", test.atLeast);
    case "holds":
      return helper("holds", printExpression(scope, test.expression, value));
    case "not":
      return printCondition(scope, test.test, subject, !wanted);
    case "all":
      return both(...test.tests.map((part) => printGuard(scope, part, subject, wanted, () => impliesAscii(test))));
    case "any":
      return either(...test.tests.map((part) => printCondition(scope, part, subject, wanted)));
    case "exactlyOne": {
      const terms = test.tests.map((part) => `(${printCondition(scope, part, subject, true).code} ? 1 : 0)`);
      return equals(terms.join(" + "), "1");
    }
  }
}

/** As `printCondition`, for a test after which `isAscii` says whether a string is held to ASCII. */
export function printGuard(
  scope: Scope,
  test: Test,
  subject: Subject,
  wanted: boolean,
  isAscii: () => boolean,
): Condition {
  if (test.op !== "kind" || test.kind !== "string" || !isAscii()) return printCondition(scope, test, subject, wanted);
  return { code: `typeof ${subject.code} ${wanted ? "===" : "!=="} "string"` };
}

/** The code to compare with `values` by `===`. */
export function comparable(scope: Scope, code: string, values: Scalar[]): string {
  return values.some((value) => typeof value === "number") ? callRuntime(scope, "asDouble", code) : code;
}

/** Whether a member is worth loading only once: from objects of many shapes, each load is a look-up. */
function readsOften(test: Test): boolean {
  if (test.op === "among") return test.values.length > 2 && test.values.length <= MAX_COMPARISONS;
  return "tests" in test && test.tests.some(readsOften);
}

function printComparison(scope: Scope, test: Test & { op: "compare" }, value: string, relation: Relation): Condition {
  const { limit } = test;
  const compare = (measure: string): Condition => ({ code: `${measure} ${relation} ${limit}` });
  switch (test.measure) {
    case "number":
      // A bigint compares exactly, which differs from its double only against a limit that large.
      return compare(Math.abs(limit) > Number.MAX_SAFE_INTEGER ? `Number(${value})` : value);
    case "items":
      return compare(`${value}.length`);
    case "members":
      return compare(callRuntime(scope, "countMembers", value));
    case "length": {
      const isMinimum = relation === ">=" || relation === "<";
      if (limit === (isMinimum ? 1 : 0)) return compare(`${value}.length`);
      const within = callRuntime(scope, isMinimum ? "hasMinLength" : "hasMaxLength", value, limit);
      return { code: relation.endsWith("=") ? within : `!${within}` };
    }
  }
}
