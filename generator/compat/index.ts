import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DEFAULT_PATH } from "../contracts.js";
import { findContracts } from "../load/index.js";
import { withBaseline } from "./baseline.js";
import { compareEditions, type CompareOptions } from "./compare.js";
import { editionsAt, type Edition } from "./edition.js";
import { unreadableFixtures } from "./fixtures.js";
import type { ContractReport } from "./report.js";

export type { Change, ContractReport } from "./report.js";

export interface BreakingOptions extends CompareOptions {
  /** A contract folder, a folder of them, or one schema file. */
  path?: string;
  /** The released edition: a path like `path`, or else a git ref, at which `path` is read. */
  against: string;
}

/** Compares each contract with its released edition. The gate passes if no report has `problems`. */
export function findBreakingChanges({ path = DEFAULT_PATH, against, ...options }: BreakingOptions): ContractReport[] {
  const current = editionsAt(path);
  return withBaseline(path, against, current, (released) => {
    // Where a path names one contract, the others are not in question, and the two need no name in common.
    const isPair = [path, against].some(namesOneContract) && current.length === 1 && released.length === 1;
    const pairs = current.map((next) => ({
      old: released.find(({ contract }) => isPair || contract.name === next.contract.name),
      new: next,
    }));
    const gone = released.filter((old) => !pairs.some((pair) => pair.old === old));
    return [
      ...pairs.map(({ old, new: next }) => (old ? compareEditions({ old, new: next }, options) : addedContract(next))),
      ...(namesOneContract(path) ? [] : gone.map(removedContract)),
    ];
  });
}

function namesOneContract(path: string): boolean {
  return existsSync(path) && dirname(findContracts(path)[0]!) !== resolve(path);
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
