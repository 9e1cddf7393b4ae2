import type { Check, Issue, NamedMember, Step, StepOf } from "../../checks/plan.js";
import { forTape, soleCallOf } from "../../checks/steps.js";
import { bodiesOf } from "../../checks/walk.js";
import { pointerOf } from "../../load/json.js";
import type { Model } from "../../model/model.js";
import { type Condition, join } from "../logic.js";
import { countsFailures } from "../queries.js";
import { condition, memberValue, scalarPattern, winner } from "./conditions.js";
import { term } from "./expressions.js";
import { checkName } from "./names.js";
import { repeatedChecks } from "./repeats.js";
import {
  asExpression,
  block,
  indent,
  joined,
  type Lines,
  listed,
  shortBlock,
  stringLiteral,
  stringSlice,
  textPattern,
  textTable,
} from "./syntax.js";

/** Each check. The macros are the runtime's. */
export function checkItems(model: Model): Lines[] {
  const repeated = repeatedChecks(model);
  let memos = 0;
  return model.plan.checks.map((check) => {
    const steps = forTape(check.steps);
    const memo = check.memoised ? "memoised" : repeated.has(check.name) ? "memoised_if_large" : undefined;
    const head = checkName(check) + (memo === undefined ? "" : `, ${memo}(${memos++})`);
    const delegating = delegatingCheck(head, steps, memo !== undefined);
    if (delegating !== undefined) return delegating;
    const body = [...(countsFailures(check) ? ["let failures = cx.failures;"] : []), ...verdict(steps)];
    return joined(`check!(${head}, |cx, v| `, asExpression(body), ");");
  });
}

/** The commonest checks only hand each child of a list or an object to another. Each is one `each!` or `object!`. */
function delegatingCheck(head: string, steps: Step[], isMemoised: boolean): Lines | undefined {
  const only = onlyOf(steps);
  if (only?.op !== "if" || only.test.op !== "kind") return undefined;
  const [visit, otherwise] = [onlyOf(only.ifTrue), onlyOf(only.ifFalse)];
  const issue = otherwise?.op === "fail" && otherwise.at === undefined ? `, ${spelt(otherwise.issue)}` : "";
  if (visit === undefined || (only.ifFalse.length > 0 && issue === "")) return undefined;

  const forAll = calledForAll(visit);
  if (forAll !== undefined && issue !== "")
    return [`each!(${head}${issue}, is_${only.test.kind} => ${checkName(forAll)});`];
  if (isMemoised || visit.op !== "members" || visit.named.length === 0) return undefined;
  const areCalls = bodiesOf(visit).every((body) => body.length === 0 || soleCallOf(body) !== undefined);
  return areCalls ? memberTable(`object!(${head}${issue}`, visit) : undefined;
}

function onlyOf(steps: Step[]): Step | undefined {
  return steps.length === 1 ? steps[0] : undefined;
}

/** The check that the step runs on each item or member, if it does nothing else. */
function calledForAll(step: Step): Check | undefined {
  if (step.op === "items" && step.prefix.length === 0) return soleCallOf(step.rest);
  return step.op === "members" && step.named.length === 0 ? soleCallOf(step.others) : undefined;
}

/** The steps as the end of a function, which gives `false` if the check should stop. One line is an expression. */
function verdict(steps: Step[]): Lines {
  const last = steps.at(-1);
  return last === undefined ? ["true"] : [...statements(steps.slice(0, -1)), ...lastStep(last)];
}

