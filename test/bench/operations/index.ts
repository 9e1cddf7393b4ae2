import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { compile } from "../../../generator/compile.js";
import { loadContract } from "../../../generator/load/index.js";
import { packagePath } from "../../../generator/load/package.js";
import { generate } from "../../../generator/output/generate.js";
import { generateOutput } from "../../../generator/targets/index.js";
import { writeFiles } from "../../../generator/verify/build/harness.js";
import { CACHE_FOLDER, PYTHON, runTool } from "../../../generator/verify/build/toolchain.js";
import type { Driver } from "../../../generator/verify/driver.js";
import { goEnv } from "../../support/toolchains.js";
import type { BenchOptions, Row } from "../rows.js";
import { type Task, tasksAt } from "./tasks.js";

const SOURCES = packagePath("test/bench/operations/drivers");
const DEVICES = packagePath("test/bench/operations/devices");
const BUILT = join(CACHE_FOLDER, "bench-operations");

/**
 * A driver reads the tasks from its standard input, and takes a number of rounds as its argument. It prints a JSON list
 * of the tasks' results, and then for each round a list of their nanoseconds per call.
 */
const BUILDERS: Record<string, () => Promise<Driver>> = {
  async TypeScript() {
    const outfile = join(BUILT, "main.mjs");
    await build({ entryPoints: [join(SOURCES, "main.ts")], outfile, bundle: true, format: "esm", platform: "node" });
    return [process.execPath, outfile];
  },
  async Rust() {
    await runTool(SOURCES, "cargo", ["build", "--quiet", "--release"], { CARGO_TARGET_DIR: BUILT });
    return [join(BUILT, "release", "operations")];
  },
  async Go() {
    await runTool(SOURCES, "go", ["build", "-o", join(BUILT, "driver.exe"), "."], goEnv);
    return [join(BUILT, "driver.exe")];
  },
  async Python() {
    const sources = {
      assistant: packagePath("schemas/assistant"),
      publishing: packagePath("schemas/publishing"),
      devices: DEVICES,
    };
    for (const [name, source] of Object.entries(sources)) {
      const contract = loadContract(source);
      const { types } = contract.settings.outputs.find(({ target }) => target === "python") ?? {};
      const request = { contract, model: compile(contract), output: { target: "python", types } };
      writeFiles(join(BUILT, "python", name), await generateOutput(request));
    }
    copyFileSync(join(SOURCES, "main.py"), join(BUILT, "python/main.py"));
    return [PYTHON, join(BUILT, "python/main.py")];
  },
};

const WORK: { name: string; operation: Task["operation"]; parse?: Task["operation"] }[] = [
  { name: "parse with rules", operation: "parseJob" },
  { name: "parse with conversions", operation: "parseReadings" },
  { name: "encode with conversions", operation: "encodeReadings" },
  { name: "parse best-branch unions", operation: "parseInventory" },
  { name: "transition", operation: "transition", parse: "parseJob" },
  { name: "migrate", operation: "migrate", parse: "parseJob" },
  { name: "redact", operation: "redact", parse: "parsePage" },
];

/** Each task's best time, once all have given the right result. */
function measure([program, ...args]: Driver, tasks: Task[], rounds: number): Map<Task, number> {
  const ask = (count: number): string[] =>
    execFileSync(program!, [...args, String(count)], { input: JSON.stringify(tasks), encoding: "utf8" })
      .trim()
      .split("\n");
  const results: string[] = JSON.parse(ask(0)[0]!);
  tasks.forEach(({ expected }, index) => deepStrictEqual(JSON.parse(results[index]!), expected));
  const times = ask(rounds)
    .slice(1)
    .map((line): number[] => JSON.parse(line));
  return new Map(tasks.map((task, index) => [task, Math.min(...times.map((round) => round[index]!))]));
}

export async function run({ quick }: BenchOptions): Promise<Row[]> {
  await generate({ path: DEVICES, out: join(SOURCES, "generated") });
  const [usual, large] = [tasksAt(1), tasksAt(10)];
  const rows: Row[] = [];
  for (const [language, builder] of Object.entries(BUILDERS)) {
    const times = measure(await builder(), [...usual, ...large], quick ? 100 : 300);
    const timeOf = (tasks: Task[], wanted: Task["operation"]): number =>
      times.get(tasks.find(({ operation }) => operation === wanted)!)!;
    for (const { name, operation, parse } of WORK) {
      const common = { work: `${language} ${name}`, unit: "ns" } as const;
      const ours = timeOf(usual, operation);
      rows.push({
        ...common,
        input: "10x the usual size",
        peer: "12 times the usual size",
        ours: timeOf(large, operation),
        theirs: 12 * ours,
      });
      if (parse === undefined) continue;
      const peer = "parsing the same document";
      rows.push({ ...common, input: "the usual size", peer, ours, theirs: timeOf(usual, parse) });
    }
  }
  return rows;
}
