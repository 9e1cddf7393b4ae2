import { snake } from "../../checks/names.js";
import type { NamedMember, Step } from "../../checks/plan.js";
import { bodiesOf } from "../../checks/walk.js";
import { type KeyCase, printKeySwitch } from "./key-switch.js";
import { block, type Condition, chooseCondition, joinConditions, printIf, printIfElse } from "./layout.js";
import { callRuntime, type Scope, useCheck, useKeys } from "./scope.js";
import { needsNoStatement, type StepOf, stopsAt, stopsAtAll } from "./stops.js";
import { isInherited, type Subject } from "./subject.js";
import { objectLiteral, propertyName, stringLiteral } from "./syntax.js";
import { failsWhenAbsent } from "../queries.js";

/** Prints the statements inside a visit of members. */
export interface Printer {
  scope: Scope;
  steps(steps: Step[], subject: Subject): string[];
}

/** Looking up an absent member is slow, so past this many optional ones it pays to loop over the keys instead. */
const MAX_OPTIONAL_LOADS = 3;
/** Past this many members, an empty object would cost far more than its two bytes. */
const MAX_LOADS = 32;

/** Statements, after which `last` must hold. */
interface Visit {
  lines: string[];
  last?: Condition;
}

/** Visits the members of the check's own value, by loading each or by looping over its keys. */
export function printMembers(printer: Printer, step: StepOf<"members">): Visit {
  const { scope } = printer;
  const { named, others } = step;
  const byKey =
    named.filter(({ required }) => !required).length > MAX_OPTIONAL_LOADS ||
    named.length === 0 ||
    named.length > MAX_LOADS;
  const enter = (): string => `${callRuntime(scope, "enter", "place")};`;
  if (others.length === 0) return byKey ? printKeyLoop(printer, step, enter()) : printLoads(printer, named);

  const plain = (): string => `if (!${callRuntime(scope, "isPlainObject", "value", "place")}) return false;`;
  if (byKey) return printKeyLoop(printer, step, plain());

  const { lines, found } = printLoads(printer, named);
  const keys = named.map(({ key }) => stringLiteral(key));
  if (others.length === 1 && others[0]!.op === "json")
    return { lines, last: { code: callRuntime(scope, "isRecord", "value", "place", useKeys(scope, keys), found()) } };
  const skipNamed = named.map(({ key }) => ({ key, body: [] }));
  const mayHaveOthers = `!${callRuntime(scope, "isQuiet", "place")} || ${callRuntime(scope, "countKeys", "value")} !== ${found()}`;
  return {
    lines: [...lines, plain(), ...block(`if (${mayHaveOthers})`, printForIn(printer, skipNamed, others))],
  };
}

/** One call that visits the members of an object or the items of a list, if each only has a check to run. */
export function printTable(scope: Scope, step: Step): string | undefined {
  const isCall = ([first, ...rest]: Step[]): boolean =>
    first === undefined || (first.op === "call" && first.version === undefined && rest.length === 0);
  const checkOf = ([call]: Step[]): string => (call?.op === "call" ? useCheck(scope, call.check) : "null");
  if (!bodiesOf(step).every(isCall)) return undefined;
  if (step.op === "items" && step.prefix.length === 0)
    return callRuntime(scope, "eachItem", "value", "place", checkOf(step.rest));
  if (step.op !== "members" || step.named.some(({ required }) => required)) return undefined;
  const table = objectLiteral(step.named.map(({ key, steps }) => [key, checkOf(steps)]));
  return callRuntime(
    scope,
    "eachMember",
    "value",
    "place",
    table,
    ...(step.others.length > 0 ? [checkOf(step.others)] : []),
  );
}

