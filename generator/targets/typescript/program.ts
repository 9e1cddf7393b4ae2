import { type Limits, type Weight, limitsOf } from "../../checks/limits.js";
import { byName } from "../../checks/names.js";
import { byBrevity } from "../../checks/places.js";
import type { Check, Entry, Stage, Test } from "../../checks/plan.js";
import { checksUsedBy, walkSteps } from "../../checks/walk.js";
import { reachable } from "../../load/graph.js";
import type { Model, NamedType, UnionType } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { hasUsualStages } from "../queries.js";
import { holdingName, printChoice, printHolding, typesConverting } from "./held.js";
import { printProgram } from "./matchers.js";
import { type Scope, callRuntime, createScope, useCheck, useMatcher } from "./scope.js";
import { printCheck } from "./steps.js";
import { PURE, objectLiteral, stringLiteral } from "./syntax.js";

/** `const name: type = code`. The code is plain JavaScript, so without its type a declaration runs as it is. */
export interface Declaration {
  name: string;
  /** A type of the runtime. */
  type?: string;
  code: string;
  comment?: string;
  isOneLine?: boolean;
}

/** The checks as code, in the order in which they must be declared. */
export interface CheckProgram {
  /** The values that it takes from the runtime. */
  runtime: string[];
  /** The user's modules, for the conversions of the `types` option. */
  modules: { name: string; path: string }[];
  constants: Declaration[];
  matchers: Declaration[];
  checks: Declaration[];
  /** What the API is made from. */
  exports: Declaration[];
}

export const COMPATIBLE = "compatible";
export const MIGRATION = "migration";

/** The entry stands in every function of its type, so its name is short. */
export function entryName(type: NamedType): string {
  return `$${withoutAlias(type).name}`;
}

export function lifecycleName(type: NamedType): string {
  return `lifecycleOf${type.name}`;
}

export function redactionName(type: NamedType): string {
  return `redactionOf${withoutAlias(type).name}`;
}

/** Without `converts`, every value stays plain JSON. */
export function printModel(model: Model, converts = false): CheckProgram {
  const scope = createScope();
  const converting = converts ? typesConverting(model.types) : new Set<NamedType>();
  const heldAs = (type: NamedType): string | undefined => (converting.has(type) ? holdingName(type) : undefined);
  const exports: Declaration[] = [
    limitsDeclaration(model.maxBytes, model.limits),
    ...[...converting]
      .filter(({ definition }) => definition.kind !== "alias")
      .map((type) => ({ name: holdingName(type), type: "Holding", code: printHolding(scope, converting, type) })),
    ...model.types
      .filter((type) => withoutAlias(type) === type)
      .map((type) => ({ name: entryName(type), type: "Entry", code: printEntry(scope, type.entry, heldAs(type)) })),
  ];
  for (const type of model.types) {
    if (type.redact && withoutAlias(type) === type)
      exports.push({ name: redactionName(type), type: "Check", code: useCheck(scope, type.redact) });
    if (type.transition === undefined) continue;
    const { state, context, refuse, effects } = type.transition;
    const heldState = state.kind === "ref" ? heldAs(state.type) : undefined;
    const code = printRecord({
      entry: entryName(type),
      context: context === undefined ? "undefined" : entryName(context),
      ...(heldState !== undefined && { state: heldState }),
      refuse: useCheck(scope, refuse),
      effects: useCheck(scope, effects),
    });
    exports.push({ name: lifecycleName(type), type: "Lifecycle", code });
  }
  if (model.compatible) exports.push({ name: COMPATIBLE, type: "TextTest", code: useMatcher(scope, model.compatible) });
  if (model.envelope) {
    const { root, migration } = model.envelope;
    const code = printRecord({
      root: entryName(root),
      gates: printStages(scope, migration.gates),
      rewrites: `[${migration.rewrites.map((rewrite) => useCheck(scope, rewrite)).join(", ")}]`,
    });
    exports.push({ name: MIGRATION, type: "Migration", code });
  }
  return printScope(scope, exports);
}

/** The program as the body of a JavaScript function that takes `runtime`, and returns `result`. */
export function functionBody({ runtime, constants, matchers, checks, exports }: CheckProgram, result: string): string {
  return [
    '"use strict";',
    `const { ${runtime.join(", ")} } = runtime;`,
    ...[...constants, ...matchers, ...checks, ...exports].map(({ name, code }) => `const ${name} = ${code};`),
    `return ${result};`,
  ].join("\n");
}

