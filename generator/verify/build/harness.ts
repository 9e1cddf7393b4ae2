import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Output } from "../../load/contract.js";
import type { NamedType } from "../../model/model.js";
import { sha256 } from "../../output/sum.js";
import { HEADER_PATTERN } from "../../targets/header.js";
import type { GeneratedFile } from "../../targets/target.js";
import type { Driver } from "../driver.js";
import { operationsFor, type Operation, type Subject } from "../trial.js";

/** One contract's generated code. Subjects that generate the same code share a unit. */
export interface Unit {
  /** An identifier in every language, and the unit's folder under `units/`. */
  id: string;
  subject: Subject;
  files: GeneratedFile[];
}

export interface BuildFolder {
  /** The language's folder in the build. */
  dir: string;
  /** Optimise, as for a release. */
  release: boolean;
}

/** How one language's code is generated, and linked with its driver. */
export interface Harness {
  output: Output;
  /** How much source, less the runtimes, is compiled together. All of it by default. */
  bytesPerBatch?: number;
  /** `name` is the batch's own. In the message of an error, a line that is about one unit holds its ID. */
  compile(units: Unit[], name: string, folder: BuildFolder): Promise<Driver>;
}

/** What a driver is asked by. */
export function keyOf(unit: string, operation: Operation, type: NamedType): string {
  return `${unit} ${operation} ${type.name}`;
}

/** Everything that a unit's driver may be asked for. */
export function entriesOf({ id, subject }: Unit): { key: string; operation: Operation; type: NamedType }[] {
  return subject.types.flatMap((type) =>
    [...operationsFor(subject.model, type), "read" as const].map((operation) => ({
      key: keyOf(id, operation, type),
      operation,
      type,
    })),
  );
}

/** A small contract is mostly runtime, so a build holds equal runtimes once, under `runtimeName`. */
export function splitRuntime(
  { files }: Unit,
  folder = "runtime",
): { own: GeneratedFile[]; runtime: GeneratedFile[]; runtimeName: string } {
  const runtime = files.filter(({ path }) => path.startsWith(`${folder}/`));
  const runtimeName = `runtime_${hashOf(runtime.map(({ path, text }) => [path, text.replace(HEADER_PATTERN, "")]))}`;
  return { own: files.filter((file) => !runtime.includes(file)), runtime, runtimeName };
}

/** Writes a unit whose runtime `folder` is a link to the build's one copy, and gives the unit's own folder. */
export function writeLinked(
  dir: string,
  unit: Unit,
  folder: string,
  prepare = (files: GeneratedFile[]) => files,
): string {
  const home = join(dir, "units", unit.id);
  if (existsSync(home)) return home;
  const { own, runtime, runtimeName } = splitRuntime(unit, folder);
  const shared = join(dir, runtimeName);
  if (!existsSync(shared)) writeFiles(shared, prepare(runtime));
  writeFiles(home, prepare(own));
  symlinkSync(join(shared, folder), join(home, folder), "junction");
  return home;
}

export function writeFiles(dir: string, files: GeneratedFile[]): void {
  for (const { path, text } of files) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** Fit for an identifier or a folder's name. */
export function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 16);
}
