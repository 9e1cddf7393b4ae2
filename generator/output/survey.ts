import { closeSync, existsSync, lstatSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { HEADER_PATTERN } from "../targets/header.js";
import { parseSum, SUM_FILE, type Sum } from "./sum.js";

/** What stands at a path in an output folder. `other` is a link or a folder there, or a link or a file on the way. */
export type Occupant = { kind: "none" } | { kind: "file"; text: string } | { kind: "other"; path: string };

/** Links are never followed. */
export function occupantOf(dir: string, path: string): Occupant {
  const steps = path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    const reached = steps.slice(0, depth).join("/");
    const stats = lstatSync(join(dir, reached), { throwIfNoEntry: false });
    if (stats === undefined) return { kind: "none" };
    if (!(depth < steps.length ? stats.isDirectory() : stats.isFile())) return { kind: "other", path: reached };
  }
  return { kind: "file", text: readFileSync(join(dir, path), "utf8") };
}

/** The text of a plain file in an output folder, if there is one. */
export function textOf(dir: string, path: string): string | undefined {
  const found = occupantOf(dir, path);
  return found.kind === "file" ? found.text : undefined;
}

export function sumOf(dir: string): Sum {
  return parseSum(textOf(dir, SUM_FILE) ?? "");
}

/** The texts of the files that a folder's list names. */
export function listedTexts(dir: string): string[] {
  return [...sumOf(dir).paths].flatMap((path) => textOf(dir, path) ?? []);
}

const HEAD_BYTES = 1024;
const HEAD_LINES = 5;

/** The header that a text starts with, if any. */
export function headerIn(text: string): string | undefined {
  return HEADER_PATTERN.exec(text.slice(0, HEAD_BYTES).split("\n", HEAD_LINES).join("\n"))?.[0];
}

/** The same for a file, which may be the user's and of any size. */
export function headerOf(file: string): string | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    return headerIn(head.toString("utf8", 0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}

/** The names of the plain files in the folder `inner` of an output. None, if a link or a file is on the way. */
export function filesIn(dir: string, inner: string): string[] {
  let folder = dir;
  for (const step of inner === "." ? [] : inner.split("/")) {
    if (!foldersIn(folder).includes(step)) return [];
    folder = join(folder, step);
  }
  return namesIn(folder, "isFile");
}

/** The names of the real folders in `dir`. */
export function foldersIn(dir: string): string[] {
  return namesIn(dir, "isDirectory");
}

function namesIn(dir: string, test: "isFile" | "isDirectory"): string[] {
  if (!existsSync(dir)) return [];
  const entries = readdirSync(dir, { withFileTypes: true });
  return entries.filter((entry) => entry[test]()).map((entry) => entry.name);
}
