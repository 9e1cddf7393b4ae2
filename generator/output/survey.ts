import { closeSync, existsSync, lstatSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { HEADER_PATTERN } from "../targets/header.js";
import { SUM_FILE } from "./sum.js";

/** What stands at a path in an output folder. `other` is a link or a folder there, or a link or a file on the way. */
export type Occupant = { kind: "none" } | { kind: "file"; text: string } | { kind: "other"; path: string };

/** Links are never followed. Line ends are read as LF, because a CRLF checkout is not drift. */
export function occupantOf(dir: string, path: string): Occupant {
  const steps = path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    const reached = steps.slice(0, depth).join("/");
    const stats = lstatSync(join(dir, reached), { throwIfNoEntry: false });
    if (stats === undefined) return { kind: "none" };
    if (!(depth < steps.length ? stats.isDirectory() : stats.isFile())) return { kind: "other", path: reached };
  }
  return { kind: "file", text: readFileSync(join(dir, path), "utf8").replaceAll("\r\n", "\n") };
}

const HEAD_BYTES = 1024;
const HEAD_LINES = 5;

/** The header that a file starts with, if any. */
export function headerOf(file: string): string | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    const text = head.toString("utf8", 0, readSync(descriptor, head));
    return HEADER_PATTERN.exec(text.split("\n", HEAD_LINES).join("\n"))?.[0];
  } finally {
    closeSync(descriptor);
  }
}

const BUILD_FOLDERS = new Set(["node_modules", "target", "dist", "vendor"]);

/** The plain files below an output folder, apart from those of hidden folders, builds, and other outputs. */
export function filesBelow(dir: string, otherOutputs: ReadonlySet<string>, prefix = ""): string[] {
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return [prefix + entry.name];
    if (!entry.isDirectory() || entry.name.startsWith(".") || BUILD_FOLDERS.has(entry.name)) return [];
    const inner = join(dir, entry.name);
    if (otherOutputs.has(inner) || existsSync(join(inner, SUM_FILE))) return [];
    return filesBelow(inner, otherOutputs, `${prefix}${entry.name}/`);
  });
}

/** The names of the real folders in `dir`. */
export function foldersIn(dir: string): string[] {
  if (!existsSync(dir)) return [];
  const entries = readdirSync(dir, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
}
