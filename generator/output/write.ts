import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { UsageError } from "../load/fault.js";
import { STAGING_SUFFIX, type Drift } from "./drift.js";

/** A generated file that someone had edited, and where their text is now. Both are absolute. */
export interface Replacement {
  path: string;
  copy: string;
}

/**
 * Makes the disk match. Every file is written under a temporary name before any is moved into place, so a full disk or
 * a read-only folder changes nothing. Folders that this empties below `root`, or inside an output, are removed.
 */
export function mend(drift: Drift[], root: string): Replacement[] {
  const blocked = new Set(drift.filter(({ kind }) => kind === "blocked").map(({ path }) => `  ${path}`));
  if (blocked.size > 0) {
    const advice = `Nothing was written. Move ${blocked.size === 1 ? "it" : "them"}, or choose another output folder.`;
    throw new UsageError(
      ["Generated code would replace what Tercet didn't write for this output:", ...blocked, advice].join("\n"),
    );
  }

  const replaced = copyEdited(drift);
  const staged: { from: string; to: string }[] = [];
  try {
    for (const each of drift) {
      if (!("wanted" in each)) continue;
      const from = `${each.path}.${process.pid}${STAGING_SUFFIX}`;
      mkdirSync(dirname(from), { recursive: true });
      staged.push({ from, to: each.path });
      rmSync(from, { force: true });
      writeFileSync(from, each.wanted, { flag: "wx" });
    }
  } catch (error) {
    for (const { from } of staged) rmSync(from, { force: true });
    throw error;
  }

  // Orphans go first: where letter case is ignored, a renamed file's old name is also its new one.
  const stagedPaths = new Set(staged.map(({ from }) => from));
  const orphans = drift.filter(({ kind, path }) => kind === "orphaned" && !stagedPaths.has(path));
  for (const { path } of orphans) rmSync(path, { force: true });
  for (const { from, to } of staged) renameSync(from, to);
  const emptied = new Map(orphans.map(({ path, dir }) => [dirname(path), dir.startsWith(root + sep) ? root : dir]));
  for (const [dir, limit] of [...emptied].sort(([a], [b]) => a.length - b.length)) removeIfEmpty(dir, limit);
  return replaced;
}

/** The copies go outside the project, where no compiler reads them and no commit picks them up. */
function copyEdited(drift: Drift[]): Replacement[] {
  const edited = drift.filter((each) => each.kind === "changed" && each.edited);
  if (edited.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), "tercet-edited-"));
  return edited.map(({ path }, index) => {
    const copy = join(folder, `${index + 1}-${basename(path)}`);
    copyFileSync(path, copy);
    return { path, copy };
  });
}

function removeIfEmpty(dir: string, limit: string): void {
  if (dir === limit || readdirSync(dir).length > 0) return;
  rmdirSync(dir);
  removeIfEmpty(dirname(dir), limit);
}
