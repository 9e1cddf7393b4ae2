import type { DoubtRule } from "../checks/planning.js";
import { compile } from "../compile.js";
import { type Contract, ownFilesOf, settingAt, writtenIn } from "../load/contract.js";
import { type Fault, FaultError, faultAt, inReadingOrder, keyAt } from "../load/fault.js";
import { didYouMean } from "../load/suggest.js";
import * as keywords from "./keywords.js";
import * as meaning from "./meaning.js";
import type { LintRule } from "./rule.js";
import * as types from "./types.js";
import { unreachableVariant } from "./variants.js";
import * as versions from "./versions.js";

export interface LintFinding extends Fault {
  rule: string;
}

export const LINT_RULES: Record<string, LintRule> = {
  "misspelt-keyword": keywords.misspeltKeyword,
  "undeclared-required": meaning.undeclaredRequired,
  unsatisfiable: meaning.unsatisfiable,
  "overlapping-one-of": meaning.overlappingOneOf,
  "unreachable-variant": unreachableVariant,
  "invalid-example": meaning.invalidExample,
  "invalid-default": meaning.invalidDefault,
  "any-fallback": types.anyFallback,
  "missing-type": types.missingType,
  "name-clash": types.nameClash,
  "unasserted-format": keywords.unassertedFormat,
  "ignored-nullable": keywords.ignoredNullable,
  "foreign-type-keyword": keywords.foreignTypeKeyword,
  "ignored-ref-sibling": keywords.ignoredRefSibling,
  "non-linear-pattern": keywords.nonLinearPattern,
  "date-time-as-text": doubted("date-time-as-text"),
  "impossible-comparison": doubted("impossible-comparison"),
  "unused-guard": doubted("unused-guard"),
  "closed-object": versions.closedObject,
  "since-on-required": versions.sinceOnRequired,
  "unknown-version": versions.unknownVersion,
};

/** A rule whose findings come from planning, which has the types of expressions at hand. */
function doubted(name: DoubtRule): LintRule {
  return ({ model }) => model.doubts.filter(({ rule }) => rule === name).map(({ fault }) => fault);
}

/** What is valid in a contract but probably not meant, in the order of its files. `disabled` adds to `contract.json`. */
export function lintContract(contract: Contract, disabled: string[] = []): LintFinding[] {
  const { settings, settingsFile } = contract;
  const unknown = Object.keys(settings.lint)
    .filter((name) => !Object.hasOwn(LINT_RULES, name))
    .map((name) => faultAt(keyAt(settingAt(contract, "lint"), name), ...noSuchRule(name)));
  if (unknown.length > 0) throw new FaultError(unknown);

  const own = ownFilesOf(contract);
  const subject = { contract, model: compile(contract), schemas: writtenIn(own, contract.schemas) };
  const paths = new Set([...own, settingsFile].map((file) => file?.path));
  const findings = Object.entries(LINT_RULES)
    .filter(([name]) => settings.lint[name] !== false && !disabled.includes(name))
    .flatMap(([rule, run]) => Array.from(run(subject), (fault) => ({ rule, ...fault })));
  return inReadingOrder(findings.filter(({ file }) => paths.has(file)));
}

export function noSuchRule(name: string): [message: string, fix: string] {
  const names = Object.keys(LINT_RULES);
  return [
    `There is no lint rule ${JSON.stringify(name)}.`,
    didYouMean(name, names, `The rules are ${names.join(", ")}.`),
  ];
}
