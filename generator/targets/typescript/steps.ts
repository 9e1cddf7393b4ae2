import type { Check, NamedMember, Step } from "../../checks/plan.js";
import { pathOf } from "../../load/json.js";
import { demandsAscii } from "./ascii.js";
import {
  comparable,
  type Condition,
  flagName,
  joinConditions,
  printCondition,
  printGuard,
  printIf,
} from "./conditions.js";
import { printExpression } from "./expressions.js";
import { callRuntime, type Scope, useCheck, useIssue, useKeys } from "./scope.js";
import { depthOf, memberOf, OWN_VALUE, reportAt, type Subject } from "./subject.js";
import { indent, literal, stringLiteral } from "./syntax.js";

type StepOf<Op extends Step["op"]> = Extract<Step, { op: Op }>;

/** Looking up an absent member is slow, so past this many optional ones it pays to loop over the keys instead. */
const MAX_OPTIONAL_LOADS = 3;

/** The statements of a check, whose parameters are `value`, `report` and `depth`. */
export function printBody(scope: Scope, check: Check): string[] {
  const counted = check.steps.some((step) => step.op === "whenValid");
  const last = check.steps.at(-1);
  const tail = last?.op === "call" ? printCall(scope, last, OWN_VALUE) : undefined;
  return [
    ...(counted ? ["const failures = report?.log.failures;"] : []),
    ...printSteps(scope, tail === undefined ? check.steps : check.steps.slice(0, -1), OWN_VALUE),
    `return ${tail ?? "true"};`,
  ];
}

function printSteps(scope: Scope, steps: Step[], subject: Subject): string[] {
  const loops = steps.filter((step) => step.op === "members").length;
  return steps.flatMap((step) => {
    const lines = printStep(scope, step, subject);
    return step.op === "members" && loops > 1 ? ["{", ...indent(lines), "}"] : lines;
  });
}

function printStep(scope: Scope, step: Step, subject: Subject): string[] {
  const place = (...keys: string[]): string => reportAt(scope, [...subject.keys, ...keys.map(stringLiteral)]);
  switch (step.op) {
    case "fail":
    case "call":
    case "json":
      return [`if (${stopsWhen(scope, step, subject).code}) return false;`];
    case "if":
      return printBranches(
        scope,
        (wanted) => printGuard(scope, step.test, subject, wanted, () => demandsAscii(step.ifTrue)),
        { steps: step.ifTrue, subject },
        { steps: step.ifFalse, subject },
      );
    case "switch":
      return printSwitch(scope, step, subject);
    case "members":
      return [printEnter(scope), ...printMembers(scope, step)];
    case "items":
      return [printEnter(scope), ...printItems(scope, step)];
    case "let":
      return [`const ${flagName(step.flag)} = ${printCondition(scope, step.test, subject, true).code};`];
    case "whenValid":
      return block("if (report?.log.failures === failures)", printSteps(scope, step.steps, subject));
    case "seal":
      return [`${callRuntime(scope, "seal", "report", subject.code)};`];
    case "drop":
      return [`${callRuntime(scope, "drop", step.key === undefined ? place() : place(step.key))};`];
    case "put": {
      const value = printExpression(scope, step.value, subject.code);
      return [`${callRuntime(scope, "put", place(step.key), value, useIssue(scope, step.otherwise))};`];
    }
    case "round":
      return [`${callRuntime(scope, "round", place(), subject.code)};`];
  }
}

function block(head: string, body: string[]): string[] {
  return [`${head} {`, ...indent(body), "}"];
}

function printEnter(scope: Scope): string {
  return `${callRuntime(scope, "enter", "depth")};`;
}

function printCall(scope: Scope, step: StepOf<"call">, subject: Subject): string {
  const check = useCheck(scope, step.check);
  const args = [subject.code, reportAt(scope, subject.keys), depthOf(subject)];
  if (step.version === undefined) return `${check}(${args.join(", ")})`;
  return callRuntime(scope, "underVersion", step.version, check, ...args);
}

/** Runs the step, and is true if the check should give `false` at once. */
function stopsWhen(scope: Scope, step: StepOf<"fail" | "call" | "json">, subject: Subject): Condition {
  if (step.op === "call") return { code: `!${printCall(scope, step, subject)}` };
  if (step.op === "json") return { code: `!${callRuntime(scope, "isJson", subject.code, depthOf(subject))}` };
  const keys = [...subject.keys, ...pathOf(step.at ?? "").map(stringLiteral)];
  const report = reportAt(scope, keys.slice(0, -1));
  return { code: callRuntime(scope, "fail", report, useIssue(scope, step.issue), ...keys.slice(-1)) };
}

