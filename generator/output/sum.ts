import { hash } from "node:crypto";
import type { GeneratedFile } from "../targets/target.js";

/**
 * Each output folder's list of the files that Tercet wrote there, in the format of `sha256sum`. It holds nothing else,
 * since BusyBox fails a list that has a comment.
 */
export const SUM_FILE = "tercet.sum";

/** What a list says. After a merge conflict it has two hashes for some paths, and Tercet wrote both. */
export interface Sum {
  paths: Set<string>;
  hashes: Set<string>;
}

export function sha256(text: string): string {
  return hash("sha256", text);
}

export function sumFile(files: GeneratedFile[]): GeneratedFile {
  const lines = files
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, text }) => `${sha256(text)}  ${path}\n`);
  return { path: SUM_FILE, text: lines.join("") };
}

/** Anyone may have edited the list, so a line that is malformed or leads out of the folder is skipped. */
export function parseSum(text: string): Sum {
  const lines = [...text.matchAll(/^\ufeff?([0-9a-f]{64}) [ *](.+)$/gm)].filter((line) => isInnerPath(line[2]!));
  return { paths: new Set(lines.map((line) => line[2]!)), hashes: new Set(lines.map((line) => line[1]!)) };
}

/** Whether `text` is as Tercet wrote it, apart from what a checkout does to line ends. */
export function isAsWritten(text: string, { hashes }: Sum): boolean {
  return hashes.has(sha256(text)) || hashes.has(sha256(withLf(text)));
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** Whether `path` stays inside its folder on every system, and fits a line of the list. */
export function isInnerPath(path: string): boolean {
  return !/[\\:\p{Cc}]/u.test(path) && path.split("/").every((step) => !["", ".", "..", ".git"].includes(step));
}
