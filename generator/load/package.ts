import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("tercet/package.json"));

/** A file that ships with Tercet, from the source tree and from the built package alike. */
export function packagePath(...steps: string[]): string {
  return join(root, ...steps);
}
