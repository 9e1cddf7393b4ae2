import { extname, join } from "node:path";
import { header } from "../targets/header.js";
import type { GeneratedFile } from "../targets/target.js";
import { parseSum, sha256, SUM_FILE, sumFile } from "./sum.js";
import { filesBelow, headerOf, occupantOf } from "./survey.js";

/** One way in which the disk differs from what would be generated. `path` is absolute, and lies in `dir`. */
export type Drift = { dir: string; path: string } & (
  | { kind: "missing"; wanted: string }
  | { kind: "changed"; wanted: string; found: string }
  | { kind: "orphaned" }
  /** Something that Tercet didn't write stands where a generated file belongs. */
  | { kind: "blocked" }
);

/** Ends the name of a file that is being written. Only a killed run leaves one behind. */
export const STAGING_SUFFIX = ".tercet-staging";

/** How an output folder differs from `files` and their list. */
export function driftOf(dir: string, files: GeneratedFile[], otherOutputs: ReadonlySet<string>): Drift[] {
  const listed = listedIn(dir);
  const wanted = [...files, sumFile(files)];
  const drift = wanted.flatMap(({ path: inner, text }): Drift[] => {
    const path = join(dir, inner);
    const found = occupantOf(dir, inner);
    if (found.kind === "none") return [{ kind: "missing", dir, path, wanted: text }];
    if (found.kind === "other") return [{ kind: "blocked", dir, path: join(dir, found.path) }];
    if (found.text === text.replaceAll("\r\n", "\n")) return [];
    const ours = inner === SUM_FILE || listed.has(inner) || headerOf(path) !== undefined;
    return [ours ? { kind: "changed", dir, path, wanted: text, found: found.text } : { kind: "blocked", dir, path }];
  });
  const orphans = oursIn(dir, listed, new Set(wanted.map((file) => file.path)), otherOutputs);
  return [...drift, ...orphans.map((path): Drift => ({ kind: "orphaned", dir, path }))];
}

/** What is left of an output that `contractName` no longer has. Nothing, if the folder holds another's output. */
export function driftOfAbandoned(dir: string, contractName: string, otherOutputs: ReadonlySet<string>): Drift[] {
  if (occupantOf(dir, SUM_FILE).kind !== "file") return [];
  const orphans = oursIn(dir, listedIn(dir), new Set([SUM_FILE]), otherOutputs);
  if (orphans.some((path) => ![undefined, header(contractName)].includes(headerOf(path)))) return [];
  return [...orphans, join(dir, SUM_FILE)].map((path) => ({ kind: "orphaned", dir, path }));
}

function listedIn(dir: string): Map<string, string> {
  const sum = occupantOf(dir, SUM_FILE);
  return parseSum(sum.kind === "file" ? sum.text : "");
}

/**
 * The files that Tercet wrote in `dir`, apart from `wanted`. A listed file with neither its hash nor a header has been
 * taken over by the user. A header on another kind of file was copied there by a compiler or an editor's backup.
 */
function oursIn(
  dir: string,
  listed: Map<string, string>,
  wanted: Set<string>,
  otherOutputs: ReadonlySet<string>,
): string[] {
  const extensions = new Set([...wanted, ...listed.keys()].map((path) => extname(path)));
  const isOurs = (path: string): boolean => {
    if (!listed.has(path)) {
      if (path.endsWith(STAGING_SUFFIX)) return true;
      return extensions.has(extname(path)) && !path.endsWith(".d.ts") && headerOf(join(dir, path)) !== undefined;
    }
    const found = occupantOf(dir, path);
    return (
      found.kind === "file" && (sha256(found.text) === listed.get(path) || headerOf(join(dir, path)) !== undefined)
    );
  };
  const candidates = new Set([...listed.keys(), ...filesBelow(dir, otherOutputs)]);
  return [...candidates]
    .filter((path) => !wanted.has(path) && isOurs(path))
    .sort()
    .map((path) => join(dir, path));
}
