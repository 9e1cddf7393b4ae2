import { appendFileSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core";
import { compileWithoutForms } from "../../../generator/compile.js";
import { packagePath } from "../../../generator/load/package.js";
import type { NamedType } from "../../../generator/model/model.js";
import { go } from "../../../generator/targets/go/index.js";
import { namePackage } from "../../../generator/targets/go/names.js";
import { shapesAsSchema } from "../../../generator/targets/quicktype/schema.js";
import { writeFiles } from "../../../generator/verify/build/harness.js";
import { CACHE_FOLDER, runTool } from "../../../generator/verify/build/toolchain.js";
import { type DataSet, dataSets, labelOf, type Message, peerSchema } from "../datasets.js";
import type { BenchOptions, Row } from "../rows.js";

/** It stays, so that `./bench -profile FILE JOB.json` can be run there. */
const DIR = join(CACHE_FOLDER, "bench-go");
const ENV = { GOWORK: "off", GOFLAGS: "-trimpath -buildvcs=false" };

/** Nanoseconds per message, by contestant. One that got a verdict wrong is missing. */
type Times = Record<string, number>;

export async function run(options: BenchOptions): Promise<Row[]> {
  const sets = dataSets(options);
  const packages = await writeModule(sets);
  await runTool(DIR, "go", ["build", "-o", "bench", "."], ENV);
  if (!options.quick) await runTool(DIR, "go", ["build", "-o", "bench-v2", "."], { ...ENV, GOEXPERIMENT: "jsonv2" });

  const rows: Row[] = [];
  for (const [index, set] of sets.entries()) {
    console.error(`  ${set.name}`);
    const flags = ["-rounds", options.quick ? "8" : "25", `job${index}.json`];
    const { times, whole } = await measure("bench", flags);
    rows.push(...rowsOf(set, whole, times, options.quick ? {} : (await measure("bench-v2", flags)).times));
    if (set.name === "sync, 2 MB") rows.push(await memoryRow(set, `job${index}.json`));
    if (set.name === "MCP examples") rows.push(await buildRow(packages[index]!));
  }
  return rows.toSorted((a, b) => a.work.localeCompare(b.work) || a.peer.localeCompare(b.peer));
}

async function measure(program: string, args: string[]): Promise<{ times: Times; whole: number }> {
  const { times, whole, notes } = JSON.parse(await runTool(DIR, join(DIR, program), args));
  for (const note of notes ?? []) console.error(`    ${note}`);
  return { times, whole };
}

/** Gives the number of each data set's packages. Data sets of one contract share them. */
export async function writeModule(sets: DataSet[]): Promise<number[]> {
  rmSync(DIR, { recursive: true, force: true });
  cpSync(packagePath("test/bench/go/driver"), DIR, { recursive: true });
  const packages = sets.map(({ model }) => sets.findIndex((other) => other.model === model));
  for (const id of new Set(packages)) {
    const sharing = sets.filter((_, index) => packages[index] === id);
    const types = typesOf(sharing.flatMap(({ valid, invalid }) => [...valid, ...invalid]));
    writeFiles(join(DIR, `ours${id}`), go({ ...sets[id]!, output: { target: "go", package: "ours" } }));
    writeFiles(DIR, [
      { path: `theirs${id}/types.go`, text: await quicktypeStructs(sets[id]!, types) },
      { path: `contract${id}.go`, text: registration(id, sets[id]!, types) },
    ]);
  }
  writeFiles(
    DIR,
    sets.map((set, index) => ({ path: `job${index}.json`, text: jobOf(set, packages[index]!) })),
  );
  return packages;
}

function typesOf(messages: Message[]): NamedType[] {
  return [...new Set(messages.map(({ type }) => type))];
}

/** quicktype renames types, so the driver finds each as a field of the one struct `Tops`. */
async function quicktypeStructs({ contract }: DataSet, types: NamedType[]): Promise<string> {
  const properties = Object.fromEntries(types.map(({ name }) => [name, { $ref: `#/definitions/${name}` }]));
  const schema = {
    ...shapesAsSchema(compileWithoutForms(contract)),
    type: "object",
    properties,
    required: Object.keys(properties),
  };
  const input = new JSONSchemaInput(undefined);
  await input.addSource({ name: "Tops", schema: JSON.stringify(schema) });
  const inputData = new InputData();
  inputData.addInput(input);
  return (await quicktype({ inputData, lang: "go", rendererOptions: { package: "theirs" } })).lines.join("\n");
}

function registration(id: number, { model }: DataSet, types: NamedType[]): string {
  const { parse } = namePackage(model);
  return [
    "package main",
    `import (ours "bench/ours${id}"; theirs "bench/theirs${id}")`,
    `func init() { contracts[${id}] = contract{theirs.Tops{}, map[string]generated{`,
    ...types.map((type) => `"${type.name}": bind(ours.${parse.get(type)}),`),
    "}} }",
  ].join("\n");
}

function jobOf(set: DataSet, contract: number): string {
  const plain = (messages: Message[]): object[] => messages.map(({ type, text }) => ({ type: type.name, text }));
  const schemas = Object.fromEntries(typesOf(set.valid).map((type) => [type.name, peerSchema(set, type)]));
  const job = { contract, schemas, valid: plain(set.valid), invalid: plain(set.invalid) };
  return JSON.stringify(job, (_, value) => (typeof value === "bigint" ? Number(value) : value));
}

function rowsOf(set: DataSet, whole: number, times: Times, v2: Times): Row[] {
  const all = set.valid.length;
  const input = labelOf(set) + (whole > 0 && whole < all ? ` (the ${whole} of ${all} that the peer keeps whole)` : "");
  const row = (work: string, peer: string, ours?: number, theirs?: number): Row[] =>
    ours === undefined || theirs === undefined ? [] : [{ work, input, peer, ours, theirs, unit: "ns" }];
  return [
    ...row("Go parse", "unchecked encoding/json", times.parse, times.unmarshal),
    ...row("Go parse", "unchecked encoding/json, GOEXPERIMENT=jsonv2", v2.parse, v2.unmarshal),
    ...row("Go parse", "unchecked goccy/go-json", times.parse, times.goccy),
    ...row("Go parse", "unchecked sonic", times.parse, times.sonic),
    ...row("Go parse", "santhosh-tekuri/jsonschema, then encoding/json", times.parse, times.jsonschema),
    ...row("Go parse, invalid", "ParseT on valid input", times.invalid, times.parse),
    ...row("Go encode", "unchecked json.Marshal", times.encode, times.marshal),
    ...row("Go UnmarshalJSON", "unchecked encoding/json", times.unmarshalAdapter, times.unmarshal),
    ...row("Go MarshalJSON", "unchecked json.Marshal", times.marshalAdapter, times.marshal),
  ];
}

/** The longest list of a message is repeated up to the limit. */
async function memoryRow({ valid, model }: DataSet, job: string): Promise<Row> {
  const message = JSON.parse(valid[0]!.text);
  const { events } = message.payload;
  const length = Math.floor((0.99 * events.length * model.maxBytes) / Buffer.byteLength(valid[0]!.text));
  message.payload.events = Array.from({ length }, (_, index) => events[index % events.length]);
  writeFiles(DIR, [{ path: "large.json", text: JSON.stringify(message) }]);
  const peak = async (contestant: string) =>
    (await measure("bench", ["-peak", contestant, job, "large.json"])).times.peak!;
  const figures = { ours: await peak("parse"), theirs: await peak("unmarshal") };
  return { work: "Go peak memory", input: "sync, 16 MiB", peer: "unchecked encoding/json", unit: "MB", ...figures };
}

async function buildRow(id: number): Promise<Row> {
  const rebuild = async (folder: string): Promise<number> => {
    appendFileSync(join(DIR, folder, "types.go"), `\nconst uncached = ${Date.now()}\n`);
    const start = performance.now();
    await runTool(DIR, "go", ["build", `./${folder}`], ENV);
    return performance.now() - start;
  };
  const figures = { ours: await rebuild(`ours${id}`), theirs: await rebuild(`theirs${id}`) };
  return { work: "Go build", input: "MCP", peer: "quicktype's structs, with no checks", unit: "ms", ...figures };
}
