import type { Place } from "./report.js";
import { type Check, run } from "./run.js";

export function underVersion(version: number, check: Check, value: unknown, place: Place): boolean {
  const outer = run.version;
  run.version = version;
  const verdict = check(value, place);
  run.version = outer;
  return verdict;
}

export function versionIsAtLeast(version: number): boolean {
  return run.version >= version;
}
