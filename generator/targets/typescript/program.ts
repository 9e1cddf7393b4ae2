import type { Entry, Stage } from "../../checks/plan.js";
import type { Model, NamedType } from "../../model/model.js";
import { hasUsualStages } from "../facts.js";
import { printProgram } from "./matchers.js";
import { callRuntime, createScope, type Scope, useCheck, useMatcher } from "./scope.js";
import { printCheck } from "./steps.js";
import { PURE, stringLiteral } from "./syntax.js";

/** `const name: type = code`. The code is plain JavaScript, so without its type a declaration runs as it is. */
export interface Declaration {
  name: string;
  /** A type of the runtime. */
  type?: string;
  code: string;
  comment?: string;
}

/** The checks as code, in the order in which they must be declared. */
export interface CheckProgram {
  /** The values that it takes from the runtime. */
  runtime: string[];
  constants: Declaration[];
  matchers: Declaration[];
  checks: Declaration[];
  /** What the API is made from. */
  exports: Declaration[];
}

export const COMPATIBLE = "compatible";
export const MIGRATION = "migration";

export function entryName(type: NamedType): string {
  return `entryOf${type.name}`;
}

export function lifecycleName(type: NamedType): string {
  return `lifecycleOf${type.name}`;
}

export function redactionName(type: NamedType): string {
  return `redactionOf${type.name}`;
}

export function printModel(model: Model): CheckProgram {
  const scope = createScope();
  const exports: Declaration[] = model.types.map((type) => ({
    name: entryName(type),
    code: printEntry(scope, type.entry, model.maxBytes),
  }));
  for (const type of model.types) {
    if (type.redact) exports.push({ name: redactionName(type), code: useCheck(scope, type.redact) });
    if (type.transition === undefined) continue;
    const { context, refuse, effects } = type.transition;
    const code = printRecord({
      entry: entryName(type),
      context: context === undefined ? "undefined" : entryName(context),
      refuse: useCheck(scope, refuse),
      effects: useCheck(scope, effects),
    });
    exports.push({ name: lifecycleName(type), type: "Lifecycle", code });
  }
  if (model.compatible) exports.push({ name: COMPATIBLE, code: useMatcher(scope, model.compatible) });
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

/** Exports the entries in their order. */
export function printEntries(entries: Entry[], maxBytes: number): CheckProgram {
  const scope = createScope();
  const exports = entries.map((entry, index) => ({ name: `entry${index}`, code: printEntry(scope, entry, maxBytes) }));
  return printScope(scope, exports);
}

function printRecord(members: Record<string, string>): string {
  return ["{", ...Object.entries(members).map(([key, code]) => `  ${key}: ${code},`), "}"].join("\n");
}

function printEntry(scope: Scope, entry: Entry, maxBytes: number): string {
  const { accept, round, stages } = entry;
  const isUsual = hasUsualStages(entry);
  const args = [useCheck(scope, accept)];
  if (round !== undefined || !isUsual) args.push(round === undefined ? "undefined" : useCheck(scope, round));
  if (!isUsual) args.push(printStages(scope, stages));
  return `${PURE} ${callRuntime(scope, "defineEntry", maxBytes, ...args)}`;
}

function printStages(scope: Scope, stages: Stage[]): string {
  return `[${stages.map(({ code, check }) => `[${stringLiteral(code)}, ${useCheck(scope, check)}]`).join(", ")}]`;
}

function printScope(scope: Scope, exports: Declaration[]): CheckProgram {
  const checks: Declaration[] = [];
  for (const check of scope.checks.values()) {
    checks.push({ name: useCheck(scope, check), type: "Check", code: printCheck(scope, check) });
  }
  const matchers = [...scope.matchers.values()].map((matcher) => ({
    name: useMatcher(scope, matcher),
    code: printProgram(scope, matcher.program),
    comment: stringLiteral(matcher.source),
  }));
  const constants = [...scope.constants].map(([code, name]) => ({ name, code }));
  return {
    runtime: [...scope.runtime].sort(),
    constants: byName(constants),
    matchers: byName(matchers),
    checks: byName(checks),
    exports,
  };
}

function byName(declarations: Declaration[]): Declaration[] {
  return declarations.sort((a, b) => (a.name < b.name ? -1 : 1));
}
