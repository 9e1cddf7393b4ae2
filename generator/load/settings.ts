import { resolve } from "node:path";
import type { Settings } from "./contract.js";
import { type Fault, type SourceFile, faultAt } from "./fault.js";
import { isObject } from "./json.js";
import { publishedFaults } from "./published.js";
import { compareVersions } from "./version.js";

export const DEFAULT_MAX_BYTES = 16 * 1024 * 1024;

export function defaultSettings(): Settings {
  return {
    history: {},
    constants: {},
    formats: "assert",
    maxBytes: DEFAULT_MAX_BYTES,
    remotes: {},
    patches: {},
    lenient: false,
    impliedTypes: false,
    migrations: [],
    outputs: ["typescript", "rust", "go", "docs"].map((target) => ({ target })),
    lint: {},
    accept: [],
  };
}

/** The settings of a `contract.json`. A key with a fault keeps its default, so that the schemas can still be read. */
export function readSettings(file: SourceFile, dir: string, faults: Fault[]): Settings {
  const written = isObject(file.value) ? { ...file.value } : {};
  for (const { key, fault } of publishedFaults("contract", file.value, { file, path: [] })) {
    faults.push(fault);
    delete written[key];
  }
  delete written.$schema;
  const settings: Settings = { ...defaultSettings(), ...(written as Partial<Settings>) };
  const { version, envelope, history, migrations } = settings;
  const refuse = (path: string[], message: string, fix: string): void =>
    void faults.push(faultAt({ file, path, key: true }, message, fix));

  if (envelope !== undefined && isObject(file.value) && file.value.version === undefined) {
    refuse(["envelope"], "An envelope needs the contract's version.", 'Add "version": "1.0".');
  }
  if (migrations.length > 0 && isObject(file.value) && file.value.envelope === undefined) {
    refuse(
      ["migrations"],
      "Migrations need an envelope, to find a document's type and version.",
      'Add "envelope": { "root": "Message" }.',
    );
  }
  for (const listed of Object.keys(history)) {
    if (version === undefined || compareVersions(listed, version) <= 0) continue;
    refuse(
      ["history", listed],
      `${listed} is newer than the contract's version, ${version}.`,
      'Raise "version", or remove this entry.',
    );
  }

  const absolute = (path: string | undefined): string | undefined =>
    path === undefined ? undefined : resolve(dir, path.replaceAll("\\", "/"));
  return {
    ...settings,
    envelope: envelope && {
      root: envelope.root,
      versionField: envelope.versionField ?? "schema_version",
      policy: envelope.policy ?? "strict",
    },
    migrations: migrations.map((hop) => ({ ...hop, steps: hop.steps ?? [] })),
    remotes: Object.fromEntries(
      Object.entries(settings.remotes).map(([prefix, folder]) => [prefix, absolute(folder)!]),
    ),
    outputs: settings.outputs.map((output) => ({
      ...output,
      dir: absolute(output.dir),
      templates: absolute(output.templates),
    })),
  };
}
