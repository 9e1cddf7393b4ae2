import { statSync } from "node:fs";
import type { Refusal } from "../documents/refusal.js";
import { UsageError } from "../load/fault.js";
import { streamJson } from "./json.js";
import { printable, progress } from "./terminal.js";

/** The `[files..]` argument of the commands that read documents. */
export const DOCUMENT_FILES = {
  type: "string",
  array: true,
  describe: 'JSON, JSON Lines or YAML files; "-" or none for standard input',
} as const;

export const LINES_FLAG = {
  type: "boolean",
  describe: "Read JSON Lines, whatever the name and the first line suggest",
} as const;

/** The files to read. With none named, waiting on a terminal would look like a hang. */
export function filesOrInput(files: string[] = []): string[] {
  if (files.length === 0 && process.stdin.isTTY) throw new UsageError("Name a file, or pipe documents in.");
  if (files.filter((file) => file === "-").length > 1) throw new UsageError("Standard input can be read only once.");
  return files.length === 0 ? ["-"] : files;
}

/** One line for each issue: `label file:line: pointer: message [keyword]`. */
export function issueLines(label: string, refusals: Refusal[]): string[] {
  return refusals.flatMap(({ file, code, issues }) =>
    issues.map(({ line, path, keyword, message }) => {
      const cause = code === "validation_error" ? keyword : code;
      return `${label} ${printable(`${file}:${line}: ${path || "(root)"}: ${message} [${cause}]`)}`;
    }),
  );
}

/** The same under `--json`, as items of the list `key`. */
export function streamRefusals(key: string, refusals: Refusal[]): Promise<void> {
  const texts = refusals.map((refusal) => JSON.stringify(refusal));
  return streamJson(key, texts);
}

const PROGRESS_STEP = 4 * 1024 * 1024;

/** Shows how much of a file has been read. */
export function readingProgress(file: string): (bytes: number) => void {
  let next = PROGRESS_STEP;
  return (bytes) => {
    if (bytes < next) return;
    next = bytes + PROGRESS_STEP;
    const size = file === "-" ? 0 : (statSync(file, { throwIfNoEntry: false })?.size ?? 0);
    const share = size === 0 ? "" : ` (${Math.floor((100 * bytes) / size)}%)`;
    progress(`Read ${Math.round(bytes / 1e6)} MB${share} of ${file === "-" ? "standard input" : file}`);
  };
}