function lastStep(step: Step): Lines {
  const stop = stopsAt(step);
  if (stop !== undefined) return [stop.startsWith("!") ? stop.slice(1) : `!${stop}`];
  if (step.op === "tally") return [tallying(step)];
  if (step.op === "switch" || step.op === "contest") {
    return matchOf(step, (pattern, steps) => joined(`${pattern} => `, asExpression(verdict(steps)), ","));
  }
  if (step.op === "whenValid") return ["if cx.failures != failures { return true; }", ...verdict(step.steps)];
  if (step.op !== "if") return [...statement(step), "true"];

  const { test, ifTrue, ifFalse } = step;
  const [yes, no] = [verdict(ifTrue), verdict(ifFalse)];
  if (ifFalse.length === 0 && yes.length === 1) return [join("||", [condition(test, false), { code: yes[0]! }]).code];
  if (ifTrue.length === 0 && no.length === 1) return [join("||", [condition(test), { code: no[0]! }]).code];
  // The shorter side returns early.
  if (no.length === 1) return [`if ${condition(test, false).code} { return ${no[0]}; }`, ...yes];
  if (yes.length === 1) return [`if ${condition(test).code} { return ${yes[0]}; }`, ...no];
  return [`if ${condition(test).code} {`, ...indent(yes), ...block("} else", no)];
}

/** It always gives `true`. */
function tallying({ keys }: StepOf<"tally">): string {
  return `cx.tally_keys(v, ${stringSlice(keys.toSorted())})`;
}

function statements(steps: Step[]): Lines {
  return steps.flatMap(statement);
}

function statement(step: Step): Lines {
  switch (step.op) {
    case "fail":
    case "call":
    case "explain":
    case "spend":
      return stopIf(stopsAt(step)!);
    case "if":
      return branch(step);
    case "switch":
    case "contest":
      return matchOf(step, (pattern, steps) => arm(pattern, statements(steps)));
    case "members":
    case "items": {
      const stop = stopsAt(step);
      return stop === undefined ? loop(step) : stopIf(stop);
    }
    case "let":
      return [`let ${step.flag} = ${condition(step.test).code};`];
    case "whenValid":
      return block("if cx.failures == failures", statements(step.steps));
    case "json":
      return [];
    case "tally":
      return [`${tallying(step)};`];
    case "try":
      return [`let _ = ${condition(step.test).code};`];
    case "drop":
      if (step.path.length === 0) return ["cx.edit(v, Edit::Drop);"];
      return [`cx.edit(v, Edit::Member(${stringSlice(step.path)}, None));`];
    case "put":
      return [
        `let value = cx.setting(${stringSlice(step.path)}, ${term(step.value, "v")});`,
        ...stopIf(`!cx.put(v, value) && ${failure(step.otherwise, pointerOf(step.path))}`),
      ];
    case "digits":
    case "round":
    case "seal":
      return [`cx.${step.op}(v);`];
  }
}

function stopIf(test: string): Lines {
  return [`if ${test} { return false; }`];
}

/** For a step that is one call: an expression that performs it, and is true if the check should stop. */
function stopsAt(step: Step): string | undefined {
  if (step.op === "fail") return failure(step.issue, step.at);
  if (step.op === "spend") return `cx.overspends(${step.steps})`;
  if (step.op === "explain") return `!cx.explain(v, ${checkName(step.check)})`;
  if (step.op === "call") {
    const check = checkName(step.check);
    return step.version === undefined ? `!${check}(cx, v)` : `!cx.under_version(${step.version}, v, ${check})`;
  }
  const forAll = calledForAll(step);
  return forAll && `!cx.each(v, ${checkName(forAll)})`;
}

function failure(issue: Issue, at: string | undefined): string {
  return at === undefined ? `cx.fail(v, ${spelt(issue)})` : `cx.fail_at(v, ${stringLiteral(at)}, ${spelt(issue)})`;
}

function spelt({ keyword, message }: Issue): string {
  return `${stringLiteral(keyword)}, ${stringLiteral(message)}`;
}

/** Nested one-sided `if` steps become one `if`, whose conditions follow the `outer` ones. */
function guarded(outer: Condition[], steps: Step[]): Lines {
  const only = onlyOf(steps);
  const stop = only && stopsAt(only);
  if (stop !== undefined) return stopIf(join("&&", [...outer, { code: stop }]).code);
  if (only?.op !== "if" || isTwoSided(only)) return shortBlock(`if ${join("&&", outer).code}`, statements(steps));
  const wanted = only.ifFalse.length === 0;
  return guarded([...outer, condition(only.test, wanted)], wanted ? only.ifTrue : only.ifFalse);
}

