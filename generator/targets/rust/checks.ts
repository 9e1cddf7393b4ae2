import type { Check, Issue, NamedMember, Step } from "../../checks/plan.js";
import { forTape } from "../../checks/steps.js";
import { pointerOf } from "../../load/json.js";
import type { Model } from "../../model/model.js";
import { countsFailures } from "../queries.js";
import { condition, conjunct, disjunct, memberValue, scalarPattern, winner } from "./conditions.js";
import { term } from "./expressions.js";
import { checkName } from "./names.js";
import { repeatedChecks } from "./repeats.js";
import {
  block,
  indent,
  joined,
  type Lines,
  listed,
  local,
  shortBlock,
  stringLiteral,
  stringSlice,
  textMatch,
  textTable,
} from "./syntax.js";

type StepOf<Op extends Step["op"]> = Step & { op: Op };

/** A step that is printed as one condition. */
type Stopping = StepOf<"fail" | "call" | "explain" | "spend">;

/** Each check. The macros are the runtime's. */
export function checkItems(model: Model): Lines[] {
  const repeated = repeatedChecks(model);
  let memos = 0;
  return model.plan.checks.map((check) => {
    const steps = forTape(check.steps);
    const memo = check.memoised ? "memoised" : repeated.has(check.name) ? "memoised_if_large" : undefined;
    const table = memo === undefined ? objectCheck(check, steps) : undefined;
    if (table !== undefined) return table;
    const head = checkName(check) + (memo === undefined ? "" : `, ${memo}(${memos++})`);
    const collection = collectionCheck(steps);
    if (collection !== undefined) return [`each!(${head}, ${collection});`];
    const body = [...(countsFailures(check) ? ["let failures = cx.failures;"] : []), ...verdict(steps)];
    return joined(`check!(${head}, |cx, v| `, asExpression(body), ");");
  });
}

/** The commonest check, which only hands each member of an object to another. */
function objectCheck(check: Check, steps: Step[]): Lines | undefined {
  const only = onlyOf(steps);
  if (only?.op !== "if" || only.test.op !== "kind" || only.test.kind !== "object") return undefined;
  const [visit, otherwise] = [onlyOf(only.ifTrue), onlyOf(only.ifFalse)];
  const issue = otherwise?.op === "fail" && otherwise.at === undefined ? `, ${spelt(otherwise.issue)}` : "";
  if (visit?.op !== "members" || visit.named.length === 0 || (only.ifFalse.length > 0 && !issue)) return undefined;
  const bodies = [...visit.named.map((member) => member.steps), visit.others];
  if (!bodies.every((body) => body.length === 0 || calledBy(body) !== undefined)) return undefined;
  return memberTable(`object!(${checkName(check)}${issue}`, visit);
}

/** The arguments of `each!`, for a check that only hands all the children of a list or an object to another. */
function collectionCheck(steps: Step[]): string | undefined {
  const only = onlyOf(steps);
  if (only?.op !== "if" || only.test.op !== "kind") return undefined;
  const [visit, otherwise] = [onlyOf(only.ifTrue), onlyOf(only.ifFalse)];
  const check = visit && calledForAll(visit);
  if (check === undefined || otherwise?.op !== "fail" || otherwise.at !== undefined) return undefined;
  return `${spelt(otherwise.issue)}, is_${only.test.kind} => ${checkName(check)}`;
}

function onlyOf(steps: Step[]): Step | undefined {
  return steps.length === 1 ? steps[0] : undefined;
}

/** The check that the steps run, if they do nothing else. */
function calledBy(steps: Step[]): Check | undefined {
  const only = onlyOf(steps);
  return only?.op === "call" && only.version === undefined ? only.check : undefined;
}

/** The check that the step runs on each item or member, if it does nothing else. */
function calledForAll(step: Step): Check | undefined {
  if (step.op === "items" && step.prefix.length === 0) return calledBy(step.rest);
  return step.op === "members" && step.named.length === 0 ? calledBy(step.others) : undefined;
}

/** The steps as the end of a function, which gives `false` if the check should stop. One line is an expression. */
function verdict(steps: Step[]): Lines {
  const last = steps.at(-1);
  return last === undefined ? ["true"] : [...statements(steps.slice(0, -1)), ...lastStep(last)];
}

function lastStep(step: Step): Lines {
  const whole = isStopping(step) ? opposite(stop(step)) : asCall(step);
  if (whole !== undefined) return [whole];
  if (step.op === "switch" || step.op === "contest") {
    return matchOf(step, (pattern, steps) => joined(`${pattern} => `, asExpression(verdict(steps)), ","));
  }
  if (step.op === "whenValid") return ["if cx.failures != failures { return true; }", ...verdict(step.steps)];
  if (step.op !== "if") return [...statement(step), "true"];

  const { test, ifTrue, ifFalse } = step;
  const [yes, no] = [verdict(ifTrue), verdict(ifFalse)];
  if (ifFalse.length === 0 && yes.length === 1) return [`${disjunct(test, false)} || ${yes[0]}`];
  if (ifTrue.length === 0 && no.length === 1) return [`${disjunct(test, true)} || ${no[0]}`];
  // The shorter side returns early.
  if (no.length === 1) return [`if ${condition(test, false)} { return ${no[0]}; }`, ...yes];
  if (yes.length === 1) return [`if ${condition(test)} { return ${yes[0]}; }`, ...no];
  return [`if ${condition(test)} {`, ...indent(yes), ...block("} else", no)];
}

