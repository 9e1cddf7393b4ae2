import { spawnSync } from "node:child_process";
import { UsageError } from "../load/fault.js";

/** A commit of the repository that holds a folder. */
export interface Commit {
  /** The working tree's top folder, with links resolved. */
  top: string;
  id: string;
}

function git(folder: string, args: string[], options: { input?: Buffer; index?: string } = {}) {
  // A hook runs with GIT_DIR set, which by itself would make any folder the top of the working tree.
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const env = { ...process.env, GIT_DIR: GIT_WORK_TREE && GIT_DIR, GIT_INDEX_FILE: options.index };
  const run = spawnSync("git", ["-C", folder, "--literal-pathspecs", ...args], {
    input: options.input,
    env,
    maxBuffer: Infinity,
  });
  if (run.error !== undefined) throw new UsageError(`Can't run git: ${run.error.message}.`);
  return {
    ok: run.status === 0,
    output: run.stdout,
    text: String(run.stdout).replace(/\n$/, ""),
    error: String(run.stderr).trim(),
  };
}

export function findCommit(folder: string, ref: string): Commit {
  const top = git(folder, ["rev-parse", "--show-toplevel"]);
  if (!top.ok) throw new UsageError(`"${ref}" is no path, and git can't look it up as a ref: ${top.error}`);
  // A ref such as ":/text" would take a suffix as part of itself, so it is resolved before it is narrowed to a commit.
  const resolve = (name: string) => git(top.text, ["rev-parse", "--quiet", "--verify", "--end-of-options", name]);
  const object = resolve(ref);
  const commit = object.ok && /^[0-9a-f]+$/.test(object.text) ? resolve(`${object.text}^{commit}`) : undefined;
  if (!commit?.ok) {
    throw new UsageError(
      `"${ref}" is neither a path nor a commit of this repository. In a shallow clone, fetch it first.`,
    );
  }
  return { top: top.text, id: commit.text };
}

/**
 * Copies what the commit has at `path`, which is relative to the top, to the same place below `into`. It goes through an
 * index file of its own, so the repository is only read.
 */
export function copyOut({ top, id }: Commit, path: string, into: string): void {
  const run = (args: string[], input?: Buffer): Buffer => {
    const { ok, output, error } = git(top, args, { input, index: `${into}.index` });
    if (!ok) throw new UsageError(`git can't read commit ${id}: ${error}`);
    return output;
  };
  run(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", id]);
  const files = run(["ls-files", "-z", "--", path]);
  run(["checkout-index", "--force", `--prefix=${into}/`, "-z", "--stdin"], files);
}
