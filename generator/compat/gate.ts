import type { Contract, Settings } from "../load/contract.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { subschemas, flatten } from "../load/subschemas.js";
import { compareVersions, majorOf } from "../load/version.js";
import type { NamedType } from "../model/model.js";
import type { Finding } from "./changes/finding.js";
import { quoted } from "./changes/wording.js";
import { type Bump, type Change, type Problem, locate, subjectOf } from "./report.js";
import type { Pair } from "./sides.js";

export interface Entry {
  finding: Finding;
  change: Change;
}

/** The least version after `version` that a bump allows. */
function raised(version: string, bump: Exclude<Bump, "none">): string {
  return bump === "major" ? `${majorOf(version) + 1}.0` : version.replace(/\d+$/, (minor) => String(Number(minor) + 1));
}

export function versionProblems(contracts: Pair<Contract>, changes: Change[]): Problem[] {
  const [before, after] = [contracts.old.settings.version, contracts.new.settings.version];
  const file = contracts.new.settingsFile;
  // A contract's first version may be any, so it counts as 1.0 until it has one.
  if (after !== undefined && majorOf(after) > majorOf(before ?? "1.0")) return [];

  const unproven = changes
    .filter(({ verdict, accepted, weakens }) => verdict === "unproven" && !accepted && !weakens)
    .map((change): Problem => ({
      rule: "unproven",
      message: `${subjectOf(change)}: ${change.message}, which is not proved compatible`,
      fix: `Review it, and add "${change.id}" to "accept" in contract.json if it is safe. If not, raise the major version.`,
      location: change.location,
    }));
  const failing = (message: string, fix: string): Problem[] => [
    { rule: "version", message, fix, location: locate(file && { file, path: ["version"] }) },
    ...unproven,
  ];
  const needsMajor = changes.some(({ verdict }) => verdict === "breaking");
  const needsMinor = changes.some(({ bump }) => bump === "minor");

  if (before === undefined) {
    const fix = `Undo them, or declare them with "version": "2.0" in the contract.json of ${contracts.new.isFolder ? "its" : "a contract"} folder.`;
    return needsMajor ? failing("the contract has breaking changes", fix) : unproven;
  }
  const bump = needsMajor ? "major" : "minor";
  const fix = `Set "version" to "${raised(before, bump)}" in contract.json${needsMajor ? ", or undo the breaking changes" : ""}.`;
  if (after === undefined) return failing(`the version was ${before}, and is now missing`, fix);
  const order = compareVersions(after, before);
  if (order < 0) return failing(`the version went down, from ${before} to ${after}`, fix);
  if (!needsMajor && (!needsMinor || order > 0)) return unproven;
  const state = order === 0 ? `is still ${after}` : `only went from ${before} to ${after}`;
  return failing(`the changes need a ${bump} bump, and the version ${state}`, fix);
}

export function safeguardProblems(changes: Change[]): Problem[] {
  return changes
    .filter(({ weakens, accepted }) => weakens && !accepted)
    .map((change) => ({
      rule: "safeguard",
      message: `${subjectOf(change)} loses a safeguard: ${change.message}`,
      fix: `Review it, and add "${change.id}" to "accept" in contract.json if it is meant. A new major version needs that too.`,
      location: change.location,
    }));
}

/** Within one major version, each addition says which release brought it. */
export function additionProblems(settings: Pair<Settings>, entries: Entry[]): Problem[] {
  const [before, after] = [settings.old.version, settings.new.version];
  if (before === undefined || after === undefined || majorOf(after) !== majorOf(before)) return [];
  const isRaised = compareVersions(after, before) > 0;
  const isRecent = (since: string): boolean =>
    compareVersions(since, before) > 0 && (!isRaised || compareVersions(since, after) <= 0);
  return entries.flatMap(({ finding: { kind, addition, path }, change }) => {
    if (addition === undefined || addition.since.some(isRecent)) return [];
    // The versions that the version field lists date themselves.
    if (path.length > 0 && path.at(-1) === settings.new.envelope?.versionField) return [];
    const [stated] = addition.since;
    const version = isRaised ? after : raised(before, "minor");
    const mark = kind === "member-added" ? `"since": "${version}" in the enum's "x-values"` : `"x-since": "${version}"`;
    return {
      rule: "since" as const,
      message: `${subjectOf(change)}: the new ${addition.what} ${stated === undefined ? "has no x-since" : `has x-since ${stated}, but was added in ${version}`}`,
      fix: `Give it ${mark}.`,
      location: change.location,
    };
  });
}

/** What is deprecated has to stay until its `removeIn`. */
export function removalProblems({ version }: Settings, entries: Entry[], goneTypes: NamedType[]): Problem[] {
  function early(what: string, schemas: Schema[], location?: Problem["location"]): Problem[] {
    const isEarly = ({ deprecation }: Schema): boolean =>
      deprecation?.removeIn !== undefined &&
      (version === undefined || compareVersions(version, deprecation.removeIn) < 0);
    const itself = flatten(schemas);
    // What is written inside it goes with it. A type that it only refers to answers for itself.
    const inside = reachable(schemas, (outer) => subschemas(outer).filter(({ parent }) => parent?.schema === outer));
    const promised = [...itself, ...inside].find(isEarly);
    if (promised === undefined) return [];
    const { removeIn } = promised.deprecation!;
    const key = promised.parent?.key;
    const promise = itself.includes(promised)
      ? `its removeIn of ${removeIn}`
      : `the removeIn of ${removeIn} of ${typeof key === "string" ? `its field ${quoted(key)}` : "a part of it"}`;
    const message = `${what} was removed${version === undefined ? "" : ` in ${version}`}, before ${promise}`;
    return [{ rule: "deprecation", message, fix: `Keep it until version ${removeIn}.`, location }];
  }
  return [
    ...entries.flatMap(({ finding: { removal }, change }) =>
      removal ? early(`${subjectOf(change)}: the ${removal.what}`, removal.schemas, change.location) : [],
    ),
    ...goneTypes.flatMap(({ name, declared, schemas }) => (declared ? early(`the type ${name}`, schemas) : [])),
  ];
}
