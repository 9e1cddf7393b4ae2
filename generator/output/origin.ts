import { basename, dirname, join, resolve } from "node:path";
import type { Contract, Output } from "../load/contract.js";
import { type Fault, collecting } from "../load/fault.js";
import { findSchemaFiles, isSettingsPath, listFolder } from "../load/folders.js";
import { defaultSettings, readSettings } from "../load/settings.js";
import { readSource, stemOf } from "../load/source.js";
import type { Owner } from "./owner.js";
import { ancestorsOf, hasFolder, isWithin, realPath, repositoryOf, wayTo } from "./paths.js";

/** How a contract and an output folder lie to each other, in terms that hold in every checkout. */
export interface Origin {
  /** The contract's folder, or its one file without the extension. Absolute. */
  home: string;
  /** The output folder. Absolute. */
  dir: string;
  /** The top of the contract's project, if the output lies outside it. The way between them then depends on the machine. */
  apart?: string;
  /** The folders that an owner's `source` may start from, nearest to the output first. */
  bases: string[];
}

export function homeOf({ dir, name, isFolder }: Pick<Contract, "dir" | "name" | "isFolder">): string {
  return join(realPath(isFolder ? dirname(dir) : dir), name);
}

/**
 * A project is a git repository. Outside one, the working folder stands in for it, unless `contract.json` chose the
 * output's folder: that output has to be the same from wherever the command runs.
 */
export function originOf(home: string, dir: string, chosen: boolean): Origin {
  const working = realPath(process.cwd());
  const projectOf = (path: string): string | undefined =>
    repositoryOf(path) ?? (!chosen && isWithin(dirname(path), working) ? working : undefined);

  const [own, other] = [projectOf(home), projectOf(dir)];
  const together = own === undefined || (other !== undefined && isWithin(home, other));
  const top = repositoryOf(dir);
  const above = ancestorsOf(dir).filter((folder) => top === undefined || isWithin(folder, top));
  return { home, dir, apart: together ? undefined : own, bases: own === undefined ? above : [...above, own] };
}

/**
 * The `source` for the owner file: the contract's path from the nearest folder that also holds the output, or else from
 * the top of its project. So it names no folder above a checkout, and it is the same under any `--out`. Where that
 * would lead to another contract or to none, it is the whole way from the output.
 */
export function sourceOf(origin: Origin, owner: Omit<Owner, "source">, recorded: Owner | undefined): string {
  const { home, dir, apart } = origin;
  const base = apart ?? ancestorsOf(dir).find((folder) => isWithin(home, folder)) ?? dir;
  // An export of a repository has no `.git` to go by. What is recorded stays for as long as it is right.
  const sources = [...(recorded === undefined ? [] : [recorded.source]), wayTo(home, base)];
  return sources.find((source) => isHome(origin, authorOf({ ...owner, source }, origin))) ?? wayTo(home, dir);
}

export function isHome({ home }: Origin, path: string | undefined): boolean {
  return path !== undefined && realPath(path) === realPath(home);
}

/** The paths that an owner's `source` may mean. */
export function candidatesFor({ contract, source }: Owner, { bases, dir }: Origin): string[] {
  const paths = (source.split("/")[0] === ".." ? [dir] : bases).map((base) => resolve(base, source));
  return paths.filter((path) => basename(path) === contract);
}

/** The home of the contract that wrote the folder. None, if it has moved, is gone, or is in another project. */
export function authorOf(owner: Owner, origin: Origin): string | undefined {
  return candidatesFor(owner, origin).find(
    (home) => (owner.dir === undefined || leadsHere(home, owner.dir, origin)) && isContract(home),
  );
}

export function leadsHere(home: string, way: string, { dir }: Origin): boolean {
  return realPath(resolve(home, way)) === dir;
}

function isContract(home: string): boolean {
  const isFile =
    hasFolder(dirname(home)) && listFolder(dirname(home)).files.some((file) => stemOf(file) === basename(home));
  return isFile || settingsPathOf(home) !== undefined || (hasFolder(home) && findSchemaFiles(home, []).length > 0);
}

/** The outputs that the contract at `home` asks for now, unless a fault hides them. */
export function outputsAt(home: string): Output[] | undefined {
  const path = settingsPathOf(home);
  if (path === undefined) return defaultSettings().outputs;
  const faults: Fault[] = [];
  const settings = collecting(faults, () => readSettings(readSource(path), home, faults));
  return faults.length === 0 ? settings!.outputs : undefined;
}

function settingsPathOf(home: string): string | undefined {
  return hasFolder(home) ? listFolder(home).files.find(isSettingsPath) : undefined;
}
