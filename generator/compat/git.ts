import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UsageError } from "../load/fault.js";
import { isFolder } from "../load/folders.js";
import { isWithin } from "../output/paths.js";

/** A commit of a repository that is checked out. */
export interface Commit {
  /** The working tree's top folder, with links resolved. */
  top: string;
  id: string;
}

/** A file, a symbolic link or a submodule of a commit. */
export interface Entry {
  kind: "file" | "link" | "submodule";
  /** Of the content, or of the submodule's commit. */
  id: string;
  /** From the top, with forward slashes. */
  path: string;
}

function git(folder: string, args: string[], options: { input?: string; index?: string } = {}) {
  // A hook runs with GIT_DIR set, which by itself would make any folder the top of the working tree.
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const env = { ...process.env, GIT_DIR: GIT_WORK_TREE && GIT_DIR, GIT_INDEX_FILE: options.index };
  const run = spawnSync("git", ["-C", folder, ...args], { input: options.input, env, maxBuffer: Infinity });
  if (run.error !== undefined) throw new UsageError(`Can't run git: ${run.error.message}.`);
  return { ok: run.status === 0, text: String(run.stdout).replace(/\n$/, ""), error: String(run.stderr).trim() };
}

function read({ top, id }: Commit, args: string[], options?: Parameters<typeof git>[2]): string {
  const { ok, text, error } = git(top, args, options);
  if (!ok) throw new UsageError(`git can't read commit ${id}: ${error}`);
  return text;
}

/**
 * Looks `ref` up in the repository that `path` is written in. That is the one with the link, and not the one that the link
 * leads to; and the one with the submodule, unless the working folder is inside that. It also gives the path from there.
 */
export function findCommit(path: string, ref: string): { commit: Commit; path: string } {
  const topOf = (start: string) => git(isFolder(start) ? start : dirname(start), ["rev-parse", "--show-toplevel"]);
  let plain = resolve(path);
  while (realpathSync(plain) !== plain) plain = dirname(plain);
  const written = topOf(plain).ok ? resolve(path) : realpathSync(path);
  const found = topOf(written === resolve(path) ? plain : written);
  if (!found.ok) throw new UsageError(`"${ref}" is no path, and git can't look it up as a ref: ${found.error}`);
  let top = resolve(found.text);
  while (!isWithin(process.cwd(), top)) {
    const outer = git(top, ["rev-parse", "--show-superproject-working-tree"]).text;
    if (outer === "") break;
    top = resolve(outer);
  }

  // A ref such as ":/text" would take a suffix as part of itself, so it is resolved before it is narrowed to a commit.
  const lookUp = (name: string) => git(top, ["rev-parse", "--quiet", "--verify", "--end-of-options", name]);
  const object = lookUp(ref);
  const commit = object.ok && /^[0-9a-f]+$/.test(object.text) ? lookUp(`${object.text}^{commit}`) : undefined;
  if (!commit?.ok) {
    throw new UsageError(
      `"${ref}" is neither a path nor a commit of this repository. In a shallow clone, fetch it first.`,
    );
  }
  return { commit: { top, id: commit.text }, path: written };
}

/** Whether the folder is a repository of its own that has the commit. */
export function hasCommit({ top, id }: Commit): boolean {
  const { ok, text } = git(top, ["rev-parse", "--show-prefix"]);
  return ok && text === "" && git(top, ["cat-file", "-e", `${id}^{commit}`]).ok;
}

export function isIgnored({ top }: Commit, path: string): boolean {
  return git(top, ["check-ignore", "--quiet", "--", path]).ok;
}

export function entriesOf(commit: Commit): Entry[] {
  const lines = read(commit, ["ls-tree", "-r", "-z", commit.id]).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  return Array.from(lines, ([, mode, id, path]) => ({
    kind: mode === "120000" ? "link" : mode === "160000" ? "submodule" : "file",
    id: id!,
    path: path!,
  }));
}

export function contentOf(commit: Commit, { id }: Entry): string {
  return read(commit, ["cat-file", "blob", id]);
}

/** Copies files to the same places below `into`. It goes through an `index` file of its own, so the repository is only read. */
export function copyOut(commit: Commit, files: Entry[], into: string, index: string): void {
  read(commit, ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", commit.id], { index });
  const input = files.map(({ path }) => `${path}\0`).join("");
  read(commit, ["checkout-index", "--force", `--prefix=${into}/`, "-z", "--stdin"], { index, input });
}
