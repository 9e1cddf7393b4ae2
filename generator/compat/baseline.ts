import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { FaultError, UsageError } from "../load/fault.js";
import { findSchemaFiles, isFolder, isSettingsPath } from "../load/folders.js";
import { editionsAt, type Edition } from "./edition.js";
import { copyOut, findCommit } from "./git.js";

/** The contracts that `path` is compared with. Their files exist only while `use` runs. */
export function withBaseline<Result>(path: string, against: string, use: (editions: Edition[]) => Result): Result {
  if (existsSync(against)) return use(editionsAt(against));

  const target = realpathSync(isSettingsPath(path) ? dirname(resolve(path)) : path);
  const commit = findCommit(isFolder(target) ? target : dirname(target), against);
  const scratch = mkdtempSync(join(tmpdir(), "tercet-"));
  // A contract at the top of the repository is named after that folder.
  const tree = join(scratch, basename(commit.top));
  const inside = relative(realpathSync(commit.top), target).replaceAll(sep, "/") || ".";

  function load(extent: string): Edition[] {
    copyOut(commit, extent, tree);
    const copy = join(tree, inside);
    return existsSync(copy) && (!isFolder(copy) || findSchemaFiles(copy, []).length > 0) ? editionsAt(copy) : [];
  }

  function loadWithReferences(): Edition[] {
    try {
      return load(inside);
    } catch (error) {
      if (!(error instanceof FaultError || error instanceof UsageError)) throw error;
    }
    // Most contracts stay inside their folder. This one may refer to any file of the commit.
    try {
      return load(".");
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      const shown = (file: string): string => `${against}:${relative(tree, file).replaceAll(sep, "/")}`;
      throw new FaultError(error.faults.map((fault) => ({ ...fault, file: shown(fault.file) })));
    }
  }

  try {
    return use(loadWithReferences());
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
