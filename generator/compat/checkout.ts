import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { remember } from "../load/maps.js";
import { isWithin, wayTo } from "../output/paths.js";
import { contentOf, copyOut, entriesOf, hasCommit, type Commit, type Entry } from "./git.js";

/** Something that the commit points to, and that can't be had as it was then. */
export interface Gap {
  /** In the working tree. */
  path: string;
  reason: string;
}

const PACKAGE = /^.*?node_modules\/((?:@[^/]+\/)?[^/]+)/;
const MANIFEST = /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun)\.lock)$/;

/**
 * Gives a function that copies what a commit has at some paths of the working tree to the same places below `tree`, with
 * all that links and submodules put there. No link of the copy leads back to the working tree, apart from those to
 * installed packages that the commit pins at the same version.
 */
export function createCheckout(root: Commit, tree: string): (paths: string[]) => Gap[] {
  const listings = new Map<string, Entry[]>();
  const done = new Set<Entry | string>();
  const copyOf = (path: string): string => join(tree, relative(root.top, path));
  const listingOf = (commit: Commit): Entry[] => remember(listings, commit.top, () => entriesOf(commit));

  function link(path: string, target: string): void {
    mkdirSync(dirname(copyOf(path)), { recursive: true });
    symlinkSync(target, copyOf(path), "junction");
  }

  function follow(path: string, target: string): Gap[] {
    if (done.has(path)) return [];
    done.add(path);
    if (!isWithin(target, root.top)) return [{ path, reason: "is a link that leaves the repository" }];
    link(path, copyOf(target));
    const gaps = copy([target]);
    const isMissing = gaps.length === 0 && !existsSync(copyOf(path));
    return isMissing ? [{ path, reason: "is a link to something that isn't committed" }] : gaps;
  }

  function copyFrom(commit: Commit, wanted: string[]): Gap[] {
    const names = wanted.map((path) => (isWithin(commit.top, path) ? "" : `${wayTo(path, commit.top)}/`));
    const entries = listingOf(commit).filter(({ path }) =>
      names.some((name) => `${path}/`.startsWith(name) || name.startsWith(`${path}/`)),
    );
    const files = entries.filter((entry) => entry.kind === "file" && !done.has(entry));
    for (const file of files) done.add(file);
    if (files.length > 0) copyOut(commit, files, copyOf(commit.top), `${tree}.index`);
    return entries.flatMap((entry) => {
      const path = join(commit.top, entry.path);
      if (entry.kind === "file") return [];
      if (entry.kind === "link") return follow(path, resolve(dirname(path), contentOf(commit, entry)));
      const submodule = { top: path, id: entry.id };
      if (hasCommit(submodule)) return copyFrom(submodule, wanted);
      return { path, reason: `is a submodule without its commit ${entry.id}. Check it out, and fetch that commit` };
    });
  }

  /** A package that isn't committed is as it was if the manifests and lock files above it say the same about it. */
  function borrow(wanted: string): Gap[] {
    const [folder, name] = PACKAGE.exec(wayTo(wanted, root.top)) ?? [];
    if (folder === undefined || listingOf(root).some(({ path }) => path.startsWith(`${folder}/`))) return [];
    const path = join(root.top, folder);
    if (existsSync(copyOf(path)) || !existsSync(path)) return [];
    const installed = realpathSync(path);
    // A package of a workspace is a link to its source.
    if (!installed.split(sep).includes("node_modules")) return follow(path, installed);
    const changed = listingOf(root).find((entry) => {
      const file = join(root.top, entry.path);
      if (!MANIFEST.test(entry.path) || !isWithin(path, dirname(file))) return false;
      return (
        linesAbout(name!, contentOf(root, entry)) !==
        linesAbout(name!, existsSync(file) ? readFileSync(file, "utf8") : "")
      );
    });
    if (changed) return [{ path, reason: `isn't committed, and ${changed.path} had another version of it` }];
    link(path, installed);
    return [];
  }

  function copy(paths: string[]): Gap[] {
    return paths.length === 0 ? [] : [...copyFrom(root, paths), ...paths.flatMap(borrow)];
  }

  return copy;
}

/** A lock file has a package's version on the line that names it, or on the next if that line opens an entry. */
function linesAbout(name: string, text: string): string {
  const lines = text.split("\n").map((line) => line.trim().replace(/,$/, ""));
  return String(
    lines.flatMap((line, index) => (line.includes(name) ? [line, /[{:]$/.test(line) && lines[index + 1]] : [])),
  );
}
