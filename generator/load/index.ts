import { basename, dirname, resolve } from "node:path";
import { buildContract } from "./build.js";
import type { Contract, Settings } from "./contract.js";
import { foreignFileFaults } from "./declared.js";
import { FaultError, UsageError } from "./fault.js";
import { findFixtures, findSchemaFiles, isFolder, isSettingsPath, listFolder } from "./folders.js";
import { migrationFaults } from "./migrations.js";
import { createPatcher } from "./patches.js";
import { createReader } from "./reader.js";
import type { Draft } from "./schema.js";
import { defaultSettings, readSettings } from "./settings.js";
import { parseSource, stemOf } from "./source.js";

export { type Fixture, findContracts, findFixtures } from "./folders.js";

/** Reads a contract's folder, or one schema file. Throws a `FaultError` with every fault that it finds. */
export function loadContract(path: string): Contract {
  const absolute = resolve(path);
  const folder = isFolder(path);
  const dir = folder ? absolute : dirname(absolute);
  const reader = createReader();
  const settingsPath = folder ? listFolder(dir).files.find(isSettingsPath) : undefined;
  const settingsFile = settingsPath === undefined ? undefined : reader.read(settingsPath);
  const settings = settingsFile === undefined ? defaultSettings() : readSettings(settingsFile, dir, reader.faults);

  const foreign = [
    ...Object.values(settings.remotes),
    ...settings.outputs.flatMap((output) => [output.dir ?? [], output.templates ?? []].flat()),
  ];
  const paths = folder ? findSchemaFiles(dir, foreign) : [absolute];
  if (paths.length === 0 && reader.faults.length === 0) throw new UsageError(`There is no schema file in ${path}.`);
  const patcher = createPatcher(settings, settingsFile, dir);
  reader.amend = patcher.apply;
  const files = paths.flatMap((file) => reader.read(file) ?? []);
  const name = folder ? basename(absolute) : stemOf(absolute);
  const sources = { name, dir, isFolder: folder, settings, settingsFile, files };
  if (settingsFile !== undefined)
    reader.faults.push(...migrationFaults(settings, settingsFile, () => findFixtures(sources)));
  const contract = buildContract(sources, "draft2020-12", reader);
  const faults = [...patcher.faults(), ...foreignFileFaults(contract.schemas)];
  if (faults.length > 0) throw new FaultError(faults);
  return contract;
}

/** A contract of one schema that isn't on disk. Its root is a type even if it only holds definitions. */
export function contractFromText(
  name: string,
  text: string,
  options: { draft?: Draft; settings?: Partial<Settings> } = {},
): Contract {
  const file = parseSource(resolve(`${name}.json`), text);
  const settings = { ...defaultSettings(), ...options.settings };
  const contract = buildContract(
    { name, dir: dirname(file.path), isFolder: false, settings, files: [file] },
    options.draft ?? "draft2020-12",
    createReader(),
  );
  return { ...contract, declared: [...new Set([contract.schemas[0]!, ...contract.declared])] };
}