function opposite(call: string): string {
  return call.startsWith("!") ? call.slice(1) : `!${call}`;
}

function asExpression(lines: Lines): Lines {
  return lines.length === 1 ? lines : ["{", ...indent(lines), "}"];
}

/** One call of the runtime's that performs the step and gives whether to go on, if there is one. */
function asCall(step: Step): string | undefined {
  if (step.op === "tally") return `cx.tally_keys(v, ${stringSlice(step.keys.toSorted())})`;
  const check = calledForAll(step);
  return check && `cx.each(v, ${checkName(check)})`;
}

function statements(steps: Step[]): Lines {
  return steps.flatMap((step) => statement(step));
}

function statement(step: Step): Lines {
  switch (step.op) {
    case "fail":
    case "call":
    case "explain":
    case "spend":
      return stopIf(stop(step));
    case "if":
      return branch(step);
    case "switch":
    case "contest":
      return matchOf(step, (pattern, steps) => arm(pattern, statements(steps)));
    case "members":
    case "items": {
      const call = asCall(step);
      if (call !== undefined) return stopIf(`!${call}`);
      return step.op === "members" ? members(step) : items(step);
    }
    case "let":
      return [`let ${local(step.flag)} = ${condition(step.test)};`];
    case "whenValid":
      return block("if cx.failures == failures", statements(step.steps));
    case "seal":
      return ["cx.seal(v);"];
    case "json":
      return [];
    case "tally":
      return [`${asCall(step)};`];
    case "try":
      return [`let _ = ${condition(step.test)};`];
    case "drop":
      return [
        `cx.edit(v, ${step.path.length === 0 ? "Edit::Drop" : `Edit::Member(${stringSlice(step.path)}, None)`});`,
      ];
    case "put":
      return [
        `let value = cx.setting(${stringSlice(step.path)}, ${term(step.value, "v")});`,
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
function stop(step: Stopping): string {
  if (step.op === "fail") return failure(step.issue, step.at);
  if (step.op === "spend") return `cx.overspends(${step.steps})`;
  const check = checkName(step.check);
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
function guarded(outer: string[], steps: Step[]): Lines {
  const only = onlyOf(steps);
  if (only !== undefined && isStopping(only)) return stopIf([...outer, stop(only)].join(" && "));
  if (only?.op !== "if" || isTwoSided(only)) return shortBlock(`if ${outer.join(" && ")}`, statements(steps));
  const wanted = only.ifFalse.length === 0;
  return guarded([...outer, conjunct(only.test, wanted)], wanted ? only.ifTrue : only.ifFalse);
}

function isTwoSided({ ifTrue, ifFalse }: StepOf<"if">): boolean {
  return ifTrue.length > 0 && ifFalse.length > 0;
}

function branch(step: StepOf<"if">): Lines {
  if (!isTwoSided(step)) return guarded([], [step]);
  const { test, ifTrue, ifFalse } = step;
  const head = [`if ${condition(test)} {`, ...indent(statements(ifTrue))];
  const otherwise = statements(ifFalse);
  const chains = ifFalse.length === 1 && (ifFalse[0]!.op === "if" || isStopping(ifFalse[0]!));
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

function members(step: StepOf<"members">): Lines {
  if (step.named.length === 0) return block("for v in cx.children(v)", statements(step.others));
  return memberTable("members!(cx, v", step);
}

function memberTable(head: string, { named, others }: StepOf<"members">): Lines {
  const { pattern } = textMatch(named.length);
  const { view } = textTable(named.length);
  const pointer = ({ key }: NamedMember): string => pointerOf([key]).toWellFormed();
  const required = named
    .filter((member) => member.required)
    .sort((a, b) => Buffer.compare(Buffer.from(pointer(a)), Buffer.from(pointer(b))));
  const at = (member: NamedMember): string =>
    view === "" && pointer(member) === `/${member.key}` ? "" : ` at ${stringLiteral(pointer(member))}`;
  const row = (key: string, steps: Step[]): Lines => {
    const check = calledBy(steps);
    return check === undefined ? block(`${key} =>`, statements(steps)) : [`${key} => ${checkName(check)}`];
  };
  const table = [
    ...required.map((member) => row(`required ${pattern(member.key)}${at(member)}`, member.steps)),
    ...named.filter((member) => !member.required).map(({ key, steps }) => row(pattern(key), steps)),
    ...(others.length === 0 ? [] : [row("_", others)]),
  ];
  if (table.every(({ length }) => length === 1)) return listed(`${head}${view} { `, table.flat(), " });");
  return joined(
    block(
      head + view,
      table.flatMap((lines) => joined(lines, ",")),
    ),
    ");",
  );
}

function items({ prefix, rest }: StepOf<"items">): Lines {
  const later = statements(rest);
  if (prefix.length === 0) return block("for v in cx.children(v)", later);
  const arms = prefix.flatMap((steps, index) => arm(String(index), statements(steps)));
  return block(
    "for (index, v) in cx.children(v).enumerate()",
    block("match index", [...arms, ...(later.length === 0 ? ["_ => break,"] : arm("_", later))]),
  );
}