/** The steps as one such condition, if they are simple enough. */
function asCondition(scope: Scope, steps: Step[], subject: Subject): Condition | undefined {
  const [step] = steps;
  if (step === undefined || steps.length > 1) return undefined;
  if (step.op === "fail" || step.op === "call" || step.op === "json") return stopsWhen(scope, step, subject);
  if (step.op !== "if" || (step.ifTrue.length > 0 && step.ifFalse.length > 0)) return undefined;
  const wanted = step.ifTrue.length > 0;
  const rest = asCondition(scope, wanted ? step.ifTrue : step.ifFalse, subject);
  return rest && joinConditions("&&", [printCondition(scope, step.test, subject, wanted), rest]);
}

interface Branch {
  steps: Step[];
  subject: Subject;
  /** A statement to run before the steps. */
  first?: string | undefined;
}

function printBranches(scope: Scope, condition: (wanted: boolean) => Condition, yes: Branch, no: Branch): string[] {
  const isEmpty = (branch: Branch): boolean => branch.steps.length === 0 && branch.first === undefined;
  const print = ({ steps, subject, first }: Branch): string[] => [
    ...(first === undefined ? [] : [first]),
    ...printSteps(scope, steps, subject),
  ];
  if (isEmpty(yes) && isEmpty(no)) return [];
  if (isEmpty(yes) || isEmpty(no)) {
    const only = isEmpty(no) ? yes : no;
    const guard = condition(only === yes);
    const rest = only.first === undefined ? asCondition(scope, only.steps, only.subject) : undefined;
    if (rest === undefined) return [...printIf(guard, "{"), ...indent(print(only)), "}"];
    return printIf(joinConditions("&&", [guard, rest]), "return false;");
  }
  // A failure comes first, so that what follows it reads as a chain instead of a nest.
  const wanted = !(no.steps.length === 1 && no.steps[0]!.op === "fail");
  const [early, late] = wanted ? [yes, no] : [no, yes];
  const head = [...printIf(condition(wanted), "{"), ...indent(print(early))];
  const rest = print(late);
  const isChain = rest[0]?.startsWith("if (") && rest.slice(1).every((line) => /^[ })]/.test(line));
  return isChain ? [...head, `} else ${rest[0]}`, ...rest.slice(1)] : [...head, ...block("} else", rest)];
}

function printCase(labels: string[], body: string[]): string[] {
  const heads = labels.map((label) => `${label}:`);
  const lines = [...body, "break;"];
  const declares = body.some((line) => /^(?:const|let) /.test(line));
  return declares ? [...heads.slice(0, -1), ...block(heads.at(-1)!, lines)] : [...heads, ...indent(lines)];
}

function printSwitch(scope: Scope, step: StepOf<"switch">, subject: Subject): string[] {
  const arm = (labels: string[], steps: Step[]): string[] => printCase(labels, printSteps(scope, steps, subject));
  const tags = step.cases.flatMap(({ values }) => values);
  return block(`switch (${comparable(scope, memberOf(scope, subject, step.key).code, tags)})`, [
    ...step.cases.flatMap(({ values, steps }) =>
      values.length === 0
        ? []
        : arm(
            values.map((value) => `case ${literal(value)}`),
            steps,
          ),
    ),
    ...arm(["case undefined"], step.absent),
    ...arm(["default"], step.otherwise),
  ]);
}

function printMembers(scope: Scope, step: StepOf<"members">): string[] {
  const { named, others } = step;
  const optional = named.filter(({ absent }) => absent.length === 0);
  const byKey = optional.length > MAX_OPTIONAL_LOADS || named.length === 0;
  if (others.length === 0) return byKey ? printKeyLoop(scope, step) : printLoads(scope, named, "never");

  const keys = named.map(({ key }) => stringLiteral(key));
  if (!byKey && others.length === 1 && others[0]!.op === "json") {
    // The prototype is read here, where the engine knows the object's shape and can fold the read away.
    const plain = callRuntime(scope, "isPlainPrototype", "Object.getPrototypeOf(value)");
    const rest = callRuntime(scope, "hasOnlyJsonExtras", "value", "depth", useKeys(scope, keys), "found");
    return [
      ...printLoads(scope, named, "quietly"),
      `if (!${callRuntime(scope, "isTrusted")} && !(${plain} && ${rest})) return false;`,
    ];
  }
  const plain = `if (!${callRuntime(scope, "isPlainObject", "value")}) return false;`;
  if (byKey) return [plain, ...printKeyLoop(scope, step)];
  const skipNamed = printCase(
    keys.map((key) => `case ${key}`),
    [],
  );
  return [
    ...printLoads(scope, named, "always"),
    plain,
    ...block(`if (${callRuntime(scope, "countKeys", "value")} !== found)`, printForIn(scope, skipNamed, others)),
  ];
}

