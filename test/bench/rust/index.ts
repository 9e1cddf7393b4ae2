import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../../generator/compile.js";
import type { Contract } from "../../../generator/load/contract.js";
import { loadContract } from "../../../generator/load/index.js";
import type { Model, NamedType } from "../../../generator/model/model.js";
import { rust } from "../../../generator/targets/rust/index.js";
import { crateName } from "../../../generator/targets/rust/options.js";
import { type DataSet, dataSets, labelOf, type Message, peerSchema } from "../datasets.js";
import type { BenchOptions, Row } from "../rows.js";
import { deriveName, deriveTypes } from "./derive.js";
import { cargo, copyCrates, forTypify, put, typify, WORKSPACE } from "./workspace.js";

/** A Rust expression that makes a job, which is also its key, and the message to make it for. */
interface Entrant {
  key: string;
  message: Message;
  valid: boolean;
}

interface Race extends Pick<Row, "work" | "peer"> {
  set: DataSet;
  pairs: [ours: Entrant, theirs: Entrant][];
}

export async function run(options: BenchOptions): Promise<Row[]> {
  const sets = dataSets(options);
  const races = sets.flatMap(racesOf);
  copyCrates();
  await writeContestants(sets, races);
  return [...timeRaces(races, options), ...peakMemory(sets), ...(await buildTime(options))];
}

function moduleOf({ contract }: DataSet): string {
  return crateName(contract, { target: "rust" }).replaceAll("-", "_");
}

function isSync({ model }: DataSet): boolean {
  return model.name === "sync";
}

/** The flat peer is told each message's variant in advance, and so does no dispatch at all. */
function variantOf({ type, text }: Message): NamedType {
  const { definition } = type;
  if (definition.kind !== "union" || definition.tag === undefined) return type;
  const tag = JSON.parse(text)[definition.tag];
  const shape = definition.variants.find(({ tags }) => tags?.includes(tag))?.shape;
  return shape?.kind === "ref" ? shape.type : type;
}

function racesOf(set: DataSet): Race[] {
  const module = moduleOf(set);
  type Key = (message: Message) => string;
  const ours =
    (job: string): Key =>
    ({ type }) =>
      `${job}!(${module}::${type.name})`;
  const tagged =
    (job: string): Key =>
    ({ type }) =>
      `crate::${job}::<${module}_tagged::${deriveName(type)}>`;
  const flat: Key = (message) => `crate::unchecked::<${module}_flat::${deriveName(variantOf(message))}>`;
  const typified: Key = ({ type }) => `crate::unchecked::<${module}_typify::${type.name}>`;
  const race = (work: string, our: Key, peer: string, their: Key): Race => ({
    set,
    work,
    peer,
    pairs: set.valid.map((message) => [
      { key: our(message), message, valid: true },
      { key: their(message), message, valid: true },
    ]),
  });
  const parse = ours("parse");
  const refusals = set.invalid.flatMap((message, index): Race["pairs"] => {
    const alike = set.valid.filter(({ type }) => type === message.type);
    const valid = alike[index % alike.length];
    return valid === undefined
      ? []
      : [
          [
            { key: parse(message), message, valid: false },
            { key: parse(valid), message: valid, valid: true },
          ],
        ];
  });
  return [
    race("Rust parse", parse, "unchecked serde derive", tagged("derived")),
    race("Rust parse", parse, "unchecked sonic-rs", tagged("sonic")),
    race("Rust parse", parse, "jsonschema on a Value, then from_value", tagged("checked")),
    ...(isSync(set)
      ? [
          race("Rust parse", parse, "typify's types", typified),
          race("Rust parse", parse, "unchecked flat serde derive", flat),
          race("Rust Deserialize", ours("deserialize"), "unchecked serde derive", tagged("derived")),
          race("Rust Serialize", ours("serialize"), "to_value, jsonschema, then to_string", tagged("encode")),
        ]
      : []),
    race("Rust encode", ours("encode"), "unchecked serde_json::to_string", tagged("to_string")),
    race("Rust encode", ours("encode"), "to_value, jsonschema, then to_string", tagged("encode")),
    { set, work: "Rust parse, invalid input", peer: "Tercet on valid input", pairs: refusals },
  ];
}

async function writeModule(dir: string, contract: Contract, model: Model): Promise<void> {
  for (const { path, text } of await rust({ contract, model, output: { target: "rust", layout: "module" } })) {
    put(`${dir}/${path}`, text);
  }
}

