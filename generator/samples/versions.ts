import type { Settings } from "../load/contract.js";
import { majorOf, readableVersions } from "../load/version.js";
import type { Random } from "./random.js";

/** One that readers of the contract support. With `future`, it may be a minor that isn't released yet. */
export function supportedVersion(random: Random, settings: Settings, current: string, future: boolean): string {
  if (future && settings.envelope?.policy === "tolerant" && random.chance(0.1)) return newerMinor(random, current);
  return random.chance(0.3) ? current : random.pick(readableVersions(settings));
}

/** One that is malformed, unsupported, or perhaps too old for the rest of its document. */
export function doubtfulVersion(random: Random, settings: Settings, current: string): string {
  const major = majorOf(current);
  const unsupported = [`${major + 1}.0`, `${Math.max(0, major - 1)}.9`, `${major}0.0`, "99999999999999999999.0"];
  const incomplete = ["", `${major}`, `${major}.`];
  const padded = [`0${current}`, `${major}.01`, `${current}.0`, `v${current}`, `${current}\n`];
  return random.pick([
    () => random.pick(unsupported),
    () => random.pick([...incomplete, ...padded]),
    () => random.pick([newerMinor(random, current), `${major}.99999999999999999999`]),
    () => random.pick(readableVersions(settings)),
  ])();
}

function newerMinor(random: Random, version: string): string {
  return version.replace(/\d+$/, (minor) => String(Number(minor) + random.between(1, 12)));
}
