import { existsSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { compile } from "../compile.js";
import type { Contract, Output } from "../load/contract.js";
import { FaultError, UsageError, type Fault } from "../load/fault.js";
import { findContracts, loadContract } from "../load/index.js";
import { generateOutput, outputError } from "../targets/index.js";
import type { GeneratedFile } from "../targets/target.js";
import { driftOf, driftOfAbandoned, type Drift } from "./drift.js";
import { folderOf, realPath } from "./folders.js";
import { isInnerPath, SUM_FILE } from "./sum.js";
import { foldersIn } from "./survey.js";
import { mend } from "./write.js";

export interface GenerateOptions {
  /** A contract folder, a folder of them, or one schema file; `schemas` by default. */
  path?: string;
  /** Replaces `generated`, and overrides every output's `dir`. */
  out?: string;
  /** Only report the drift. */
  check?: boolean;
  /** Called before each step of the work. */
  onProgress?: (contract: string, target?: string) => void;
}

export interface OutputFolder {
  contract: string;
  target: string;
  /** Absolute. */
  dir: string;
  files: GeneratedFile[];
}

export interface Generation {
  /** The absolute folder that `generated` or `out` stands for. */
  root: string;
  outputs: OutputFolder[];
  /** How the disk differed from the outputs. */
  drift: Drift[];
}

export const DEFAULT_PATH = "schemas";

/** Writes every output of the contracts at `path`. If any contract has a fault, it throws them all and writes nothing. */
export async function generate(options: GenerateOptions = {}): Promise<Generation> {
  const path = options.path ?? DEFAULT_PATH;
  const sources = findContracts(path);
  const generation = compare(await renderContracts(sources, options), sources, options);
  if (!options.check) mend(generation.drift, generation.root);
  return generation;
}

/** A contract with its outputs in memory. */
export interface Rendered {
  contract: Contract;
  folders: (OutputFolder & { output: Output })[];
}

export async function renderContracts(sources: string[], options: GenerateOptions): Promise<Rendered[]> {
  const faults: Fault[] = [];
  const collecting = async (work: () => Promise<void>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      for (const fault of error.faults) faults.push(fault);
    }
  };

  const rendered: Rendered[] = [];
  for (const source of sources) {
    await collecting(async () => {
      options.onProgress?.(parse(source).name);
      const contract = loadContract(source);
      const model = compile(contract);
      const folders: Rendered["folders"] = [];
      for (const output of contract.settings.outputs) {
        await collecting(async () => {
          options.onProgress?.(contract.name, output.target);
          const files = await generateOutput({ contract, model, output });
          const dir = folderOf(contract, output, rootOf(options), options.out !== undefined);
          folders.push({ contract: contract.name, target: output.target, dir, files, output });
        });
      }
      rendered.push({ contract, folders });
    });
  }
  if (faults.length > 0) throw new FaultError(faults);
  return rendered;
}

/** Finds the drift of `rendered`. With `only`, it looks at no other contract's folders. */
export function compare(
  rendered: Rendered[],
  sources: string[],
  options: GenerateOptions,
  only?: Rendered[],
): Generation {
  refuseOverlaps(rendered);
  const root = rootOf(options);
  const dirs = new Set(rendered.flatMap(({ folders }) => folders.map(({ dir }) => dir)));
  const outputs = (only ?? rendered).flatMap(({ folders }) => folders.map(({ output: _, ...folder }) => folder));
  const names = new Set([...rendered.map(({ contract }) => contract.name), ...removedContracts(sources, options)]);
  const abandoned = [...names].sort().flatMap((name) =>
    foldersIn(join(root, name))
      .map((target) => join(root, name, target))
      .filter((dir) => !dirs.has(realPath(dir)))
      .flatMap((dir) => driftOfAbandoned(dir, name, dirs)),
  );
  return { root, outputs, drift: [...outputs.flatMap(({ dir, files }) => driftOf(dir, files, dirs)), ...abandoned] };
}

function rootOf({ out }: GenerateOptions): string {
  return realPath(resolve(out ?? "generated"));
}

/**
 * Only a run over a whole folder of contracts can tell that one is gone. Those under `schemas` also write to
 * `generated`, so a run over another folder leaves their output alone.
 */
function removedContracts(sources: string[], options: GenerateOptions): string[] {
  if (sources.some((source) => resolve(source) === resolve(options.path ?? DEFAULT_PATH))) return [];
  const sharesRoot = rootOf(options) === rootOf({});
  return foldersIn(rootOf(options)).filter((name) => !(sharesRoot && existsSync(join(DEFAULT_PATH, name))));
}

/** Two outputs may not share a folder, and no two files a name, even where letter case is ignored. */
function refuseOverlaps(rendered: Rendered[]): void {
  const owners = new Map<string, OutputFolder>();
  const errors: Error[] = [];
  for (const { contract, folders } of rendered) {
    for (const folder of folders) {
      for (const path of [SUM_FILE, ...folder.files.map((file) => file.path)]) {
        const key = join(folder.dir, path).toLowerCase();
        const owner = owners.get(key);
        owners.set(key, folder);
        if (owner === undefined && isInnerPath(path)) continue;
        const [message, fix] =
          owner === undefined || owner === folder
            ? [`This output can't have a file named ${JSON.stringify(path)}.`, "Rename the template or the type."]
            : [
                `This output shares its folder with the ${owner.target} output of ${owner.contract}.`,
                'Give each output a "dir" of its own.',
              ];
        errors.push(outputError(contract, folder.output, ["dir"], message, fix));
        break;
      }
    }
  }
  const faults = errors.flatMap((error) => (error instanceof FaultError ? error.faults : []));
  if (faults.length > 0) throw new FaultError(faults);
  if (errors.length > 0) throw new UsageError(errors.map(({ message }) => message).join("\n"));
}
