import { extname, join, posix } from "node:path";
import { header } from "../targets/header.js";
import type { GeneratedFile } from "../targets/target.js";
import { OWNER_FILE } from "./owner.js";
import { isAsWritten, SUM_FILE, sumFile, withLf, type Sum } from "./sum.js";
import { filesIn, headerIn, headerOf, occupantOf, sumOf, textOf } from "./survey.js";

/** One way in which the disk differs from what would be generated. `path` is absolute, and lies in `dir`. */
export type Drift = { dir: string; path: string } & (
  | { kind: "missing"; wanted: string }
  /** `edited` is for a file that isn't as Tercet left it. */
  | { kind: "changed"; wanted: string; found: string; edited: boolean }
  | { kind: "orphaned" }
  /** Something that this output didn't write stands where a generated file belongs. */
  | { kind: "blocked" }
);

export interface Comparison {
  drift: Drift[];
  /** Files that began as generated code, aren't generated now, and may hold someone's work. Absolute. */
  kept: string[];
}

/** Ends the name of a file that is being written. Only a killed run leaves one behind. */
export const STAGING_SUFFIX = ".tercet-staging";

/** Tercet's own records, in which an edit is nobody's work. */
export const RECORD_FILES = [OWNER_FILE, SUM_FILE];

/** How an output folder differs from `files` and their list. `names` are those that its contract has or had. */
export function compareFolder(dir: string, files: GeneratedFile[], names: string[]): Comparison {
  const sum = sumOf(dir);
  const headers = new Set<string | undefined>(names.map(header));
  const wanted = [...files, sumFile(files)];
  const drift = wanted.flatMap((file) =>
    compareFile(dir, file, (found) => {
      if (RECORD_FILES.includes(file.path)) return "tercet";
      if (!sum.paths.has(file.path) && !headers.has(headerIn(found))) return "other";
      return isAsWritten(found, sum) ? "tercet" : "editor";
    }),
  );
  const left = leftovers(dir, sum, new Set(wanted.map(({ path }) => path)), headers);
  return { drift: [...drift, ...left.drift], kept: left.kept };
}

/** Who wrote a text that isn't the wanted one: Tercet, someone who edited Tercet's, or someone else altogether. */
type Writer = "tercet" | "editor" | "other";

export function compareFile(dir: string, file: GeneratedFile, writerOf: (found: string) => Writer): Drift[] {
  const place = { dir, path: join(dir, file.path) };
  const found = occupantOf(dir, file.path);
  if (found.kind === "none") return [{ kind: "missing", ...place, wanted: file.text }];
  if (found.kind === "other") return [{ kind: "blocked", dir, path: join(dir, found.path) }];
  if (withLf(found.text) === withLf(file.text)) return [];
  const writer = writerOf(found.text);
  if (writer === "other") return [{ kind: "blocked", ...place }];
  return [{ kind: "changed", ...place, wanted: file.text, found: withLf(found.text), edited: writer === "editor" }];
}

/** What is left of an output that the contract no longer has. */
export function compareAbandoned(dir: string, name: string): Comparison {
  return leftovers(dir, sumOf(dir), new Set(), new Set([header(name)]));
}

/** Only a file that is listed, and still has a listed hash, may be deleted. A header proves nothing: people copy files. */
function leftovers(dir: string, sum: Sum, wanted: Set<string>, headers: Set<string | undefined>): Comparison {
  const listed = new Set([...sum.paths, ...RECORD_FILES]);
  const orphans: string[] = [];
  const kept: string[] = [];
  for (const path of listed) {
    const text = wanted.has(path) ? undefined : textOf(dir, path);
    if (text === undefined) continue;
    if (RECORD_FILES.includes(path) || isAsWritten(text, sum)) orphans.push(path);
    else kept.push(path);
  }

  const known = new Set([...listed, ...wanted]);
  const extensions = new Set([...known].map((path) => extname(path)));
  for (const path of filesBeside(dir, known)) {
    // A header on another kind of file was copied there by a compiler or an editor's backup.
    const isSource = extensions.has(extname(path)) && !path.endsWith(".d.ts");
    if (path.endsWith(STAGING_SUFFIX) && known.has(path.replace(/\.\d+\.[^.]+$/, ""))) orphans.push(path);
    else if (isSource && headers.has(headerOf(join(dir, path)))) kept.push(path);
  }
  // The list goes last, so that an interrupted run still knows the rest.
  const inOrder = orphans.sort().sort((a, b) => RECORD_FILES.indexOf(a) - RECORD_FILES.indexOf(b));
  return {
    drift: inOrder.map((path) => ({ kind: "orphaned", dir, path: join(dir, path) })),
    kept: kept.sort().map((path) => join(dir, path)),
  };
}

/** The other files in the folders of `paths`. The folders below those are not this output's business. */
function filesBeside(dir: string, paths: Set<string>): string[] {
  const folders = new Set([...paths].map((path) => posix.dirname(path)));
  return [...folders]
    .flatMap((folder) => filesIn(dir, folder).map((name) => posix.join(folder, name)))
    .filter((path) => !paths.has(path));
}
