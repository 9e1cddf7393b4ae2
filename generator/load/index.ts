import { basename, dirname, resolve } from "node:path";
import type { Contract, Settings } from "./contract.js";
import { mergeCopies } from "./copies.js";
import { declaredAmong, foreignFileFaults } from "./declared.js";
import { dialectOf } from "./dialect.js";
import { type Fault, FaultError, UsageError } from "./fault.js";
import { pathForUri } from "./fetch.js";
import { findFixtures, findSchemaFiles, isFolder, isSettingsPath, listFolder } from "./folders.js";
import { isObject } from "./json.js";
import { linkReferences } from "./link.js";
import { dropSelfInclusions, loopFaults } from "./loops.js";
import { migrationFaults } from "./migrations.js";
import { misspellingFaults } from "./misspellings.js";
import { type Registry, readDocument } from "./registry.js";
import type { Draft, Schema } from "./schema.js";
import { resolveDynamicScopes } from "./scopes.js";
import { defaultSettings, readSettings } from "./settings.js";
import { type SourceFile, parseSource, readSource } from "./source.js";

export { type Fixture, findContracts, findFixtures } from "./folders.js";

/** Reads each file once, and notes its faults instead of stopping at them. */
interface Reader {
  read(path: string): SourceFile | undefined;
  faults: Fault[];
  failed: boolean;
}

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
  const files = paths.flatMap((file) => reader.read(file) ?? []);
  const name = folder ? basename(absolute) : stemOf(absolute);
  const sources = { name, dir, isFolder: folder, settings, settingsFile, files };
  if (settingsFile !== undefined)
    reader.faults.push(...migrationFaults(settings, settingsFile, () => findFixtures(sources)));
  const contract = link(sources, "draft2020-12", reader);
  const faults = foreignFileFaults(contract.schemas);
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
  const contract = link(
    { name, dir: dirname(file.path), isFolder: false, settings, files: [file] },
    options.draft ?? "draft2020-12",
    createReader(),
  );
  return { ...contract, declared: [...new Set([contract.schemas[0]!, ...contract.declared])] };
}

/** `order.schema.json` gives `order`. */
export function stemOf(path: string): string {
  return basename(path)
    .replace(/(?<=.)(\.schema)?\.(jsonc?|ya?ml)$/i, "")
    .replace(/(?<=.)\.schema$/i, "");
}

function createReader(): Reader {
  const files = new Map<string, SourceFile | undefined>();
  const reader: Reader = {
    faults: [],
    failed: false,
    read(path) {
      try {
        if (!files.has(path)) files.set(path, undefined).set(path, readSource(path));
      } catch (error) {
        if (!(error instanceof FaultError)) throw error;
        reader.faults.push(...error.faults);
        reader.failed = true;
      }
      return files.get(path);
    },
  };
  return reader;
}

function link(sources: Omit<Contract, "declared" | "schemas">, draft: Draft, reader: Reader): Contract {
  const { settings, files } = sources;
  const registry: Registry = {
    settings,
    dialect: dialectOf(draft),
    fetch(uri) {
      const path = pathForUri(uri, settings.remotes);
      return path === undefined ? files.find(({ value }) => isObject(value) && value.$id === uri) : reader.read(path);
    },
    graph: { synthesised: 0, reusable: new Map() },
    schemas: [],
    byPlace: new Map(),
    byUri: new Map(),
    resourceOf: new Map(),
    references: [],
    faults: reader.faults,
  };
  for (const file of files) readDocument(registry, file);
  const own = [...registry.schemas];
  resolveDynamicScopes(
    registry,
    linkReferences(registry, () => reader.failed),
  );
  dropSelfInclusions(registry.schemas);
  const misspelt = settings.lint["misspelt-keyword"] === false ? [] : misspellingFaults(writtenIn(files, registry));
  const faults = [...reader.faults, ...misspelt, ...loopFaults(registry.schemas)];
  if (faults.length > 0) throw new FaultError(faults);
  return { ...sources, declared: mergeCopies(declaredAmong(own), registry.schemas), schemas: registry.schemas };
}

function writtenIn(files: SourceFile[], { byPlace }: Registry): Schema[] {
  return files.flatMap((file) => [...byPlace.get(file)!.values()]);
}
