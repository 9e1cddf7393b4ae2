import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { compile } from "../compile.js";
import { DEFAULT_PATH } from "../contracts.js";
import type { Contract, Output } from "../load/contract.js";
import { FaultError, UsageError, type Fault } from "../load/fault.js";
import { findContracts, loadContract, stemOf } from "../load/index.js";
import { readSettings } from "../load/settings.js";
import { readSource } from "../load/source.js";
import { generateOutput, requireTarget } from "../targets/index.js";
import { outputError } from "../targets/refusal.js";
import type { GeneratedFile } from "../targets/target.js";
import { driftOf, driftOfAbandoned, type Drift } from "./drift.js";
import { folderOf, realFolder, realPath } from "./folders.js";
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
    // A contract that doesn't load still has its targets checked, so that one run shows all of its faults.
    const path = join(source, "contract.json");
    if (existsSync(path)) {
      await collecting(async () => {
        const settingsFile = readSource(path);
        const owner = { name: basename(source), settingsFile, settings: readSettings(settingsFile, source, []) };
        for (const output of owner.settings.outputs) await collecting(async () => requireTarget(owner, output));
      });
    }
    await collecting(async () => {
      options.onProgress?.(stemOf(source));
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

/**
 * Finds the drift of `rendered`, and what is left of the contracts that `sources` no longer has. The folders of
 * `others` are only kept clear of.
 */
export function compare(
  rendered: Rendered[],
  sources: string[],
  options: GenerateOptions,
  others: Rendered[] = [],
): Generation {
  const all = [...others, ...rendered];
  refuseOverlaps(all);
  const root = rootOf(options);
  const dirs = new Set(all.flatMap(({ folders }) => folders.map(({ dir }) => dir)));
  const outputs = rendered.flatMap(({ folders }) =>
    folders.map(({ contract, target, dir, files }) => ({ contract, target, dir, files })),
  );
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
  return realFolder(resolve(out ?? "generated"));
}

/**
 * Only a run over a whole folder of contracts can tell that one is gone. Those under `schemas` also write to
 * `generated`, so a run over another folder leaves their output alone.
 */
function removedContracts(sources: string[], options: GenerateOptions): string[] {
  const path = resolve(options.path ?? DEFAULT_PATH);
  if (sources.some((source) => source === path || dirname(source) !== path)) return [];
  const sharesRoot = path !== resolve(DEFAULT_PATH) && rootOf(options) === rootOf({}) && existsSync(DEFAULT_PATH);
  const neighbours = sharesRoot ? [DEFAULT_PATH, ...readdirSync(DEFAULT_PATH)] : [];
  const present = new Set([...sources, ...neighbours].flatMap((source) => [basename(source), stemOf(source)]));
  return foldersIn(rootOf(options)).filter((name) => !present.has(name));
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
