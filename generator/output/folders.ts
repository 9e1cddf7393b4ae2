import { existsSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { digest } from "../checks/names.js";
import type { Contract, Output } from "../load/contract.js";
import { UsageError } from "../load/fault.js";
import { ancestorsOf, realPath, wayTo } from "./paths.js";

/** The real path of a folder that outputs are to go in. No file may stand there, or on the way. */
export function realFolder(path: string): string {
  const nearest = ancestorsOf(path).find(existsSync)!;
  if (statSync(nearest).isDirectory()) return realPath(path);
  throw new UsageError(
    `${relative("", nearest)} is a file, and the outputs need a folder. Choose another with --out or "dir".`,
  );
}

export interface Placement {
  /** Absolute, and without links. */
  dir: string;
  /** The target, and a suffix if the folder's name has one. */
  name: string;
  /** The way there from the contract's folder, if `contract.json` chose it. */
  way?: string;
}

/**
 * Where an output goes. `root` stands for `generated`, and with `overridden` it also takes the outputs that have a
 * `dir`. Of several of those with one target, the later ones are told apart by their `dir`.
 */
export function placementOf(contract: Contract, output: Output, root: string, overridden: boolean): Placement {
  const way = output.dir === undefined ? undefined : wayTo(output.dir, contract.dir);
  if (output.dir !== undefined && !overridden) return { dir: realFolder(output.dir), name: output.target, way };
  const rivals = contract.settings.outputs.filter(({ target }) => target === output.target);
  const first = rivals.find(({ dir }) => dir === undefined) ?? rivals[0];
  const name = output === first || way === undefined ? output.target : `${output.target}-${digest(way)}`;
  return { dir: realFolder(join(root, contract.name, name)), name };
}
