import type { NamedMember, Step } from "../../checks/plan.js";
import { flatMap } from "../../load/lists.js";
import { block, printCase, printIfElse } from "./layout.js";
import { callRuntime, type Scope, useKeys, useRuntime } from "./scope.js";
import type { Fork, StepOf } from "./stops.js";
import { memberOf, OWN_VALUE, type Subject } from "./subject.js";
import { stringLiteral } from "./syntax.js";

/** Prints the statements inside a visit of members. */
export interface Printer {
  scope: Scope;
  steps(steps: Step[], subject: Subject): string[];
  fork(fork: Fork): string[];
}

/** Looking up an absent member is slow, so past this many optional ones it pays to loop over the keys instead. */
const MAX_OPTIONAL_LOADS = 3;

/** Visits the members of the check's own value, by loading each or by looping over its keys. */
export function printMembers(printer: Printer, step: StepOf<"members">): string[] {
  const { scope } = printer;
  const { named, others } = step;
  const optional = named.filter(({ absent }) => absent.length === 0);
  const byKey = optional.length > MAX_OPTIONAL_LOADS || named.length === 0;
  if (others.length === 0) return byKey ? printKeyLoop(printer, step) : printLoads(printer, named, false);

  const plain = (): string => `if (!${callRuntime(scope, "isPlainObject", "value")}) return false;`;
  if (byKey) return [plain(), ...printKeyLoop(printer, step)];

  // The prototype is read after the loads, where the engine knows the object's shape and can fold the read away.
  const loads = printLoads(printer, named, true);
  const keys = named.map(({ key }) => stringLiteral(key));
  if (others.length === 1 && others[0]!.op === "json") {
    const prototype = callRuntime(scope, "prototypeOf", "value");
    const args = `value, ${prototype}, depth, ${useKeys(scope, keys)}, found`;
    return [...loads, `if (${useRuntime(scope, "run")}.proof?.isRecord(${args}) === false) return false;`];
  }
  const skipNamed = printCase(
    keys.map((key) => `case ${key}`),
    ["break;"],
  );
  const mayHaveOthers = `report !== undefined || ${callRuntime(scope, "countKeys", "value")} !== found`;
  return [...loads, plain(), ...block(`if (${mayHaveOthers})`, printForIn(printer, skipNamed, others))];
}

function namedSubject({ key }: NamedMember): Subject {
  return { code: "member", keys: [stringLiteral(key)] };
}

function alwaysFails(steps: Step[]): boolean {
  return steps.some((step) => step.op === "fail");
}

/** `for...in` over the check's value, which skips `undefined` members and makes sure that other keys are JSON. */
function printForIn(printer: Printer, cases: string[], others: Step[]): string[] {
  const rest = printer.steps(others, { code: "member", keys: ["key"] });
  if (others.length > 0 && !alwaysFails(others)) {
    rest.unshift(`if (!${callRuntime(printer.scope, "isString", "key")}) return false;`);
  }
  const arms = rest.length === 0 ? cases : [...cases, ...printCase(["default"], rest)];
  return block("for (const key in value)", [
    "const member = value[key];",
    "if (member === undefined) continue;",
    ...(cases.length === 0 ? rest : block("switch (key)", arms)),
  ]);
}

function printKeyLoop(printer: Printer, { named, others }: StepOf<"members">): string[] {
  const cases = flatMap(named, (member) => {
    const body = printer.steps(member.steps, namedSubject(member));
    if (member.absent.length > 0) body.unshift("missing--;");
    return printCase([`case ${stringLiteral(member.key)}`], [...body, "break;"]);
  });
  const loop = printForIn(printer, cases, others);
  const absences = named
    .filter(({ absent }) => absent.length > 0)
    .map(({ key, absent }): Step => ({ op: "if", test: { op: "has", key }, ifTrue: [], ifFalse: absent }));
  if (absences.length === 0) return loop;
  return [
    `let missing = ${absences.length};`,
    ...loop,
    ...block("if (missing > 0)", printer.steps(absences, OWN_VALUE)),
  ];
}

/** Loads each named member. With `counts`, a quiet run leaves the number of those that are there in `found`. */
function printLoads(printer: Printer, named: NamedMember[], counts: boolean): string[] {
  const loads = flatMap(named, (member, index) => {
    const declaration = index > 0 ? "" : named.length > 1 ? "let " : "const ";
    const load = `${declaration}member = ${memberOf(printer.scope, OWN_VALUE, member.key).code};`;
    const { question, yes, no }: Fork = {
      question: (present) => ({ code: `member ${present ? "!==" : "==="} undefined` }),
      yes: { steps: member.steps, subject: namedSubject(member) },
      no: { steps: member.absent, subject: OWN_VALUE },
    };
    if (!counts || alwaysFails(member.absent)) return [load, ...printer.fork({ question, yes, no })];
    const present = ["found++;", ...printer.steps(yes.steps, yes.subject)];
    return [load, ...printIfElse(question(true), present, printer.steps(no.steps, no.subject))];
  });
  if (!counts) return loads;
  const required = named.filter(({ absent }) => alwaysFails(absent)).length;
  return [`${required < named.length ? "let" : "const"} found = ${required};`, ...loads];
}