/** Exports the limits, and then the entries in their order. They take text of any size. */
export function printEntries(entries: Entry[]): CheckProgram {
  const scope = createScope();
  return printScope(scope, [
    limitsDeclaration(Infinity, { ...limitsOf(0), weighedFrom: Infinity }),
    ...entries.map((entry, index) => ({ name: `entry${index}`, code: printEntry(scope, entry) })),
  ]);
}

/** Exports, for each union in turn, a function from a valid value and its depth to the index of its variant. */
export function printChoices(unions: UnionType[]): CheckProgram {
  const scope = createScope();
  return printScope(
    scope,
    unions.map((union, index) => ({ name: `choice${index}`, code: printChoice(scope, union) })),
  );
}

const LIMITS = "limits";

function limitsDeclaration(maxBytes: number, { weights, ...totals }: Limits): Declaration {
  const members = Object.entries({ maxBytes, ...totals }).map(([key, value]) => [key, String(value)]);
  const table = objectLiteral([...weights].map(([key, weight]) => [key, printWeight(weight)]));
  return { name: LIMITS, type: "Limits", code: printRecord({ ...Object.fromEntries(members), weights: table }) };
}

function printWeight({ bytes, levels, objectsOnly, table }: Weight): string {
  return `[${bytes}, ${levels}, ${objectsOnly}, ${table}]`;
}

function printRecord(members: Record<string, string>): string {
  return ["{", ...Object.entries(members).map(([key, code]) => `  ${key}: ${code},`), "}"].join("\n");
}

function printEntry(scope: Scope, entry: Entry, held?: string): string {
  const { accept, stages, meter, round, digits, weight } = entry;
  const parts = Object.entries({
    stages: hasUsualStages(entry) ? undefined : printStages(scope, stages),
    meter: meter && useCheck(scope, meter),
    round: round && useCheck(scope, round),
    digits: digits && `${PURE} ${callRuntime(scope, "exactDigits", useCheck(scope, digits))}`,
    weight: weight && printWeight(weight),
    held,
  }).filter((part): part is [string, string] => part[1] !== undefined);
  const args = [LIMITS, useCheck(scope, accept), ...(parts.length === 0 ? [] : [objectLiteral(parts)])];
  return `${PURE} ${callRuntime(scope, "defineEntry", ...args)}`;
}

function printStages(scope: Scope, stages: Stage[]): string {
  return `[${stages.map(({ code, check }) => `[${stringLiteral(code)}, ${useCheck(scope, check)}]`).join(", ")}]`;
}

function printScope(scope: Scope, exports: Declaration[]): CheckProgram {
  const checks: Declaration[] = [];
  const tried = triedAmong(reachable(scope.checks.values(), checksUsedBy));
  for (const check of scope.checks.values()) {
    scope.current = { isTried: tried.has(check.name), abridged: 0 };
    const code = printCheck(scope, check);
    checks.push({ name: useCheck(scope, check), type: "Check", code });
  }
  const matchers = [...scope.matchers.values()].map((matcher) => ({
    name: useMatcher(scope, matcher),
    code: printProgram(scope, matcher.program),
    comment: stringLiteral(matcher.source),
  }));
  const constants = [...scope.constants].map(([code, name]) => ({ name, code }));
  return {
    runtime: [...scope.runtime].sort(),
    modules: [...scope.modules].map(([name, path]) => ({ name, path: stringLiteral(path) })),
    constants: constants.sort(byName),
    matchers: matchers.sort(byName),
    checks: withoutRepeats(checks.sort(byName)).toSorted((a, b) => Number(b.isOneLine) - Number(a.isOneLine)),
    exports,
  };
}

/** Two declared types may have equal checks. The one with the shortest name is printed, and the others call it. */
function withoutRepeats(checks: Declaration[]): Declaration[] {
  const printedAs = new Map(checks.toSorted((a, b) => byBrevity(b.name, a.name)).map(({ code, name }) => [code, name]));
  return checks.map((check) => {
    const isRepeat = check.code.startsWith("(value, place) => {") && printedAs.get(check.code) !== check.name;
    const code = isRepeat ? `(value, place) => ${printedAs.get(check.code)}(value, place)` : check.code;
    return { ...check, code, isOneLine: !code.includes("\n") };
  });
}

function triedAmong(checks: Set<Check>): Set<string> {
  const tried: Check[] = [];
  const test = (each: Test): void => void (each.op === "passes" && tried.push(each.check));
  for (const { steps } of checks) walkSteps(steps, { test });
  return new Set([...reachable(tried, checksUsedBy)].map(({ name }) => name));
}