function isTwoSided({ ifTrue, ifFalse }: StepOf<"if">): boolean {
  return ifTrue.length > 0 && ifFalse.length > 0;
}

function branch(step: StepOf<"if">): Lines {
  if (!isTwoSided(step)) return guarded([], [step]);
  const { test, ifTrue, ifFalse } = step;
  const head = [`if ${condition(test).code} {`, ...indent(statements(ifTrue))];
  const otherwise = statements(ifFalse);
  const chains = ifFalse.length === 1 && (ifFalse[0]!.op === "if" || stopsAt(ifFalse[0]!) !== undefined);
  return chains ? [...head, `} else ${otherwise[0]}`, ...otherwise.slice(1)] : [...head, ...block("} else", otherwise)];
}

function arm(pattern: string, body: Lines): Lines {
  return body.length === 1 && !body[0]!.startsWith("let ")
    ? [`${pattern} => ${body[0]!.replace(/;$/, "")},`]
    : block(`${pattern} =>`, body);
}

function matchOf(step: StepOf<"switch" | "contest">, armOf: (pattern: string, steps: Step[]) => Lines): Lines {
  if (step.op === "contest") {
    return block(`match ${winner(step.options)}`, [
      ...step.options.flatMap(({ steps }, index) => armOf(`Some(${index})`, steps)),
      ...armOf("_", step.otherwise),
    ]);
  }
  const known = step.cases.flatMap(({ values }) => values);
  return block(`match ${memberValue(step.key, known)}`, [
    ...step.cases.flatMap(({ values, steps }) => armOf(`Some(${scalarPattern(values, known)})`, steps)),
    ...(step.otherwise.length + step.absent.length === 0
      ? armOf("_", [])
      : [...armOf("Some(_)", step.otherwise), ...armOf("None", step.absent)]),
  ]);
}

function loop(step: StepOf<"members" | "items">): Lines {
  if (step.op === "members" && step.named.length > 0) return memberTable("members!(cx, v", step);
  const later = statements(step.op === "members" ? step.others : step.rest);
  if (step.op === "members" || step.prefix.length === 0) return block("for v in cx.children(v)", later);
  const arms = step.prefix.flatMap((steps, index) => arm(String(index), statements(steps)));
  const match = block("match index", [...arms, ...(later.length === 0 ? ["_ => break,"] : arm("_", later))]);
  return block("for (index, v) in cx.children(v).enumerate()", match);
}

function memberTable(head: string, { named, others }: StepOf<"members">): Lines {
  const pattern = (key: string): string => textPattern(key, named.length);
  const { view } = textTable(named.length);
  const pointer = ({ key }: NamedMember): string => pointerOf([key]).toWellFormed();
  const required = named
    .filter((member) => member.required)
    .sort((a, b) => Buffer.compare(Buffer.from(pointer(a)), Buffer.from(pointer(b))));
  const at = (member: NamedMember): string =>
    view === "" && pointer(member) === `/${member.key}` ? "" : ` at ${stringLiteral(pointer(member))}`;
  const row = (key: string, steps: Step[]): Lines => {
    const check = soleCallOf(steps);
    return check === undefined ? block(`${key} =>`, statements(steps)) : [`${key} => ${checkName(check)}`];
  };
  const table = [
    ...required.map((member) => row(`required ${pattern(member.key)}${at(member)}`, member.steps)),
    ...named.filter((member) => !member.required).map(({ key, steps }) => row(pattern(key), steps)),
    ...(others.length === 0 ? [] : [row("_", others)]),
  ];
  if (table.every(({ length }) => length === 1)) return listed(`${head}${view} { `, table.flat(), " });");
  const rows = table.flatMap((lines) => joined(lines, ","));
  return joined(block(head + view, rows), ");");
}
