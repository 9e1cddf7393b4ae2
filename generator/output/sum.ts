import { hash } from "node:crypto";
import type { GeneratedFile } from "../targets/target.js";

/** Each output folder's list of the files that Tercet wrote there, in the format of `sha256sum`. */
export const SUM_FILE = "tercet.sum";

export function sha256(text: string): string {
  return hash("sha256", text);
}

export function sumFile(files: GeneratedFile[]): GeneratedFile {
  const lines = files
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, text }) => `${sha256(text)}  ${path}\n`);
  return { path: SUM_FILE, text: lines.join("") };
}

/** Path to hash. Anyone may have edited the list, so a line that is malformed or leads out of the folder is skipped. */
export function parseSum(text: string): Map<string, string> {
  const lines = [...text.matchAll(/^([0-9a-f]{64}) [ *](.+)$/gm)];
  return new Map(lines.filter((line) => isInnerPath(line[2]!)).map((line) => [line[2]!, line[1]!]));
}

/** Whether `path` stays inside its folder on every system, and fits a line of the list. */
export function isInnerPath(path: string): boolean {
  return !/[\\:\p{Cc}]/u.test(path) && path.split("/").every((step) => !["", ".", "..", ".git"].includes(step));
}
