import type { Settings } from "./contract.js";

const NUMBER = "(?:0|[1-9][0-9]*)";

/** A well-formed version: two decimal numbers without leading zeros. */
export const VERSION_PATTERN = `^${NUMBER}\\.${NUMBER}$`;

export function majorOf(version: string): number {
  return Number(version.split(".")[0]);
}

export function compareVersions(a: string, b: string): number {
  return majorOf(a) - majorOf(b) || Number(a.split(".")[1]) - Number(b.split(".")[1]);
}

/** The versions in `history` and the current one, oldest first. */
export function listedVersions({ version, history }: Settings): string[] {
  return [...new Set([...Object.keys(history), ...(version === undefined ? [] : [version])])].sort(compareVersions);
}

/** The listed versions that a reader takes as they are. Those of an earlier major have to be migrated first. */
export function readableVersions(settings: Settings): string[] {
  return listedVersions(settings).filter((version) => majorOf(version) === majorOf(settings.version ?? version));
}

/** Matches the versions that a reader of this contract supports. */
export function supportedPattern(settings: Settings & { version: string }): string {
  if (settings.envelope?.policy === "tolerant") return majorPattern(settings.version);
  return `^(?:${readableVersions(settings).join("|").replaceAll(".", "\\.")})$`;
}

/** Matches every minor of a version's major. */
export function majorPattern(version: string): string {
  return `^${majorOf(version)}\\.${NUMBER}$`;
}

/** More minors than a contract has had, unless it numbers them by date. */
const MOST_MINORS = 1000;

/** The versions of the same major that come before this one, whether or not they were ever released. */
export function minorsBefore(version: string): string[] {
  const length = Math.min(Number(version.split(".")[1]), MOST_MINORS);
  return Array.from({ length }, (_, minor) => `${majorOf(version)}.${minor}`);
}
