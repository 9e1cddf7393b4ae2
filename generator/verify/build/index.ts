import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pMap from "p-map";
import { batchesOf } from "../../documents/batches.js";
import { UsageError } from "../../load/fault.js";
import { groupBy } from "../../load/maps.js";
import { builtInFiles } from "../../targets/index.js";
import { ask, type Driver, type DriverRequest } from "../driver.js";
import { reasonOf, type SetupFinding } from "../finding.js";
import type { Job, Language, Outcome, Subject } from "../trial.js";
import { hashOf, keyOf, splitRuntime, type Harness, type BuildFolder, type Unit } from "./harness.js";
import { missingProgram } from "./toolchain.js";

const HARNESSES: Record<Language, () => Promise<{ harness: Harness }>> = {
  typescript: () => import("./typescript.js"),
  rust: () => import("./rust.js"),
  go: () => import("./go.js"),
  python: () => import("./python.js"),
};

/** One language's drivers for some subjects. */
export interface Build {
  language: Language;
  /** The subjects that built. */
  linked: Map<Subject, { unit: string; driver: Driver }>;
  findings: SetupFinding[];
}

export interface BuildOptions {
  languages: readonly Language[];
  /** Build below this folder, and keep the build. */
  keep?: string;
  /** Optimise Rust and Go, as for a release. */
  release?: boolean;
}

/** Builds the subjects in each language. The drivers last until `use` is done. */
export async function withBuilds<T>(
  subjects: Subject[],
  { languages, keep, release = false }: BuildOptions,
  use: (builds: Build[], dir: string) => Promise<T>,
): Promise<T> {
  const missing = languages.flatMap((language) => missingProgram(language) ?? []);
  if (missing.length > 0) {
    throw new UsageError(`Can't run ${missing.join(" or ")}. Install it, or choose other languages with --only.`);
  }
  // Always a new folder, so that none of the user's files is overwritten.
  if (keep !== undefined) mkdirSync(keep, { recursive: true });
  const dir = mkdtempSync(resolve(keep ?? tmpdir(), "tercet-verify-"));
  try {
    const started = languages.map((language) => build(language, subjects, { dir: join(dir, language), release }));
    await Promise.allSettled(started);
    return await use(await Promise.all(started), dir);
  } finally {
    if (keep === undefined) rmSync(dir, { recursive: true, force: true });
  }
}

async function build(language: Language, subjects: Subject[], folder: BuildFolder): Promise<Build> {
  const { harness } = await HARNESSES[language]();
  const result: Build = { language, linked: new Map(), findings: [] };
  const fail = (subject: Subject, reason: string): void => {
    result.findings.push({ kind: "build", subject: subject.label, language, reason });
  };

  const units = new Map<string, Unit>();
  const ids = new Map<Subject, string>();
  for (const subject of subjects) {
    try {
      const unit = await generate(harness, subject);
      if (!units.has(unit.id)) units.set(unit.id, unit);
      ids.set(subject, unit.id);
    } catch (error) {
      fail(subject, reasonOf(error));
    }
  }

  const sizeOf = (unit: Unit): number => splitRuntime(unit).own.reduce((sum, { text }) => sum + text.length, 0);
  const batches = batchesOf(units.values(), harness.bytesPerBatch ?? Infinity, sizeOf);
  const compiled = await pMap(batches, (batch, index) => compileBatch(harness, batch, `driver${index}`, folder), {
    concurrency: availableParallelism(),
  });
  const drivers = new Map(compiled.flat());
  for (const [subject, unit] of ids) {
    const driver = drivers.get(unit)!;
    if (typeof driver === "string") fail(subject, driver);
    else result.linked.set(subject, { unit, driver });
  }
  return result;
}

async function generate(harness: Harness, subject: Subject): Promise<Unit> {
  const { contract, model, types } = subject;
  const templates = contract.settings.outputs.find(({ target }) => target === harness.output.target)?.templates;
  const files = await builtInFiles({ contract, model, output: { ...harness.output, templates } });
  return { id: `u${hashOf([types.map(({ name }) => name), files])}`, subject, files };
}

/** Gives each unit its driver, or its errors. The units that the compiler names are left out, and the rest tried again. */
async function compileBatch(
  harness: Harness,
  units: Unit[],
  name: string,
  folder: BuildFolder,
): Promise<[string, Driver | string][]> {
  try {
    const driver = await harness.compile(units, name, folder);
    return units.map(({ id }) => [id, driver]);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const lines = reasonOf(error).split("\n");
    const about = ({ id }: Unit): string[] => lines.filter((line) => line.includes(id));
    const others = units.filter((unit) => about(unit).length === 0);
    if (others.length === units.length) return units.map(({ id }) => [id, lines.slice(0, 20).join("\n")]);
    const blamed = units.filter((unit) => !others.includes(unit));
    return [
      ...blamed.map((unit): [string, string] => [unit.id, about(unit).slice(0, 10).join("\n")]),
      ...(others.length === 0 ? [] : await compileBatch(harness, others, name, folder)),
    ];
  }
}

export function requestFor(unit: string, { trial }: Job): DriverRequest {
  return { key: keyOf(unit, trial.operation, trial.type), input: trial.input };
}

/** Each job's outcome; none where its subject didn't build. */
export async function runJobs({ linked }: Build, jobs: Job[]): Promise<Map<Job, Outcome>> {
  const outcomes = new Map<Job, Outcome>();
  for (const [driver, own] of groupBy(jobs, ({ subject }) => linked.get(subject)?.driver)) {
    const requests = own.map((job) => requestFor(linked.get(job.subject)!.unit, job));
    const replies = await ask(driver, requests);
    own.forEach((job, index) => outcomes.set(job, replies[index]!));
  }
  return outcomes;
}
