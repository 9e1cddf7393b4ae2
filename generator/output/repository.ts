import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The top folder of the git repository that an absolute path lies in. */
export function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}
