import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { compile } from "../compile.js";
import { DEFAULT_PATH } from "../contracts.js";
import { type Fault, FaultError, collecting, noteFaults } from "../load/fault.js";
import { findContracts, loadContract } from "../load/index.js";
import { readSettings } from "../load/settings.js";
import { readSource, stemOf } from "../load/source.js";
import { generateOutput, requireTarget } from "../targets/index.js";
import { type OutputFolder, type Rendered, compare } from "./compare.js";
import type { Comparison } from "./drift.js";
import { placementOf, realFolder } from "./folders.js";
import { realPath } from "./paths.js";
import { type Replacement, mend } from "./write.js";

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

/** `drift` is how the disk differed from the outputs. */
export interface Generation extends Comparison {
  /** The absolute folder that `generated` or `out` stands for. */
  root: string;
  outputs: OutputFolder[];
  /** The edited files that were written anew. */
  replaced: Replacement[];
  /** The payloads that were left out, since they aren't JSON Schema. */
  skipped: Fault[];
}

/** Writes every output of the contracts at `path`. If any contract has a fault, it throws them all and writes nothing. */
export async function generate(options: GenerateOptions = {}): Promise<Generation> {
  const sources = findContracts(options.path ?? DEFAULT_PATH);
  const generation = planned(await renderContracts(sources, options), sources, options);
  return options.check ? generation : carriedOut(generation);
}

/** What a run would do to the disk. `others` are the contracts of `sources` that were rendered earlier. */
export function planned(
  rendered: Rendered[],
  sources: string[],
  options: GenerateOptions,
  others: Rendered[] = [],
): Generation {
  const root = rootOf(options);
  const path = resolve(options.path ?? DEFAULT_PATH);
  const holdsContracts = sources.every((source) => source !== path && dirname(source) === path);
  const comparison = compare(rendered, others, root, holdsContracts ? realPath(path) : undefined);
  return { root, ...comparison, replaced: [], skipped: rendered.flatMap(({ contract }) => contract.skipped) };
}

export function carriedOut(generation: Generation): Generation {
  return { ...generation, replaced: mend(generation.drift, generation.root) };
}

export async function renderContracts(sources: string[], options: GenerateOptions): Promise<Rendered[]> {
  const faults: Fault[] = [];
  const rendered: Rendered[] = [];
  for (const source of sources) {
    // A contract that doesn't load still has its targets checked, so that one run shows all of its faults.
    const path = join(source, "contract.json");
    const settingsFile = existsSync(path) ? collecting(faults, () => readSource(path)) : undefined;
    if (settingsFile !== undefined) {
      const owner = { name: basename(source), settingsFile, settings: readSettings(settingsFile, source, []) };
      for (const output of owner.settings.outputs) collecting(faults, () => requireTarget(owner, output));
    }
    options.onProgress?.(stemOf(source));
    const contract = collecting(faults, () => loadContract(source));
    const model = contract && collecting(faults, () => compile(contract));
    if (contract === undefined || model === undefined) continue;
    const folders: Rendered["folders"] = [];
    for (const output of contract.settings.outputs) {
      options.onProgress?.(contract.name, output.target);
      try {
        const files = await generateOutput({ contract, model, output });
        folders.push({ ...placementOf(contract, output, rootOf(options), options.out !== undefined), output, files });
      } catch (error) {
        noteFaults(faults, error);
      }
    }
    const fingerprint = model.constants.find(({ name }) => name === "CONTRACT_FINGERPRINT")!.value;
    rendered.push({ contract, fingerprint: String(fingerprint), folders });
  }
  if (faults.length > 0) throw new FaultError(faults);
  return rendered;
}

function rootOf({ out }: GenerateOptions): string {
  return realFolder(resolve(out ?? "generated"));
}
