import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../generator/load/package.js";
import { python } from "../../../generator/targets/python/index.js";
import { namePackage } from "../../../generator/targets/python/names.js";
import { decideStorage } from "../../../generator/targets/python/storage.js";
import { writeFiles } from "../../../generator/verify/build/harness.js";
import { CACHE_FOLDER, PYTHON, runTool } from "../../../generator/verify/build/toolchain.js";
import { type DataSet, dataSets, labelOf } from "../datasets.js";
import type { BenchOptions, Row } from "../rows.js";

/** It stays, so that `measure.py` can be run again on a job there. */
const DIR = join(CACHE_FOLDER, "bench-python");
const SOURCE = packagePath("test/bench/python");
const INTERPRETER = join(DIR, "tools/bin/python");

const PEERS: [contestant: string, label: string][] = [
  ["loads", "bare json.loads"],
  ["fastjsonschema", "json.loads, then fastjsonschema"],
  ["jsonschema", "json.loads, then jsonschema"],
  ["pydantic", "pydantic's model_validate_json"],
];

/** On the real documents, whose own schemas the peers can take as they are. */
export async function run(options: BenchOptions): Promise<Row[]> {
  const sets = dataSets(options).filter((set) => existsSync(schemaPath(set, options)));
  if (sets.length === 0) return [];
  await runTool(SOURCE, PYTHON, ["-m", "venv", join(DIR, "tools")]);
  await runTool(SOURCE, INTERPRETER, ["-m", "pip", "install", "--quiet", "--requirement", "requirements.txt"]);

  const rows: Row[] = [];
  for (const set of sets) {
    console.error(`  ${set.name}`);
    const folder = await writeJob(set, options);
    const { times, notes } = JSON.parse(await runTool(SOURCE, INTERPRETER, ["measure.py", folder, "40"]));
    for (const note of notes) console.error(`    ${note}`);
    for (const [contestant, peer] of PEERS.filter(([name]) => name in times)) {
      const figures = { ours: times.parse, theirs: times[contestant] };
      rows.push({ work: "Python parse", input: labelOf(set), peer, ...figures, unit: "ns" });
    }
  }
  return rows.toSorted((a, b) => a.peer.localeCompare(b.peer));
}

function schemaPath({ name }: DataSet, { corpus = "" }: BenchOptions): string {
  return join(corpus, "documents", name, "schema.json");
}

async function writeJob(set: DataSet, options: BenchOptions): Promise<string> {
  const { name, model, valid } = set;
  const folder = join(DIR, name);
  rmSync(folder, { recursive: true, force: true });
  writeFiles(join(folder, "ours"), await python({ ...set, output: { target: "python" } }));
  const job = {
    stem: namePackage(model, decideStorage(model)).stems.get(model.root!),
    schema: JSON.parse(readFileSync(schemaPath(set, options), "utf8")),
    valid: valid.map(({ text }) => text),
  };
  writeFiles(folder, [{ path: "job.json", text: JSON.stringify(job) }]);
  return folder;
}
