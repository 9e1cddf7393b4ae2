import type { Check, Issue, Step } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { pointerOf } from "../../load/json.js";
import { flatMap } from "../../load/lists.js";
import type { Model } from "../../model/model.js";
import { countsFailures } from "../facts.js";
import { condition, conjunct, memberValue, scalarPattern, winner } from "./conditions.js";
import { term } from "./expressions.js";
import type { Names } from "./names.js";
import { repeatedChecks } from "./repeats.js";
import { block, bodyText, indent, type Lines, local, stringLiteral, stringSlice, textMatch } from "./syntax.js";

type StepOf<Op extends Step["op"]> = Step & { op: Op };

/** A step that is printed as one condition. */
type Stopping = StepOf<"fail" | "call" | "explain" | "spend">;

export function checkViews(model: Model, names: Names): { name: string; body: string }[] {
  const repeated = repeatedChecks(model);
  let memoised = 0;
  return model.plan.checks.map((check) => {
    const body = bodyOf(check, names);
    const memo = check.memoised ? "memoised" : repeated.has(check.name) ? "memoised_if_large" : undefined;
    const lines = memo === undefined ? body : [`cx.${memo}(${memoised++}, v, |cx, v| {`, ...indent(body), "})"];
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
    case "explain":
    case "spend":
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
    case "tally":
      return [`cx.tally_keys(v, ${stringSlice(step.keys.toSorted())});`];
    case "try":
      return [`let _ = ${condition(step.test, names)};`];
    case "contest":
      return block(`match ${winner(step.options, names)}`, [
        ...flatMap(step.options, ({ steps }, index) => arm(`Some(${index})`, statements(steps, names))),
        ...arm("_", statements(step.otherwise, names)),
      ]);
    case "drop":
      return [
        `cx.edit(v, ${step.path.length === 0 ? "Edit::Drop" : `Edit::Member(${stringSlice(step.path)}, None)`});`,
      ];
    case "put":
      return [
        `let value = cx.setting(${stringSlice(step.path)}, ${term(step.value, "v", names)});`,
        ...stopIf(`!cx.put(v, value) && ${failure(step.otherwise, pointerOf(step.path))}`),
      ];
    case "digits":
      return ["cx.digits(v);"];
    case "round":
      return ["cx.round(v);"];
  }
}

function isStopping(step: Step): step is Stopping {
  return step.op === "fail" || step.op === "call" || step.op === "explain" || step.op === "spend";
}

function stopIf(test: string): Lines {
  return [`if ${test} { return false; }`];
}

/** Performs the step, and is true if the check should stop. */
function stop(step: Stopping, names: Names): string {
  if (step.op === "fail") return failure(step.issue, step.at);
  if (step.op === "spend") return `cx.overspends(${step.steps})`;
  const check = names.check(step.check);
  if (step.op === "explain") return `!cx.explain(v, ${check})`;
  return step.version === undefined ? `!${check}(cx, v)` : `!cx.under_version(${step.version}, v, ${check})`;
}

function failure(issue: Issue, at: string | undefined): string {
  return at === undefined ? `cx.fail(v, ${spelt(issue)})` : `cx.fail_at(v, ${stringLiteral(at)}, ${spelt(issue)})`;
}

function spelt({ keyword, message }: Issue): string {
  return `${stringLiteral(keyword)}, ${stringLiteral(message)}`;
}

/** Nested one-sided `if` steps become one `if`, whose conditions follow the `outer` ones. */
function guarded(outer: string[], steps: Step[], names: Names): Lines {
  const only = steps.length === 1 ? steps[0] : undefined;
  if (only !== undefined && isStopping(only)) return stopIf([...outer, stop(only, names)].join(" && "));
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
  const chains = ifFalse.length === 1 && (ifFalse[0]!.op === "if" || isStopping(ifFalse[0]!));
  return chains ? [...head, `} else ${otherwise[0]}`, ...otherwise.slice(1)] : [...head, ...block("} else", otherwise)];
}

function arm(pattern: string, body: Lines): Lines {
  return body.length === 1 && !body[0]!.startsWith("let ")
    ? [`${pattern} => ${body[0]!.replace(/;$/, "")},`]
    : block(`${pattern} =>`, body);
}

function cases(step: StepOf<"switch">, names: Names): Lines {
  const known = flatMap(step.cases, ({ values }) => values);
  return block(`match ${memberValue(step.key, known)}`, [
    ...flatMap(step.cases, ({ values, steps }) =>
      arm(`Some(${scalarPattern(values, known)})`, statements(steps, names)),
    ),
    ...arm("Some(_)", statements(step.otherwise, names)),
    ...arm("None", statements(step.absent, names)),
  ]);
}

/** Required members are counted, so an object that has them all costs one test. */
function members({ named, others }: StepOf<"members">, names: Names): Lines {
  const pointers = named
    .filter(({ required }) => required)
    .map(({ key }) => pointerOf([key]).toWellFormed())
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const keys = textMatch(named.length);
  const arms = named.flatMap(({ key, required, steps }) =>
    arm(keys.pattern(key), [...(required ? ["count(&mut found);"] : []), ...statements(steps, names)]),
  );
  const rest = statements(others, names);
  const loop = block(
    "for v in cx.children(v)",
    named.length === 0 ? rest : block(`match ${keys.subject("v.key")}`, [...arms, ...arm("_", rest)]),
  );
  if (pointers.length === 0) return loop;
  return [
    "let mut found = 0;",
    ...loop,
    ...stopIf(`found < ${pointers.length} && cx.lacks(v, ${stringSlice(pointers)})`),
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
