import { basename } from "node:path";
import { DEFAULT_PATH } from "../contracts.js";
import type { Diff } from "../output/diff.js";
import { RECORD_FILES, type Drift } from "../output/drift.js";
import type { Generation } from "../output/generate.js";
import { SUM_FILE } from "../output/sum.js";
import type { Report } from "./command.js";
import { faultJson, faultLines } from "./faults.js";
import { annotation } from "./github.js";
import { clipped, counted, printable, shownPath, style } from "./terminal.js";

const MAX_DIFF_LINES = 200;
const MAX_LINE_LENGTH = 300;
const KEPT = 'It is edited or copied code that is not generated now. Delete it, or only its "Code generated" line.';

/** What `generate` did: a line for each output, and one for each file that it removed, replaced or kept. */
export function writtenReport(generation: Generation): Report {
  const written = generation.drift.filter((drift) => "wanted" in drift);
  const removed = generation.drift.filter(({ kind }) => kind === "orphaned").map(({ path }) => shownPath(path));
  const lines = generation.outputs.map(({ dir }) => {
    const count = written.filter((drift) => drift.dir === dir).length;
    const state = count === 0 ? style.dim("up to date") : style.green(`wrote ${counted(count, "file")}`);
    return `${printable(shownPath(dir))}: ${state}`;
  });
  const replaced = generation.replaced.map(({ path, copy }) => ({ path: shownPath(path), copy }));
  const kept = generation.kept.map(shownPath);
  return {
    status: 0,
    json: {
      ok: true,
      outputs: outputsJson(generation),
      written: written.map(({ path }) => shownPath(path)),
      removed,
      replaced,
      kept,
      skipped: generation.skipped.map(faultJson),
    },
    lines: [
      ...generation.skipped.flatMap((fault) => faultLines(fault, style, "warning")),
      ...lines,
      ...removed.map((path) => fileLine(path, "removed")),
      ...replaced.map(({ path, copy }) => fileLine(path, "replaced", `It had been edited; that text is in ${copy}`)),
      ...kept.map((path) => fileLine(path, "kept", KEPT)),
    ],
  };
}

function fileLine(path: string, action: string, reason?: string): string {
  return `${printable(path)}: ${style.yellow(action)}${reason === undefined ? "" : `. ${printable(reason)}`}`;
}

/** What `generate --check` found. `given` holds the arguments to repeat in the command that mends it. */
export async function checkReport(
  generation: Generation,
  given: { path: string; out?: string },
  format: "text" | "github",
): Promise<Report> {
  const outputs = outputsJson(generation);
  // `generate` won't delete these, so they can't be drift: it would no longer be the fix.
  const kept = generation.kept.map(shownPath);
  const keptLines = kept.map((path) =>
    format === "github"
      ? annotation({ level: "warning", title: "Generated code: kept", file: path, message: KEPT })
      : fileLine(path, "kept", KEPT),
  );
  if (generation.drift.length === 0) {
    const files = outputs.reduce((sum, output) => sum + output.files, 0);
    const line = `Up to date: ${counted(files, "file")} in ${counted(outputs.length, "output")}.`;
    return { status: 0, json: { ok: true, outputs, drift: [], kept }, lines: [...keptLines, line] };
  }

  const { diffOf } = await import("../output/diff.js");
  const findings = generation.drift.map((drift): Finding => ({
    kind: drift.kind,
    path: shownPath(drift.path),
    diff: drift.kind === "changed" ? diffOf(drift.found, drift.wanted) : undefined,
    edited: drift.kind === "changed" ? drift.edited : undefined,
  }));
  const fix = fixCommand(given);
  const drift = findings.map(({ diff, ...finding }) => ({ ...finding, diff: diff?.lines.join("\n") }));
  const lines = findings.flatMap((finding) =>
    format === "github" ? [findingAnnotation(finding, fix)] : findingLines(finding),
  );
  const summary = `${counted(findings.length, "generated file is", "generated files are")} out of date. To fix this, run:`;
  return {
    status: 1,
    json: { ok: false, outputs, drift, kept, fix },
    lines: [...keptLines, ...lines, "", summary, `  ${printable(fix)}`],
  };
}

interface Finding {
  kind: Drift["kind"];
  path: string;
  diff?: Diff;
  edited?: boolean;
}

const EXPLANATIONS: Record<Drift["kind"], string> = {
  changed: "This file differs from what the contract generates.",
  missing: "The contract generates this file, but it is missing.",
  orphaned: "No contract generates this file any more.",
  blocked: "Tercet didn't write this for this output, and it stands where generated code belongs. Move it first.",
};

const EDITED = "It was edited by hand, and generating replaces the edits.";

function findingLines({ kind, path, diff, edited }: Finding): string[] {
  const title = `${style.red(`${kind}:`)} ${style.bold(printable(path))}`;
  if (kind === "blocked") return [title, `  ${EXPLANATIONS.blocked}`];
  if (diff === undefined || basename(path) === SUM_FILE) return [title];
  const colours: Record<string, (text: string) => string> = { "-": style.red, "+": style.green, "@": style.cyan };
  const hunks = excerpt(diff).map((line) => (colours[line.charAt(0)] ?? String)(line));
  return [
    title,
    ...(edited ? [`  ${EDITED}`] : []),
    printable(`--- ${path} (on disk)`),
    printable(`+++ ${path} (generated)`),
    ...hunks,
  ];
}

function findingAnnotation({ kind, path, diff, edited }: Finding, fix: string): string {
  const explanation = edited ? `${EXPLANATIONS[kind]} ${EDITED}` : EXPLANATIONS[kind];
  const message = [`${explanation} Run: ${fix}`, ...(diff === undefined ? [] : excerpt(diff))].join("\n");
  return annotation({ level: "error", title: `Generated code: ${kind}`, file: path, line: diff?.line, message });
}

function excerpt({ lines }: Diff): string[] {
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => printable(clipped(line, MAX_LINE_LENGTH)));
  return lines.length > shown.length ? [...shown, `… and ${counted(lines.length - shown.length, "more line")}`] : shown;
}

function outputsJson({ outputs }: Generation): { contract: string; target: string; dir: string; files: number }[] {
  return outputs.map(({ contract, target, dir, files }) => ({
    contract,
    target,
    dir: shownPath(dir),
    files: files.length + RECORD_FILES.length,
  }));
}

function fixCommand({ path, out }: { path: string; out?: string }): string {
  const quoted = (word: string): string => (/^[\w./@:+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const words = [...(path === DEFAULT_PATH ? [] : [path]), ...(out === undefined ? [] : ["--out", out])];
  if (words.length === 0 && process.env.npm_lifecycle_event === "codegen:check") return "npm run codegen";
  return ["tercet generate", ...words.map(quoted)].join(" ");
}
