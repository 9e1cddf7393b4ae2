import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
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

export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** `path`, and then each folder above it. */
export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

/** A relative path that reads the same on every system. */
export function wayTo(path: string, from: string): string {
  return relative(from, path).replaceAll(sep, "/") || ".";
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
