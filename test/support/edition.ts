import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Contract } from "../../generator/load/contract.js";
import { findFixtures, loadContract } from "../../generator/load/index.js";
import { isObject, valueAt, type Json, type JsonObject, type JsonPath } from "../../generator/load/json.js";
import type { Schema } from "../../generator/load/schema.js";
import { compareVersions } from "../../generator/load/version.js";

type IsNewer = (version: string | undefined) => boolean;

/**
 * Writes the contract at `source` as it stood at `version`, in a folder of the same name below `parent`, and gives
 * that folder. Whatever a later `x-since` or `since` marks is left out, with the rules that name a field left out,
 * and so are the later history, migrations and fixtures.
 */
export function writeEdition(source: string, version: string, parent: string): string {
  const contract = loadContract(source);
  const isNewer: IsNewer = (since) => since !== undefined && compareVersions(since, version) > 0;
  const dir = join(parent, contract.name);
  const write = (path: string, value: Json): void => {
    const target = join(dir, relative(contract.dir, path));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, `${JSON.stringify(value, null, 2)}\n`);
  };

  for (const file of contract.files) {
    const own = contract.schemas.filter(({ place }) => place.file === file);
    if (own.some((schema) => schema.parent === undefined && isLater(schema, isNewer))) continue;
    const dropped = own.flatMap((schema) => laterParts(schema, isNewer));
    write(file.path, without(file.value, new Set(dropped.map((path) => JSON.stringify(path)))));
  }
  write(join(contract.dir, "contract.json"), settingsAt(contract, version, isNewer));
  for (const fixture of findFixtures(contract)) {
    if (!isNewer(fixture.version)) cpSync(fixture.path, join(dir, relative(contract.dir, fixture.path)));
  }
  return dir;
}

function isLater(schema: Schema, isNewer: IsNewer): boolean {
  return isNewer(schema.since) || (schema.refs ?? []).some((target) => isLater(target, isNewer));
}

/** The paths, in the schema's file, of what it didn't have yet. */
function laterParts(schema: Schema, isNewer: IsNewer): JsonPath[] {
  const { path } = schema.place;
  if (isLater(schema, isNewer)) return [path];
  const members = (schema.enum ?? []).flatMap((member, index) => {
    const key = typeof member === "string" ? member : JSON.stringify(member);
    return isNewer(schema.values?.get(key)?.since) ? [["enum", index] as const, ["x-values", key] as const] : [];
  });
  const fields = [...(schema.properties ?? [])].filter(([, field]) => isLater(field, isNewer)).map(([key]) => key);
  const rules = (schema.rules ?? []).flatMap(({ rule }, index) => {
    const named = [...rule.matchAll(/\bself\.(\w+)/g)].some(([, key]) => fields.includes(key!));
    return named ? [["x-rules", index]] : [];
  });
  const dependencies = fields.map((key) => ["dependentRequired", key]);
  return [...members, ...rules, ...dependencies].map((part) => [...path, ...part]);
}

function without(value: Json, dropped: Set<string>, path: JsonPath = []): Json {
  const kept = (step: string | number): boolean => !dropped.has(JSON.stringify([...path, step]));
  if (Array.isArray(value))
    return value.flatMap((item, index) => (kept(index) ? [without(item, dropped, [...path, index])] : []));
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([key]) => kept(key));
  return Object.fromEntries(members.map(([key, member]) => [key, without(member, dropped, [...path, key])]));
}

function settingsAt({ settings, settingsFile }: Contract, version: string, isNewer: IsNewer): JsonObject {
  const written = (settingsFile?.value ?? {}) as JsonObject;
  return {
    ...written,
    version,
    history: Object.fromEntries(Object.entries(settings.history).filter(([listed]) => !isNewer(listed))),
    migrations: settings.migrations.flatMap(({ to }, index) =>
      isNewer(to) ? [] : [valueAt(written, ["migrations", index])!],
    ),
  };
}
