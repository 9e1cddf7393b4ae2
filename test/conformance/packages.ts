import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../generator/load/package.js";

/** The folder of one release of an npm package. These are too large to be dependencies, so each is fetched when first needed. */
export function fetched(name: string, version: string): string {
  const prefix = packagePath("node_modules", ".cache", "conformance", `${name.replace("/", "-")}-${version}`);
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) {
    mkdirSync(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["install", `${name}@${version}`, ...flags]);
  }
  return folder;
}
