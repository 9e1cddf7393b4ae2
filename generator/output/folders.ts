import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { digest } from "../checks/names.js";
import type { Contract, Output } from "../load/contract.js";

/** `path` without links, though its last steps may not exist yet. Two spellings of one folder come out equal. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
}

/**
 * Where an output goes. `root` stands for `generated`, and with `overridden` it also takes the outputs that have a
 * `dir`. Of several of those with one target, the later ones are told apart by their `dir`.
 */
export function folderOf(contract: Contract, output: Output, root: string, overridden: boolean): string {
  if (output.dir !== undefined && !overridden) return realPath(output.dir);
  const rivals = contract.settings.outputs.filter(({ target }) => target === output.target);
  const first = rivals.find(({ dir }) => dir === undefined) ?? rivals[0];
  const suffix =
    output === first || output.dir === undefined
      ? ""
      : `-${digest(relative(contract.dir, output.dir).replaceAll("\\", "/"))}`;
  return realPath(join(root, contract.name, output.target + suffix));
}
