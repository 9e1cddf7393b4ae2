import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** `path` without links, though its last steps may not exist yet. Two spellings of one folder come out equal. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
}

export function hasFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A folder is within itself. */
export function isWithin(path: string, outer: string): boolean {
  const way = relative(outer, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** `path`, and then each folder above it. */
export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

/** The top folder of the git repository that an absolute path lies in. */
export function repositoryOf(path: string): string | undefined {
  return ancestorsOf(path).find((folder) => existsSync(join(folder, ".git")));
}

/** A relative path that reads the same on every system. */
export function wayTo(path: string, from: string): string {
  return relative(from, path).replaceAll(sep, "/") || ".";
}
