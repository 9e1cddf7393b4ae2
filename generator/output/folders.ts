import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { digest } from "../checks/names.js";
import type { Contract, Output } from "../load/contract.js";
import { UsageError } from "../load/fault.js";

/** `path` without links, though its last steps may not exist yet. Two spellings of one folder come out equal. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
}

/** The same for a folder that outputs are to go in. No file may stand there, or on the way. */
export function realFolder(path: string): string {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (statSync(nearest).isDirectory()) return realPath(path);
  throw new UsageError(
    `${relative("", nearest)} is a file, and the outputs need a folder. Choose another with --out or "dir".`,
  );
}

/**
 * Where an output goes. `root` stands for `generated`, and with `overridden` it also takes the outputs that have a
 * `dir`. Of several of those with one target, the later ones are told apart by their `dir`.
 */
export function folderOf(contract: Contract, output: Output, root: string, overridden: boolean): string {
  if (output.dir !== undefined && !overridden) return realFolder(output.dir);
  const rivals = contract.settings.outputs.filter(({ target }) => target === output.target);
  const first = rivals.find(({ dir }) => dir === undefined) ?? rivals[0];
  const suffix =
    output === first || output.dir === undefined
      ? ""
      : `-${digest(relative(contract.dir, output.dir).replaceAll("\\", "/"))}`;
  return realFolder(join(root, contract.name, output.target + suffix));
}
