import type { Contestant, Relation, Test } from "../../checks/plan.js";
import type { Scalar } from "../../load/json.js";
import { relationFor } from "../queries.js";
import { term } from "./expressions.js";
import { checkName } from "./names.js";
import { matchCall } from "./patterns.js";
import { countLiteral, FEW_STRINGS, floatLiteral, jsonLiteral, local, stringLiteral, textMatch } from "./syntax.js";

/** How the current value is spelt: before a method, as an argument, and as text if it is a string. */
interface Subject {
  node: string;
  reference: string;
  text: string;
}

const VALUE: Subject = { node: "v", reference: "v", text: "v.text()" };
const KEY: Subject = { node: "v.key_node()", reference: "&v.key_node()", text: "v.key" };

/** A Rust expression for a test of the node `v`, or, unless `wanted`, for its opposite. */
export function condition(test: Test, wanted = true): string {
  return print(test, wanted, VALUE);
}

/** Likewise, but safe to put beside `&&`. */
export function conjunct(test: Test, wanted: boolean): string {
  return operand(test, wanted, VALUE, "&&");
}

/** Likewise, beside `||`. */
export function disjunct(test: Test, wanted: boolean): string {
  return operand(test, wanted, VALUE, "||");
}

function operand(test: Test, wanted: boolean, subject: Subject, beside: string): string {
  const text = print(test, wanted, subject);
  return (operatorOf(test, wanted) ?? beside) === beside ? text : `(${text})`;
}

/** The logical operator at the top of the test as printed, where negation is pushed inwards. */
function operatorOf(test: Test, wanted: boolean): string | undefined {
  if (test.op === "not" || test.op === "key") return operatorOf(test.test, test.op === "not" ? !wanted : wanted);
  if (test.op !== "all" && test.op !== "any") return undefined;
  return (test.op === "all") === wanted ? "&&" : "||";
}

function print(test: Test, wanted: boolean, subject: Subject): string {
  const { node, reference, text } = subject;
  const sign = wanted ? "" : "!";
  switch (test.op) {
    case "kind":
      return `${sign}${node}.is_${test.kind}()`;
    case "integer":
      return `${sign}${node}.is_${test.exact ? "exact" : "safe"}_integer()`;
    case "compare":
      return comparison(test.measure, relationFor(test.relation, wanted), test.limit, node);
    case "compareDigits":
      return `${node}.whole_digits() ${relationFor(test.relation, wanted)} ${test.limit}`;
    case "multipleOf":
      return `${sign}${node}${test.rounded ? ".rounded()" : ""}.is_multiple_of(${test.digits}, ${test.exponent})`;
    case "among":
      if (test.values.length === 0) return String(!wanted);
      return `${sign}matches!(${scalarOf(node, test.values)}, ${scalarPattern(test.values)})`;
    case "canonical":
      return `${sign}cx.is_spelt_as(${reference}, &[${test.texts.map(stringLiteral).join(", ")}])`;
    case "matches":
      return sign + matchCall(test.matcher, text);
    case "leapSecond":
      return `${sign}has_possible_second(${text}, ${test.offset})`;
    case "unique":
      return `${sign}cx.all_distinct(${reference})`;
    case "count":
      return `${sign}cx.count_between(${reference}, ${countLiteral(test.min)}, ${countLiteral(test.max)}, ${checkName(test.check)})`;
    case "has":
      return `cx.get(${reference}, ${stringLiteral(test.key)}).${wanted ? "is_some" : "is_none"}()`;
    case "member": {
      const method = wanted ? "is_some_and" : "is_none_or";
      return `cx.get(${reference}, ${stringLiteral(test.key)}).${method}(|v| ${condition(test.test, wanted)})`;
    }
    case "key":
      return print(test.test, wanted, KEY);
    case "passes":
      return `${sign}cx.passes(${reference}, ${checkName(test.check)})`;
    case "flag":
      return sign + local(test.flag);
    case "version":
      return `cx.version ${relationFor(">=", wanted)} ${test.atLeast}`;
    case "holds":
      return `${sign}holds(|| ${term(test.expression, reference)})`;
    case "not":
      return print(test.test, !wanted, subject);
    case "all":
    case "any": {
      const operator = operatorOf(test, wanted)!;
      return test.tests.map((each) => operand(each, wanted, subject, operator)).join(` ${operator} `);
    }
    case "exactlyOne":
      return `${sign}exactly_one(&[${test.tests.map((each) => print(each, true, subject)).join(", ")}])`;
  }
}

function comparison(
  measure: (Test & { op: "compare" })["measure"],
  relation: Relation,
  limit: number,
  node: string,
): string {
  if (measure === "number") return `${node}.number() ${relation} ${floatLiteral(limit)}`;
  if (measure !== "length") return `${node}.count() ${relation} ${countLiteral(limit)}`;
  const bound = relation === "<=" || relation === ">" ? limit + 1 : limit;
  return `${relation.startsWith("<") ? "" : "!"}${node}.is_shorter_than(${countLiteral(bound)})`;
}

/** What to match against these values. Numbers compare as doubles, which shows only outside the safe range. */
function scalarOf(node: string, values: Scalar[]): string {
  if (areManyStrings(values)) return `${node}.bytes()`;
  const wide = values.some((value) => typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER);
  return `${node}${wide ? ".rounded()" : ""}.value`;
}

/** An `Option` of a member of `v`, to match against these values. */
export function memberValue(key: string, values: Scalar[]): string {
  return `cx.get(v, ${stringLiteral(key)}).map(|v| ${scalarOf("v", values)})`;
}

/** An `Option` of the position of the contestant that wins `v`. */
export function winner(contestants: Contestant[]): string {
  const pairs = contestants.map(({ accepts, declares }) => `(${checkName(accepts)}, ${checkName(declares)})`);
  return `cx.contest(v, &[${pairs.join(", ")}])`;
}

function areManyStrings(values: Scalar[]): boolean {
  return values.length > FEW_STRINGS && values.every((value) => typeof value === "string");
}

/** `all` are the values of every arm of its `match`. */
export function scalarPattern(values: Scalar[], all = values): string {
  if (areManyStrings(all)) return `Some(${values.map(String).map(textMatch(all.length).pattern).join(" | ")})`;
  if (values.every((value) => typeof value === "string")) return `Str(${values.map(stringLiteral).join(" | ")})`;
  return values.map(jsonLiteral).join(" | ");
}
