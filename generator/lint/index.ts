import { compile } from "../compile.js";
import { type Contract, ownFilesOf } from "../load/contract.js";
import { type Fault, FaultError, faultAt, inReadingOrder } from "../load/fault.js";
import { didYouMean } from "../load/suggest.js";
import {
  foreignTypeKeyword,
  ignoredNullable,
  ignoredRefSibling,
  misspeltKeyword,
  nonLinearPattern,
  unassertedFormat,
} from "./keywords.js";
import { invalidDefault, invalidExample, overlappingOneOf, undeclaredRequired, unsatisfiable } from "./meaning.js";
import { type LintRule, doubted } from "./rule.js";
import { anyFallback, missingType, nameClash } from "./types.js";
import { unreachableVariant } from "./variants.js";
import { closedObject, sinceOnRequired, unknownVersion } from "./versions.js";

export interface LintFinding extends Fault {
  rule: string;
}

export const LINT_RULES: Record<string, LintRule> = {
  "misspelt-keyword": misspeltKeyword,
  "undeclared-required": undeclaredRequired,
  unsatisfiable,
  "overlapping-one-of": overlappingOneOf,
  "unreachable-variant": unreachableVariant,
  "invalid-example": invalidExample,
  "invalid-default": invalidDefault,
  "any-fallback": anyFallback,
  "missing-type": missingType,
  "name-clash": nameClash,
  "unasserted-format": unassertedFormat,
  "ignored-nullable": ignoredNullable,
  "foreign-type-keyword": foreignTypeKeyword,
  "ignored-ref-sibling": ignoredRefSibling,
  "non-linear-pattern": nonLinearPattern,
  "date-time-as-text": doubted("date-time-as-text"),
  "impossible-comparison": doubted("impossible-comparison"),
  "unused-guard": doubted("unused-guard"),
  "closed-object": closedObject,
  "since-on-required": sinceOnRequired,
  "unknown-version": unknownVersion,
};

/** What is valid in a contract but probably not meant, in the order of its files. `disabled` adds to `contract.json`. */
export function lintContract(contract: Contract, disabled: string[] = []): LintFinding[] {
  const { settings, settingsFile, files } = contract;
  const names = Object.keys(LINT_RULES);
  const unknown = Object.keys(settings.lint)
    .filter((name) => !names.includes(name))
    .map((name) =>
      faultAt(
        { file: settingsFile ?? files[0]!, path: ["lint", name], key: true },
        `There is no lint rule ${JSON.stringify(name)}.`,
        didYouMean(name, names, `The rules are ${names.join(", ")}.`),
      ),
    );
  if (unknown.length > 0) throw new FaultError(unknown);

  const own = new Set(ownFilesOf(contract));
  const schemas = contract.schemas.filter(({ place, copiedFor }) => own.has(place.file) && copiedFor === undefined);
  const subject = { contract, model: compile(contract), schemas };
  const paths = new Set([...own, settingsFile].map((file) => file?.path));
  const findings = Object.entries(LINT_RULES)
    .filter(([name]) => settings.lint[name] !== false && !disabled.includes(name))
    .flatMap(([rule, run]) => run(subject).map((fault) => ({ rule, ...fault })));
  return inReadingOrder(findings.filter(({ file }) => paths.has(file)));
}
