import type { Body, Operation } from "./descriptions/description.js";
import type { Fault, Place, SourceFile } from "./fault.js";
import type { Json, JsonPath } from "./json.js";
import type { Change, Schema } from "./schema.js";

/** A folder of schema files, or one file, as it was read. */
export interface Sources {
  name: string;
  /** Absolute. The paths in `contract.json` are relative to it. */
  dir: string;
  /** Otherwise it is one schema file, and the rest of `dir` is none of its business. */
  isFolder: boolean;
  settings: Settings;
  settingsFile?: SourceFile;
  /** The contract's own schema files, in path order. Remotes and meta-schemas are not among them. */
  files: SourceFile[];
}

/** The same, linked. */
export interface Contract extends Sources {
  /** The schemas that are types whether or not anything uses them: file roots, `$defs`, and those with `x-name`. */
  declared: Schema[];
  /** Every node of the graph. */
  schemas: Schema[];
  /** Every file that was read for it, wherever a reference led, other than the standard meta-schemas. */
  filesRead: SourceFile[];
  /** Of its API descriptions. A body's schema is declared, or only refers to one that is. */
  operations: Operation<Schema>[];
  /** Those of the operations, and the messages that no operation uses. */
  bodies: Body<Schema>[];
  /** The payloads that were left out, since they aren't JSON Schema. */
  skipped: Fault[];
}

/** The files that its author answers for: those of its folder, or its one file and all that that leads to. */
export function ownFilesOf({ isFolder, files, filesRead }: Contract): SourceFile[] {
  return isFolder ? files : [...new Set([...files, ...filesRead])];
}

/** The schemas as they are written in the files, without the copies that loading makes. */
export function writtenIn(files: SourceFile[], schemas: Schema[]): Schema[] {
  const wanted = new Set(files);
  return schemas.filter(({ place, copiedFor }) => wanted.has(place.file) && copiedFor === undefined);
}

/** The place of a setting, for a fault. */
export function settingAt({ settingsFile, files }: Sources, ...path: JsonPath): Place {
  return { file: settingsFile ?? files[0]!, path };
}

/** `contract.json`, with its defaults filled in. */
export interface Settings {
  version?: string;
  /** What each supported version brought. */
  history: Record<string, string>;
  envelope?: { root: string; versionField: string; policy: "tolerant" | "strict" };
  constants: Record<string, Json>;
  formats: "assert" | "annotate";
  maxBytes: number;
  /** URL prefix to absolute folder. */
  remotes: Record<string, string>;
  /** Only these types, and what they reach, are generated. */
  roots?: string[];
  /** From `file#/pointer` to a JSON Merge Patch. */
  patches: Record<string, Json>;
  lenient: boolean;
  impliedTypes: boolean;
  migrations: MigrationHop[];
  outputs: Output[];
  /** Lint rules by name; `false` switches one off. */
  lint: Record<string, boolean>;
  /** The IDs of reviewed `unproven` changes. */
  accept: string[];
}

export interface MigrationHop {
  from: string;
  to: string;
  steps: MigrationStep[];
}

export interface MigrationStep extends Change {
  /** Without it, the step applies to every top-level document. */
  type?: string;
  embedded?: boolean;
}

export interface Output {
  target: string;
  /** Absolute. */
  dir?: string;
  /** An absolute folder of Handlebars files that replace the target's own, or that make up a new target. */
  templates?: string;
  /** The Go package, the Rust crate, or the package or namespace of a types-only target. */
  package?: string;
  /** From a format or a type's name to the user's type for it. */
  types?: Record<string, string | { type: string; decode: string; encode: string }>;
  /** Go: the module path, which adds a `go.mod`. */
  module?: string;
  /** Go: struct tags to write beside `json`. */
  tags?: string[];
  /** Rust: a crate of its own (the default), or a module for the user's crate. */
  layout?: "crate" | "module";
  /** Rust: further derives, for every type that can have them. */
  derives?: string[];
  /** Rust: further entries of Cargo's `[dependencies]`. */
  dependencies?: Record<string, string | Record<string, string | boolean | string[]>>;
  /** TypeScript: `readonly` properties and lists. */
  readonly?: boolean;
  /** TypeScript: how relative imports end; `.js` by default. */
  importExtension?: ".js" | ".ts" | "";
}
