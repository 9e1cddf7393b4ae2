import { structuredPatch } from "diff";

/** Finding the shortest diff takes quadratic time, and nobody reads a longer one. */
const MAX_EDITS = 1000;
const CONTEXT = 3;

export interface Diff {
  /** The first line of the file on disk that differs. */
  line: number;
  /** The hunks of a unified diff, from the file on disk to the wanted one. */
  lines: string[];
}

export function diffOf(found: string, wanted: string): Diff {
  const [before, after] = [found.split("\n"), wanted.split("\n")];
  const differing = before.findIndex((line, index) => line !== after[index]);
  const first = differing === -1 ? before.length - 1 : differing;
  const patch = structuredPatch("", "", found, wanted, "", "", { context: CONTEXT, maxEditLength: MAX_EDITS });
  const lines = patch?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]) ?? [
    `@@ more than ${MAX_EDITS} lines differ, from line ${first + 1} on @@`,
    ...before.slice(first, first + 10).map((line) => `-${line}`),
    ...after.slice(first, first + 10).map((line) => `+${line}`),
  ];
  return { line: first + 1, lines };
}
