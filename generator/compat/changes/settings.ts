import type { Contract } from "../../load/contract.js";
import { canonical, type JsonPath } from "../../load/json.js";
import { listedVersions } from "../../load/version.js";
import { both, DIRECTIONS, type Direction, type Pair } from "../sides.js";
import type { Finding } from "./finding.js";
import { quoted } from "./wording.js";

/** The changes to `contract.json` that peers can tell. */
export function compareSettings(contracts: Pair<Contract>): Finding[] {
  const { old, new: next } = both((side) => contracts[side].settings);
  const file = contracts.new.settingsFile;
  const findings: Finding[] = [];
  function report(kind: string, at: JsonPath, message: string, broken: readonly Direction[]): void {
    findings.push({ kind, path: [], message, place: file && { file, path: at }, breaks: broken });
  }

  if (old.envelope?.versionField !== next.envelope?.versionField) {
    const [before, after] = [old, next].map(({ envelope }) => envelope && quoted(envelope.versionField));
    let message = `the version field changed from ${before} to ${after}`;
    if (before === undefined) message = `messages must now declare a version in ${after}`;
    else if (after === undefined) message = "the envelope was removed";
    report("envelope", ["envelope"], message, DIRECTIONS);
  } else if (old.envelope?.policy !== next.envelope?.policy) {
    // A strict reader refuses the later minors that a tolerant writer sends without asking.
    const broken: Direction[] = [next.envelope!.policy === "strict" ? "backward" : "forward"];
    report("policy", ["envelope", "policy"], `the policy is now ${next.envelope!.policy}`, broken);
  }
  if (old.envelope && next.envelope?.policy === "strict") {
    for (const version of listedVersions(old)) {
      if (listedVersions(next).includes(version) || old.version === undefined) continue;
      report("version-dropped", ["history"], `version ${version} is no longer in "history"`, ["backward"]);
    }
  }
  if (old.maxBytes !== next.maxBytes) {
    const broken = next.maxBytes < old.maxBytes ? "backward" : "forward";
    report("max-bytes", ["maxBytes"], `maxBytes changed from ${old.maxBytes} to ${next.maxBytes}`, [broken]);
  }
  for (const [name, value] of Object.entries(old.constants)) {
    if (!Object.hasOwn(next.constants, name) || canonical(next.constants[name]!) === canonical(value)) continue;
    const message = `the constant ${name} changed from ${quoted(value)} to ${quoted(next.constants[name]!)}`;
    report("constant", ["constants", name], message, []);
  }
  return findings;
}