async function writeContestants(sets: DataSet[], races: Race[]): Promise<void> {
  const ours: string[] = [];
  const theirs: string[] = [];
  for (const [module, set] of new Map(sets.map((each) => [moduleOf(each), each]))) {
    await writeModule(`race/src/generated/${module}`, set.contract, set.model);
    ours.push(`mod ${module};`);
    const peer = (kind: string, text: string): void => {
      put(`peers/src/generated/${module}_${kind}.rs`, text);
      theirs.push(`mod ${module}_${kind};`);
    };
    peer("tagged", deriveTypes(set.model, false));
    if (!isSync(set)) continue;
    peer("flat", deriveTypes(set.model, true));
    peer("typify", typify(forTypify(peerSchema(set, set.model.root!))));
  }
  const keys = [...new Set([VALUE_PEER, ...races.flatMap(({ pairs }) => pairs.flat().map(({ key }) => key))])];
  const arms = (peers: boolean): string[] =>
    keys
      .filter((key) => key.startsWith("crate::") === peers)
      .map((key) => `"${key}" => ${key}${peers ? "" : "(text)"},`);
  const maker = ["pub fn maker(key: &str) -> crate::MakeJob { match key {", ...arms(true), "_ => unreachable!() } }"];
  const job = [
    "pub fn job(key: &str, text: &'static str) -> Option<peers::Job> { Some(match key {",
    ...arms(false),
    "_ => return None }) }",
  ];
  put("peers/src/generated/mod.rs", ["#![allow(warnings)]", ...theirs, ...maker].join("\n"));
  put("race/src/generated/mod.rs", [...ours, ...job].join("\n"));
}

const VALUE_PEER = "crate::unchecked::<serde_json::Value>";
const RACE = ["run", "--release", "-p", "race", "--"];

function timeRaces(races: Race[], { quick }: BenchOptions): Row[] {
  const texts = new Map<string, number>();
  const schemas = new Map<NamedType, { index: number; schema: object }>();
  const numbered = races.map(({ set, pairs }) =>
    pairs.map((pair) =>
      pair.map(({ key, message: { type, text }, valid }) => {
        if (!texts.has(text)) texts.set(text, texts.size);
        if (!schemas.has(type)) schemas.set(type, { index: schemas.size, schema: peerSchema(set, type) });
        return { key, valid, text: texts.get(text), schema: schemas.get(type)!.index };
      }),
    ),
  );
  const input = {
    texts: [...texts.keys()],
    schemas: [...schemas.values()].map(({ schema }) => schema),
    races: numbered,
  };
  const file = put(
    "races.json",
    JSON.stringify(input, (_, value) => (typeof value === "bigint" ? Number(value) : value)),
  );
  const lines = cargo([...RACE, file, quick ? "20" : "40"])
    .trim()
    .split("\n");
  return races.flatMap(({ set, pairs, ...row }, index) => {
    const { ours, theirs, agreed } = JSON.parse(lines[index]!);
    const share = agreed < pairs.length ? ` (the ${agreed} of ${pairs.length} that the peer keeps whole)` : "";
    return agreed === 0 ? [] : [{ ...row, input: labelOf(set) + share, ours, theirs, unit: "ns" as const }];
  });
}

/** The peak comes from `/proc`. */
function peakMemory(sets: DataSet[]): Row[] {
  const set = sets.findLast(isSync);
  if (process.platform !== "linux" || set === undefined) return [];
  const { type, text } = set.valid.find((message) => JSON.parse(message.text).payload.events !== undefined)!;
  const message = JSON.parse(text);
  const { events } = message.payload;
  const copies = Math.floor(set.model.maxBytes / Buffer.byteLength(text));
  message.payload.events = Array.from({ length: copies }, () => events).flat();
  const file = put("large.json", JSON.stringify(message));
  const [ours, theirs] = [`parse!(${moduleOf(set)}::${type.name})`, VALUE_PEER].map(
    (key) => Number(cargo([...RACE, "memory", key, file])) / 1000,
  );
  return [
    {
      work: "Rust peak memory",
      input: "sync, 16 MiB",
      peer: "serde_json::Value",
      ours: ours!,
      theirs: theirs!,
      unit: "MB",
    },
  ];
}

async function buildTime({ corpus, quick }: BenchOptions): Promise<Row[]> {
  if (corpus === undefined || quick) return [];
  const path = join(corpus, "mcp/2026-07-28.schema.json");
  const contract = loadContract(path);
  await writeModule("build-ours/src/generated", contract, compile(contract));
  put("build-typify/src/generated.rs", typify(JSON.parse(readFileSync(path, "utf8"))));
  const time = (crate: string): number => {
    utimesSync(join(WORKSPACE, crate, "src/lib.rs"), new Date(), new Date());
    const start = performance.now();
    cargo(["build", "-p", crate]);
    return performance.now() - start;
  };
  // The first round may build the dependencies too.
  const rounds = [1, 2, 3].map(() => [time("build-ours"), time("build-typify")]);
  const [ours, theirs] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side]!)));
  return [
    {
      work: "Rust debug build",
      input: "MCP",
      peer: "typify's types",
      ours: ours!,
      theirs: theirs!,
      unit: "ms",
    },
  ];
}
