import { resolve } from "node:path";
import { findContracts } from "../load/index.js";
import { withBaseline } from "./baseline.js";
import { compareEditions, type CompareOptions } from "./compare.js";
import { editionsAt, type Edition } from "./edition.js";
import { unreadableFixtures } from "./fixtures.js";
import type { ContractReport } from "./report.js";

export type { Bump, Change, ContractReport, Problem, SourceBreak, Verdict } from "./report.js";

export interface BreakingOptions extends CompareOptions {
  /** A contract folder, a folder of them, or one schema file. */
  path?: string;
  /** The released edition: a path like `path`, or else a git ref, at which `path` is read. */
  against: string;
}

/** Compares each contract with its released edition. The gate passes if no report has `problems`. */
export function findBreakingChanges({ path = "schemas", against, ...options }: BreakingOptions): ContractReport[] {
  const current = editionsAt(path);
  return withBaseline(path, against, (released) => {
    const counterpartOf = ({ contract }: Edition): Edition | undefined =>
      released.find((old) => old.contract.name === contract.name);
    const oldOf = new Map(current.map((next) => [next, counterpartOf(next)]));
    // One contract against one needs no name in common.
    if (current.length === 1 && released.length === 1) oldOf.set(current[0]!, released[0]);
    // If `path` names one contract, the others of the release are not in question.
    const kept = new Set(
      findContracts(path)[0] === resolve(path) && oldOf.get(current[0]!) ? released : oldOf.values(),
    );
    return [
      ...[...oldOf].map(([next, old]) => (old ? compareEditions({ old, new: next }, options) : addedContract(next))),
      ...released.filter((old) => !kept.has(old)).map(removedContract),
    ];
  });
}

function addedContract(edition: Edition): ContractReport {
  return {
    name: edition.contract.name,
    presence: "added",
    newVersion: edition.contract.settings.version,
    bump: "none",
    backward: "compatible",
    forward: "compatible",
    changes: [],
    sourceBreaks: [],
    problems: unreadableFixtures(edition),
  };
}

function removedContract({ contract: { name, settings } }: Edition): ContractReport {
  const message = "the contract was removed";
  const verdicts = { bump: "major", backward: "breaking", forward: "compatible" } as const;
  const fix = "Restore it. To retire it on purpose, run the gate on each remaining contract for this one change.";
  return {
    name,
    presence: "removed",
    oldVersion: settings.version,
    ...verdicts,
    changes: [{ id: "contract-removed", type: "", path: "", verdict: "breaking", message, ...verdicts }],
    sourceBreaks: [],
    problems: [{ rule: "version", message, fix }],
  };
}
