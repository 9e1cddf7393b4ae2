import { basename, dirname, join, relative } from "node:path";
import type { Contract, Output } from "../load/contract.js";
import { FaultError, UsageError } from "../load/fault.js";
import { outputError } from "../targets/refusal.js";
import type { GeneratedFile } from "../targets/target.js";
import { abandonedFolders, type Author } from "./abandoned.js";
import { type Claim, rivalOf } from "./claim.js";
import { compareAbandoned, compareFolder, RECORD_FILES, type Comparison } from "./drift.js";
import type { Placement } from "./folders.js";
import { homeOf, originOf, sourceOf } from "./origin.js";
import { ownerFile, ownerOf, type Owner } from "./owner.js";
import { rosterDrift, rosterOf } from "./roster.js";
import { isInnerPath } from "./sum.js";
import { foldersIn } from "./survey.js";

/** A contract with its outputs in memory. */
export interface Rendered {
  contract: Contract;
  /** Its `CONTRACT_FINGERPRINT`, which its name doesn't change. */
  fingerprint: string;
  folders: (Placement & { output: Output; files: GeneratedFile[] })[];
}

export interface OutputFolder {
  contract: string;
  target: string;
  /** Absolute. */
  dir: string;
  /** Without `tercet.owner` and `tercet.sum`. */
  files: GeneratedFile[];
}

/**
 * Finds the drift of `rendered`, and what is left of the outputs and contracts that are gone. The folders of `others`
 * are only kept clear of. `root` stands for `generated`. `contractsFolder` is given if the run covers a whole folder of
 * contracts, since only then can it tell that one was removed. Throws if an output's folder is another's.
 */
export function compare(
  rendered: Rendered[],
  others: Rendered[],
  root: string,
  contractsFolder?: string,
): Comparison & { outputs: OutputFolder[] } {
  const all = [...others, ...rendered];
  refuse(overlapErrors(all));
  const claimed = claimFolders(rendered);

  const inUse = new Set(all.flatMap(({ folders }) => folders.map(({ dir }) => dir)));
  const roster = rosterOf(root);
  const listedHomes = contractsFolder === undefined ? [] : roster.map((name) => join(contractsFolder, name));
  const abandoned = [
    ...rendered.map(({ contract }): Author => {
      const home = homeOf(contract);
      const own = claimed.filter(({ origin }) => origin.home === home);
      return { home, isRemoved: false, formerSources: own.flatMap(({ recorded }) => recorded?.source ?? []) };
    }),
    ...listedHomes.map((home): Author => ({ home, isRemoved: true, formerSources: [] })),
  ].flatMap((author) => abandonedFolders(author, root, inUse));
  const comparisons = [
    ...claimed.map(({ folder, owner, recorded = owner }) =>
      compareFolder(folder.dir, [...folder.files, ownerFile(owner)], [owner.contract, recorded.contract]),
    ),
    ...abandoned.map((dir) => compareAbandoned(dir, basename(dirname(dir)))),
  ];

  const written = claimed
    .filter(({ folder, origin }) => origin.apart === undefined && dirname(folder.dir) === join(root, folder.contract))
    .map(({ folder }) => folder.contract);
  const remaining = roster.filter((name) =>
    foldersIn(join(root, name))
      .map((output) => join(root, name, output))
      .some((dir) => !abandoned.includes(dir) && ownerOf(dir)?.output === basename(dir)),
  );
  return {
    outputs: claimed.map(({ folder }) => folder),
    drift: [...comparisons.flatMap(({ drift }) => drift), ...rosterDrift(root, new Set([...written, ...remaining]))],
    kept: comparisons.flatMap(({ kept }) => kept),
  };
}

function claimFolders(rendered: Rendered[]): (Claim & { folder: OutputFolder })[] {
  const errors: Error[] = [];
  const claimed = rendered.flatMap(({ contract, fingerprint, folders }) =>
    folders.map(({ dir, name, way, output, files }) => {
      const origin = originOf(homeOf(contract), dir, way !== undefined);
      const recorded = ownerOf(dir);
      const identity = { contract: contract.name, output: name, dir: way };
      const owner: Owner = { ...identity, source: sourceOf(origin, identity, recorded) };
      const rival = rivalOf({ owner, origin, recorded }, fingerprint);
      if (rival !== undefined) {
        const message = `${relative("", dir) || "."} holds ${rival}.`;
        const fix = 'Choose another folder with "dir" or --out. If that output is no longer wanted, delete it first.';
        errors.push(outputError(contract, output, ["dir"], message, fix));
      }
      return { folder: { contract: contract.name, target: output.target, dir, files }, origin, owner, recorded };
    }),
  );
  refuse(errors);
  return claimed;
}

/** Two outputs may not share a folder, and no two files a name, even where letter case is ignored. */
function overlapErrors(rendered: Rendered[]): Error[] {
  const owners = new Map<string, { contract: Contract; output: Output }>();
  const errors: Error[] = [];
  for (const { contract, folders } of rendered) {
    for (const { dir, output, files } of folders) {
      for (const path of [...RECORD_FILES, ...files.map((file) => file.path)]) {
        const key = join(dir, path).toLowerCase();
        const owner = owners.get(key);
        owners.set(key, { contract, output });
        if (owner === undefined && isInnerPath(path)) continue;
        const [message, fix] =
          owner === undefined || owner.output === output
            ? [`This output can't have a file named ${JSON.stringify(path)}.`, "Rename the template or the type."]
            : [
                `This output shares its folder with the ${owner.output.target} output of ${owner.contract.name}.`,
                'Give each output a "dir" of its own.',
              ];
        errors.push(outputError(contract, output, ["dir"], message, fix));
        break;
      }
    }
  }
  return errors;
}

function refuse(errors: Error[]): void {
  const faults = errors.flatMap((error) => (error instanceof FaultError ? error.faults : []));
  if (faults.length > 0) throw new FaultError(faults);
  if (errors.length > 0) throw new UsageError(errors.map(({ message }) => message).join("\n"));
}
