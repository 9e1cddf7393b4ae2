import { readFileSync } from "node:fs";
import { readJson, type ContractIssue } from "../evaluate/index.js";
import type { Settings } from "../load/contract.js";
import { findFixtures, type Fixture } from "../load/index.js";
import { canonical, valueAt } from "../load/json.js";
import { reading } from "../load/source.js";
import { compareVersions, listedVersions, majorOf } from "../load/version.js";
import { wayTo } from "../output/paths.js";
import type { Edition } from "./edition.js";
import type { Problem } from "./report.js";
import type { Pair } from "./sides.js";

function isOfCurrentMajor({ version }: Fixture, settings: Settings): boolean {
  return settings.version === undefined || majorOf(version) === majorOf(settings.version);
}

/** An edition's valid fixtures, of the versions that the second edition lists, migrates from or, unless it is strict, shares a major with. */
function supportedFixtures({ contract }: Edition, { contract: { settings } }: Edition): Fixture[] {
  const listed = [...listedVersions(settings), ...settings.migrations.map(({ from }) => from)];
  const isSupported = (fixture: Fixture): boolean =>
    listed.includes(fixture.version) || (settings.envelope?.policy !== "strict" && isOfCurrentMajor(fixture, settings));
  return findFixtures(contract).filter((fixture) => fixture.valid && isSupported(fixture));
}

/** Each must still parse and, if it is a message, migrate. With an envelope, one of an earlier major only has to migrate. */
export function unreadableFixtures(edition: Edition): Problem[] {
  const { model, contract, evaluator } = edition;
  const types = new Map(model.types.map((type) => [type.name, type]));
  return supportedFixtures(edition, edition).flatMap((fixture) => {
    const problem = (what: string, fix: string): Problem[] => [
      { rule: "fixture", message: `${nameOf(fixture, edition)} ${what}`, fix, location: startOf(fixture) },
    ];
    const type = types.get(fixture.type);
    const bytes = bytesOf(fixture);
    const isCurrent = isOfCurrentMajor(fixture, contract.settings);
    const retire = isRetired(fixture, edition)
      ? "delete the fixture along with its type"
      : `take ${fixture.version} out of "history" and "migrations"`;
    if (isCurrent || model.envelope === undefined) {
      const restore = `Restore the type, or ${isCurrent ? "move the fixture to its new name" : retire}.`;
      if (type === undefined) return problem(`is for ${fixture.type}, which is no type`, restore);
      const parsed = evaluator().parse(type, bytes);
      const undo = `Undo the change that refuses it, or ${isCurrent ? "make it in a new major version" : retire}.`;
      if (!parsed.ok) return problem(`does not parse: ${firstIssue(parsed.error)}`, undo);
    }
    // A message's type may be gone with its major version. One from a later minor has nowhere to migrate to.
    const version = versionIn(bytes, edition);
    const isMessage = type === undefined ? version !== undefined : Boolean(type.message);
    if (!isMessage || (version !== undefined && compareVersions(version, contract.settings.version!) > 0)) return [];
    const migrated = evaluator().migrate(bytes);
    const complete = `Complete "migrations" in contract.json, or ${retire}.`;
    return migrated.ok ? [] : problem(`does not migrate: ${firstIssue(migrated.error)}`, complete);
  });
}

/** It is of an earlier major version, and its type or its kind of message is gone. */
function isRetired(fixture: Fixture, { contract, model, evaluator }: Edition): boolean {
  if (isOfCurrentMajor(fixture, contract.settings)) return false;
  const migrated = model.envelope && evaluator().migrate(bytesOf(fixture));
  if (migrated?.ok) return false;
  return migrated?.error.code === "unknown_message_type" || !model.types.some(({ name }) => name === fixture.type);
}

function versionIn(bytes: Uint8Array, { model: { envelope } }: Edition): string | undefined {
  const document = readJson(bytes, Infinity);
  const version = envelope && document.ok ? valueAt(document.value, [envelope.versionField]) : undefined;
  return typeof version === "string" ? version : undefined;
}

function bytesOf({ path }: Fixture): Buffer {
  return reading(path, () => readFileSync(path));
}

/** A released fixture may be reformatted, renamed, or moved to its type's new name. Its value has to stay. */
export function alteredFixtures(editions: Pair<Edition>, newNameOf: (type: string) => string): Problem[] {
  const current = supportedFixtures(editions.new, editions.new);
  const byName = new Map(current.map((fixture) => [nameOf(fixture, editions.new), fixture]));
  const keyOf = (fixture: Fixture, type: string): string => `${fixture.version}/${type}/${contentOf(fixture)}`;
  const kept = new Set(current.map((fixture) => keyOf(fixture, fixture.type)));
  return supportedFixtures(editions.old, editions.new).flatMap((fixture) => {
    if ([fixture.type, newNameOf(fixture.type)].some((type) => kept.has(keyOf(fixture, type)))) return [];
    const name = nameOf(fixture, editions.old);
    const edited = byName.get(name);
    if (!edited && isRetired({ ...fixture, type: newNameOf(fixture.type) }, editions.new)) return [];
    return {
      rule: "fixture" as const,
      message: `${name} is released, and was ${edited ? "edited" : "deleted"}`,
      fix: "Restore it: it stands for what deployed peers send. Put a new case in a new file.",
      location: edited && startOf(edited),
    };
  });
}

function contentOf(fixture: Fixture): string {
  const bytes = bytesOf(fixture);
  const document = readJson(bytes, Infinity);
  return document.ok ? canonical(document.value) : bytes.toString("base64");
}

function firstIssue({ issues }: { issues: readonly ContractIssue[] }): string {
  const { path, message } = issues[0]!;
  return `${path || "the document"} ${message}`;
}

function nameOf({ path }: Fixture, { contract }: Edition): string {
  return wayTo(path, contract.dir);
}

function startOf({ path }: Fixture): Problem["location"] {
  return { file: path, line: 1, column: 1 };
}
