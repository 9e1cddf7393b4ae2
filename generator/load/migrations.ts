import type { Settings } from "./contract.js";
import { type Fault, type SourceFile, faultAt } from "./fault.js";
import type { Fixture } from "./folders.js";
import { compareVersions, majorOf } from "./version.js";

/** Migrations must lead, in one way only, to the current version, and a major one must have a fixture to be tried on. */
export function migrationFaults(
  { migrations, version }: Settings,
  file: SourceFile,
  fixtures: () => Fixture[],
): Fault[] {
  if (version === undefined) return [];
  return migrations.flatMap(({ from, to }, index): Fault[] => {
    const refuse = (key: string, message: string, fix: string): Fault[] => [
      faultAt({ file, path: ["migrations", index, key] }, message, fix),
    ];
    if (compareVersions(to, from) <= 0) {
      return refuse(
        "to",
        `Going from ${from} to ${to} would make a cycle.`,
        "A migration must lead to a newer version.",
      );
    }
    if (compareVersions(to, version) > 0) {
      return refuse(
        "to",
        `${to} is newer than the contract's version, ${version}.`,
        'Raise "version", or correct this.',
      );
    }
    if (migrations.findIndex((other) => other.from === from) < index) {
      return refuse("from", `There is already a migration from ${from}.`, "Join the steps of the two.");
    }
    const leadsOn = migrations.some(
      (next) => majorOf(next.from) === majorOf(to) && compareVersions(next.from, to) >= 0,
    );
    if (majorOf(to) !== majorOf(version) && !leadsOn) {
      return refuse("to", `No migration leads from ${to} on to ${version}.`, `Add one from ${to}.`);
    }
    if (majorOf(from) !== majorOf(to) && !fixtures().some((fixture) => fixture.valid && fixture.version === from)) {
      return refuse(
        "from",
        `The major step from ${from} has no fixture.`,
        `Save a ${from} document as fixtures/${from}/<Type>/valid/<name>.json.`,
      );
    }
    return [];
  });
}