function namedSubject({ key }: NamedMember): Subject {
  return { code: "member", keys: [stringLiteral(key)] };
}

/** `for...in` over the check's value, which skips `undefined` members and makes sure that other keys are JSON. */
function printForIn(scope: Scope, cases: string[], others: Step[]): string[] {
  const rest = [
    ...(others.length === 0 || alwaysFails(others)
      ? []
      : [`if (!${callRuntime(scope, "isString", "key")}) return false;`]),
    ...printSteps(scope, others, { code: "member", keys: ["key"] }),
  ];
  return block("for (const key in value)", [
    "const member = value[key];",
    "if (member === undefined) continue;",
    ...(cases.length === 0 ? rest : block("switch (key)", [...cases, ...printCase(["default"], rest)])),
  ]);
}

function printKeyLoop(scope: Scope, { named, others }: StepOf<"members">): string[] {
  const needed = named.filter(({ absent }) => absent.length > 0);
  const cases = named.flatMap((member) =>
    printCase(
      [`case ${stringLiteral(member.key)}`],
      [...(member.absent.length > 0 ? ["missing--;"] : []), ...printSteps(scope, member.steps, namedSubject(member))],
    ),
  );
  const loop = printForIn(scope, cases, others);
  if (needed.length === 0) return loop;
  const absences = needed.flatMap(({ key, absent }) =>
    printStep(scope, { op: "if", test: { op: "has", key }, ifTrue: [], ifFalse: absent }, OWN_VALUE),
  );
  return [`let missing = ${needed.length};`, ...loop, ...block("if (missing > 0)", absences)];
}

function alwaysFails(steps: Step[]): boolean {
  return steps.some((step) => step.op === "fail");
}

/** Loads each named member. `counts` says in which runs `found` must end up as the number of those that are there. */
function printLoads(scope: Scope, named: NamedMember[], counts: "never" | "quietly" | "always"): string[] {
  const required = named.filter(({ absent }) => alwaysFails(absent));
  const loads = named.flatMap((member, index) => {
    const isRequired = alwaysFails(member.absent);
    const declaration = named.length > 1 ? "let " : "const ";
    return [
      `${index === 0 ? declaration : ""}member = ${memberOf(scope, OWN_VALUE, member.key).code};`,
      ...printBranches(
        scope,
        (present) => ({ code: `member ${present ? "!==" : "==="} undefined` }),
        {
          steps: member.steps,
          subject: namedSubject(member),
          first: counts !== "never" && !isRequired ? "found++;" : undefined,
        },
        { steps: member.absent, subject: OWN_VALUE, first: counts === "always" && isRequired ? "found--;" : undefined },
      ),
    ];
  });
  if (counts === "never") return loads;
  const varies = counts === "always" || required.length < named.length;
  return [`${varies ? "let" : "const"} found = ${required.length};`, ...loads];
}

function printItems(scope: Scope, { prefix, rest }: StepOf<"items">): string[] {
  const visit = (head: string, index: string, steps: Step[]): string[] => {
    if (steps.length === 0) return [];
    const body = printSteps(scope, steps, { code: "item", keys: [index] });
    return block(head, [...(mentions(body, "item") ? [`const item = value[${index}];`] : []), ...body]);
  };
  return [
    ...prefix.flatMap((steps, index) => visit(`if (value.length > ${index})`, `${index}`, steps)),
    ...visit(`for (let index = ${prefix.length}; index < value.length; index++)`, "index", rest),
  ];
}

/** Whether the lines read a variable. Outside strings and member names, nothing else has the name of one. */
export function mentions(lines: string[], variable: string): boolean {
  const pattern = new RegExp(`(?<![\\w$.])${variable}(?![\\w$])`);
  return lines.some((line) => line.includes(variable) && pattern.test(line.replace(/"(?:[^"\\]|\\.)*"/g, "")));
}