/** A loop over the keys of the check's value, which skips `undefined` members and makes sure that other keys are JSON. */
function printForIn(printer: Printer, cases: KeyCase[], others: Step[]): string[] {
  const { scope } = printer;
  const member: Subject = { code: "member", keys: ["key"] };
  const isRefused = others.some(({ op }) => op === "fail");
  const badKey = others.length > 0 && !isRefused ? [{ code: `!${callRuntime(printer.scope, "isString", "key")}` }] : [];
  const stops = others.every(needsNoStatement) && [...badKey, ...others.map((other) => stopsAt(scope, other, member))];
  const rest = stops ? stopping(stops) : [...stopping(badKey), ...printer.steps(others, member)];
  if (cases.length === 0) {
    // `for...in` is quicker on objects of one shape, and no quicker on maps.
    const loop = `for (const key of ${callRuntime(scope, "keysIn", "value")})`;
    const body =
      stops && stops.length > 0
        ? stopping([joinConditions("&&", [{ code: "member !== undefined" }, joinConditions("||", stops)])])
        : ["if (member === undefined) continue;", ...rest];
    return block(loop, ["const member = value[key];", ...body]);
  }
  const keys = cases.map(({ key }) => stringLiteral(key));
  const loopOver = (object: string): string[] =>
    block(`for (const key in ${object})`, [`const member = ${object}[key];`, ...printKeySwitch(scope, cases, rest)]);
  const treatsOthersAlike = others.every(({ op }) => op === "json" || op === "fail");
  if (!treatsOthersAlike || !scope.current.isTried) return loopOver("value");
  const object = `members${scope.current.abridged++ || ""}`;
  return [
    `const ${object} = ${callRuntime(scope, "abridged", "value", "place", useKeys(scope, keys))};`,
    ...loopOver(object),
  ];
}

function stopping(conditions: Condition[]): string[] {
  return conditions.length === 0 ? [] : printIf(joinConditions("||", conditions), "return false;");
}

function printKeyLoop(printer: Printer, { named, others }: StepOf<"members">, first: string): Visit {
  const cases = named.map(({ key, steps, required }) => ({
    key,
    body: [
      ...(required ? ["missing--;"] : []),
      ...printer.steps(steps, { code: "member", keys: [stringLiteral(key)] }),
    ],
  }));
  const loop = printForIn(printer, cases, others);
  const keys = named.filter(({ required }) => required).map(({ key }) => stringLiteral(key));
  if (keys.length === 0) return { lines: [first, ...loop] };
  const lacks = callRuntime(printer.scope, "failMissing", "place", "value", ...keys);
  return {
    lines: [first, `let missing = ${keys.length};`, ...loop],
    last: joinConditions("||", [{ code: "missing === 0" }, { code: `!${lacks}` }]),
  };
}

/** Loads each named member into a variable. `found` gives code for the number of those that are there, in a quiet run. */
function printLoads(printer: Printer, named: NamedMember[]): { lines: string[]; found(): string } {
  const { scope } = printer;
  // A type, and so its entry, starts with a capital.
  const plain = named.map(({ key }) => `$${snake(key)}`);
  const names = plain.map((name, index) => (plain.indexOf(name) === index ? name : `${name}$${index}`));
  const loads = named.flatMap(({ key }, index) => (isInherited(key) ? [] : [`${propertyName(key)}: ${names[index]}`]));
  const ownLoads = named.flatMap(({ key }, index) =>
    isInherited(key) ? [`const ${names[index]} = ${callRuntime(scope, "own", "value", stringLiteral(key))};`] : [],
  );
  const optional = names.filter((_, index) => !named[index]!.required);
  return {
    lines: [
      `${loads.length === 0 ? "" : `const { ${loads.join(", ")} } = `}${callRuntime(scope, "enter", "place", "value")};`,
      ...ownLoads,
      ...named.flatMap((member, index) => printLoaded(printer, member, names[index]!)),
    ],
    found: () =>
      [
        ...(optional.length < named.length ? [named.length - optional.length] : []),
        ...optional.map((name) => callRuntime(scope, "present", name)),
      ].join(" + "),
  };
}

function printLoaded(printer: Printer, { key, steps, required }: NamedMember, variable: string): string[] {
  const { scope } = printer;
  const subject: Subject = { code: variable, keys: [stringLiteral(key)] };
  const isPresent: Condition = { code: `${variable} !== undefined` };
  const isAbsent: Condition = { code: `${variable} === undefined` };
  const missing = (): Condition => ({ code: callRuntime(scope, "failMissing", "place", "value", stringLiteral(key)) });
  if (!steps.every(needsNoStatement))
    return printIfElse(isPresent, printer.steps(steps, subject), required ? stopping([missing()]) : []);
  if (steps.length === 0) return required ? stopping([joinConditions("&&", [isAbsent, missing()])]) : [];

  const stops = stopsAtAll(scope, steps, subject);
  if (!required) return stopping([joinConditions("&&", [isPresent, stops])]);
  // What reports after a shortcut also knows an absent member.
  const [only] = steps.length === 1 ? steps : [];
  const coversAbsence = only?.op === "call" && only.shortcut !== undefined && failsWhenAbsent(only.shortcut);
  return stopping([coversAbsence ? stops : chooseCondition(isAbsent, missing(), stops)]);
}
