import type { Check, Issue, Plan, Step } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { pointerOf } from "../../load/json.js";
import { flatMap } from "../../load/lists.js";
import { countsFailures } from "../facts.js";
import { condition, conjunct, memberValue, scalarPattern } from "./conditions.js";
import { term } from "./expressions.js";
import type { Names } from "./names.js";
import { block, bodyText, indent, type Lines, local, stringLiteral } from "./syntax.js";

type StepOf<Op extends Step["op"]> = Step & { op: Op };

export function checkViews({ checks }: Plan, names: Names): { name: string; body: string }[] {
  let memoised = 0;
  return checks.map((check) => {
    const body = bodyOf(check, names);
    const lines = check.memoised ? [`cx.memoised(${memoised++}, v, |cx, v| {`, ...indent(body), "})"] : body;
    return { name: names.check(check), body: bodyText(lines) };
  });
}

function bodyOf(check: Check, names: Names): Lines {
  const start = countsFailures(check) ? ["let failures = cx.failures;"] : [];
  return [...start, ...statements(forTape(check.steps), names), "true"];
}

function statements(steps: Step[], names: Names): Lines {
  return steps.length === 1 ? statement(steps[0]!, names) : flatMap(steps, (step) => statement(step, names));
}

function statement(step: Step, names: Names): Lines {
  switch (step.op) {
    case "fail":
    case "call":
      return stopIf(stop(step, names));
    case "if":
      return branch(step, names);
    case "switch":
      return cases(step, names);
    case "members":
      return members(step, names);
    case "items":
      return items(step, names);
    case "let":
      return [`let ${local(step.flag)} = ${condition(step.test, names)};`];
    case "whenValid":
      return block("if cx.failures == failures", statements(step.steps, names));
    case "seal":
      return ["cx.seal(v);"];
    case "json":
      return [];
    case "drop":
      return [
        `cx.edit(v, ${step.key === undefined ? "Edit::Drop" : `Edit::Member(${stringLiteral(step.key)}, None)`});`,
      ];
    case "put":
      return [
        `let value = ${term(step.value, "v", names)}.json();`,
        ...stopIf(`!cx.put(v, ${stringLiteral(step.key)}, value) && ${failure(step.otherwise, pointerOf([step.key]))}`),
      ];
    case "round":
      return ["cx.round(v);"];
  }
}

function stopIf(test: string): Lines {
  return [`if ${test} { return false; }`];
}

/** Performs the step, and is true if the check should stop. */
function stop(step: StepOf<"fail" | "call">, names: Names): string {
  if (step.op === "fail") return failure(step.issue, step.at);
  const check = names.check(step.check);
  return step.version === undefined ? `!${check}(cx, v)` : `!cx.under_version(${step.version}, v, ${check})`;
}

function failure({ keyword, message }: Issue, at: string | undefined): string {
  const issue = `${stringLiteral(keyword)}, ${stringLiteral(message)}`;
  return at === undefined ? `cx.fail(v, ${issue})` : `cx.fail_at(v, ${stringLiteral(at)}, ${issue})`;
}

/** Nested one-sided `if` steps become one `if`, whose conditions follow the `outer` ones. */
function guarded(outer: string[], steps: Step[], names: Names): Lines {
  const only = steps.length === 1 ? steps[0] : undefined;
  if (only?.op === "fail" || only?.op === "call") return stopIf([...outer, stop(only, names)].join(" && "));
  if (only?.op !== "if" || isTwoSided(only)) return block(`if ${outer.join(" && ")}`, statements(steps, names));
  const wanted = only.ifFalse.length === 0;
  return guarded([...outer, conjunct(only.test, names, wanted)], wanted ? only.ifTrue : only.ifFalse, names);
}

function isTwoSided({ ifTrue, ifFalse }: StepOf<"if">): boolean {
  return ifTrue.length > 0 && ifFalse.length > 0;
}

function branch(step: StepOf<"if">, names: Names): Lines {
  if (!isTwoSided(step)) return guarded([], [step], names);
  const { test, ifTrue, ifFalse } = step;
  const head = [`if ${condition(test, names)} {`, ...indent(statements(ifTrue, names))];
  const otherwise = statements(ifFalse, names);
  const chains = ifFalse.length === 1 && ["if", "fail", "call"].includes(ifFalse[0]!.op);
  return chains ? [...head, `} else ${otherwise[0]}`, ...otherwise.slice(1)] : [...head, ...block("} else", otherwise)];
}

function arm(pattern: string, body: Lines): Lines {
  return body.length === 1 ? [`${pattern} => ${body[0]!.replace(/;$/, "")},`] : block(`${pattern} =>`, body);
}

function cases(step: StepOf<"switch">, names: Names): Lines {
  const known = flatMap(step.cases, ({ values }) => values);
  return block(`match ${memberValue(step.key, known)}`, [
    ...flatMap(step.cases, ({ values, steps }) => arm(`Some(${scalarPattern(values)})`, statements(steps, names))),
    ...arm("Some(_)", statements(step.otherwise, names)),
    ...arm("None", statements(step.absent, names)),
  ]);
}

function members({ named, others }: StepOf<"members">, names: Names): Lines {
  const expected = named.filter(({ absent }) => absent.length > 0);
  const marks = new Map(expected.map(({ key }, index) => [key, `seen[${index}]`]));
  const arms = flatMap(named, ({ key, steps }) =>
    arm(stringLiteral(key), [...(marks.has(key) ? [`${marks.get(key)} = true;`] : []), ...statements(steps, names)]),
  );
  const rest = statements(others, names);
  return [
    ...(expected.length > 0 ? [`let mut seen = [false; ${expected.length}];`] : []),
    ...block("for v in cx.children(v)", named.length === 0 ? rest : block("match v.key", [...arms, ...arm("_", rest)])),
    ...flatMap(expected, ({ key, absent }) => guarded([`!${marks.get(key)}`], absent, names)),
  ];
}

function items({ prefix, rest }: StepOf<"items">, names: Names): Lines {
  const later = statements(rest, names);
  if (prefix.length === 0) return block("for v in cx.children(v)", later);
  const arms = flatMap(prefix, (steps, index) => arm(String(index), statements(steps, names)));
  return block(
    "for (index, v) in cx.children(v).enumerate()",
    block("match index", [...arms, ...(later.length === 0 ? ["_ => break,"] : arm("_", later))]),
  );
}
