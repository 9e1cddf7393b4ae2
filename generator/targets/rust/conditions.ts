import type { Contestant, Relation, Test } from "../../checks/plan.js";
import type { Scalar } from "../../load/json.js";
import { type Condition, join } from "../logic.js";
import { relationFor } from "../queries.js";
import { term } from "./expressions.js";
import { checkName } from "./names.js";
import { matchCall } from "./patterns.js";
import {
  countLiteral,
  FEW_STRINGS,
  floatLiteral,
  jsonLiteral,
  stringLiteral,
  stringSlice,
  textPattern,
} from "./syntax.js";

/** How the current value is spelt: before a method, as an argument, and as text if it is a string. */
interface Subject {
  node: string;
  reference: string;
  text: string;
}

const VALUE: Subject = { node: "v", reference: "v", text: "v.text()" };
const KEY: Subject = { node: "v.key_node()", reference: "&v.key_node()", text: "v.key" };

/** Whether the test's answer for the node `v` is `wanted`. Negation is pushed inwards, which saves brackets. */
export function condition(test: Test, wanted = true, subject = VALUE): Condition {
  const { node, reference, text } = subject;
  const truth = (code: string, sense = wanted): Condition => ({ code: sense ? code : `!${code}` });
  const compared = (left: string, relation: Relation, right: string | number | bigint): Condition => ({
    code: `${left} ${relationFor(relation, wanted)} ${right}`,
  });
  switch (test.op) {
    case "kind":
      return truth(`${node}.is_${test.kind}()`);
    case "integer":
      return truth(`${node}.is_${test.exact ? "exact" : "safe"}_integer()`);
    case "compare": {
      const { measure, relation, limit } = test;
      if (measure === "number") return compared(`${node}.number()`, relation, floatLiteral(limit));
      if (measure !== "length") return compared(`${node}.count()`, relation, countLiteral(limit));
      const bound = relation === "<=" || relation === ">" ? limit + 1 : limit;
      return truth(`${node}.is_shorter_than(${countLiteral(bound)})`, relation.startsWith("<") === wanted);
    }
    case "compareDigits":
      return compared(`${node}.whole_digits()`, test.relation, test.limit);
    case "multipleOf":
      return truth(`${node}${test.rounded ? ".rounded()" : ""}.is_multiple_of(${test.digits}, ${test.exponent})`);
    case "among":
      if (test.values.length === 0) return { code: String(!wanted) };
      return truth(`matches!(${scalarOf(node, test.values)}, ${scalarPattern(test.values)})`);
    case "canonical":
      return truth(`cx.is_spelt_as(${reference}, ${stringSlice(test.texts)})`);
    case "matches":
      return truth(matchCall(test.matcher, text));
    case "leapSecond":
      return truth(`has_possible_second(${text}, ${test.offset})`);
    case "unique":
      return truth(`cx.all_distinct(${reference})`);
    case "count": {
      const range = `${countLiteral(test.min)}, ${countLiteral(test.max)}`;
      return truth(`cx.count_between(${reference}, ${range}, ${checkName(test.check)})`);
    }
    case "has":
      return { code: `cx.get(${reference}, ${stringLiteral(test.key)}).${wanted ? "is_some" : "is_none"}()` };
    case "member": {
      const asked = `${wanted ? "is_some_and" : "is_none_or"}(|v| ${condition(test.test, wanted).code})`;
      return { code: `cx.get(${reference}, ${stringLiteral(test.key)}).${asked}` };
    }
    case "key":
      return condition(test.test, wanted, KEY);
    case "passes":
      return truth(`cx.passes(${reference}, ${checkName(test.check)})`);
    case "flag":
      return truth(test.flag);
    case "version":
      return compared("cx.version", ">=", test.atLeast);
    case "holds":
      return truth(`holds(|| ${term(test.expression, reference)})`);
    case "not":
      return condition(test.test, !wanted, subject);
    case "all":
    case "any": {
      const operands = test.tests.map((each) => condition(each, wanted, subject));
      return join((test.op === "all") === wanted ? "&&" : "||", operands);
    }
    case "exactlyOne":
      return truth(`exactly_one(&[${test.tests.map((each) => condition(each, true, subject).code).join(", ")}])`);
  }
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
  if (areManyStrings(all)) return `Some(${values.map((value) => textPattern(String(value), all.length)).join(" | ")})`;
  if (values.every((value) => typeof value === "string")) return `Str(${values.map(stringLiteral).join(" | ")})`;
  return values.map(jsonLiteral).join(" | ");
}
