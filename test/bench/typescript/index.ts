import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { packagePath } from "../../../generator/load/package.js";
import { typescript } from "../../../generator/targets/typescript/index.js";
import { writeFiles } from "../../../generator/verify/build/harness.js";
import { type DataSet, dataSets, labelOf, type Message, peerSchema } from "../datasets.js";
import { type BenchOptions, type Row } from "../rows.js";

const HERE = packagePath("test/bench/typescript");
const RIVALS = ["json-schema-to-typescript", "TypeBox", "ata-validator"];
const BEST_RIVAL = `the best of ${RIVALS.join(", ")}`;
const GUARD = "TypeScript isT";

export async function run(options: BenchOptions): Promise<Row[]> {
  const { corpus, quick } = options;
  execFileSync("npm", ["install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: HERE });
  const dir = mkdtempSync(join(tmpdir(), "tercet-bench-"));
  try {
    const rows: Row[] = [];
    for (const set of dataSets(options)) {
      console.error(`  ${set.name}`);
      rows.push(...rowsOf(set, await measure(set, dir, quick ? 15 : 50)));
      if (set.name === "sync, 2 MB" && process.platform === "linux") rows.push(memoryRow(dir, set.valid[0]!));
      if (set.name === "MCP examples") rows.push(...(await bundleRows(dir, corpus!)));
    }
    return rows.toSorted((a, b) => a.work.localeCompare(b.work) || a.peer.localeCompare(b.peer));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function bundle(dir: string, contents: string, minify: boolean): string {
  const stdin = { contents, resolveDir: dir };
  const nodePaths = [join(HERE, "node_modules")];
  return buildSync({ stdin, nodePaths, minify, bundle: true, write: false, format: "esm" }).outputFiles[0]!.text;
}

/** Nanoseconds per message, by contestant. */
export async function measure(set: DataSet, dir: string, rounds: number): Promise<Record<string, number>> {
  writeFiles(dir, await typescript({ ...set, output: { target: "typescript" } }));
  writeFileSync(join(dir, "tercet.mjs"), bundle(dir, 'export * from "./index.ts"', false));
  const types = new Set([...set.valid, ...set.invalid].map(({ type }) => type));
  const plain = (messages: Message[]): object[] => messages.map(({ type, text }) => ({ type: type.name, text }));
  const schemas = Object.fromEntries([...types].map((type) => [type.name, peerSchema(set, type)]));
  const job = { schemas, valid: plain(set.valid), invalid: plain(set.invalid), rounds };
  writeFileSync(
    join(dir, "job.json"),
    JSON.stringify(job, (_, value) => (typeof value === "bigint" ? Number(value) : value)),
  );
  const output = execFileSync(process.execPath, [join(HERE, "measure.mjs"), dir], { stdio: ["ignore", "pipe", 2] });
  return JSON.parse(output.toString());
}

function rowsOf(set: DataSet, times: Record<string, number>): Row[] {
  const input = labelOf(set);
  const row = (work: string, ours: string, peer: string, theirs: number | undefined): Row[] =>
    Number.isFinite(theirs) ? [{ work, input, peer, ours: times[ours]!, theirs: theirs!, unit: "ns" }] : [];
  const bestRival = Math.min(...RIVALS.map((name) => times[name] ?? Infinity));
  return [
    ...row(GUARD, "isT", "Ajv", times.Ajv),
    ...row(GUARD, "isT", BEST_RIVAL, bestRival),
    ...row("TypeScript parseT", "parseT", "bare JSON.parse", times["JSON.parse"]),
    ...["JSON.parse, then Ajv", "JSON.parse, then zod"].flatMap((peer) =>
      row("TypeScript parseT", "parseT", peer, times[peer]),
    ),
    ...row("TypeScript parseT, invalid", "parseT, invalid", "parseT on valid input", times.parseT),
    ...row("TypeScript encodeT", "encodeT", "bare JSON.stringify", times["JSON.stringify"]),
    ...row("TypeScript encodeT", "encodeT", "unchecked fast-json-stringify", times["fast-json-stringify"]),
  ];
}

/** `dir` holds the code generated for sync, and `batch` is an event batch. `maxRSS` would count the parent's peak. */
function memoryRow(dir: string, batch: Message): Row {
  const message = JSON.parse(batch.text);
  const { events } = message.payload;
  const length = Math.floor((events.length * 0.99 * 2 ** 24) / Buffer.byteLength(batch.text));
  message.payload.events = Array.from({ length }, (_, index) => events[index % events.length]);
  writeFileSync(join(dir, "large.json"), JSON.stringify(message));
  const peak = (succeeds: string): number => {
    const script = `import { readFileSync } from "node:fs";
      import { parseMessage } from "./tercet.mjs";
      const bytes = readFileSync("large.json");
      if (!${succeeds}) process.exit(1);
      console.log(/VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1] / 1000);`;
    return Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { cwd: dir }));
  };
  const figures = { ours: peak("parseMessage(bytes).ok"), theirs: peak("JSON.parse(bytes)") };
  return { work: "TypeScript peak memory", input: "sync, 16 MiB", peer: "bare JSON.parse", unit: "MB", ...figures };
}

/** `dir` holds the code generated for MCP. */
async function bundleRows(dir: string, corpus: string): Promise<Row[]> {
  const { ajvStandalone } = await import("./peers.mjs");
  const schema = JSON.parse(readFileSync(join(corpus, "mcp/2026-07-28.schema.json"), "utf8"));
  const size = (contents: string): number => Buffer.byteLength(bundle(dir, contents, true)) / 1000;
  const common = { work: "TypeScript bundle, minified", unit: "kB" } as const;
  const ajv = { ...common, peer: "Ajv standalone", theirs: size(ajvStandalone(schema)) };
  const budget = { ...common, peer: "a budget", theirs: 10 };
  const exporting = (names: string[]): number => size(`export { ${names} } from "./index.ts"`);
  return [
    {
      ...ajv,
      input: "all of MCP, parseT and isT",
      ours: exporting(Object.keys(schema.$defs).flatMap(readers)),
    },
    { ...ajv, input: "all of MCP, every export", ours: size('export * from "./index.ts"') },
    { ...budget, input: "TextContent, parseT", ours: exporting(["parseTextContent"]) },
    {
      ...budget,
      input: "TextContent, parseT, isT and encodeT",
      ours: exporting([...readers("TextContent"), "encodeTextContent"]),
    },
  ];
}

function readers(type: string): string[] {
  return [`parse${type}`, `is${type}`];
}
