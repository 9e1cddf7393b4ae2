import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import type { Contract } from "../../generator/load/contract.js";
import { loadContract } from "../../generator/load/index.js";
import { isObject, type Json, type JsonObject } from "../../generator/load/json.js";
import { packagePath } from "../../generator/load/package.js";
import type { Model, NamedType } from "../../generator/model/model.js";
import { createSampler } from "../../generator/samples/index.js";
import { documentOf } from "../../generator/targets/schema-document.js";
import { fetched } from "../conformance/packages.js";
import type { BenchOptions } from "./rows.js";

export interface DataSet {
  name: string;
  /** Data sets of one contract share these objects. */
  contract: Contract;
  model: Model;
  /** JSON text. Every message of `valid` is valid for its type, and none of `invalid` is. */
  valid: Message[];
  invalid: Message[];
  /** Whether all the messages have the same keys in the same order. */
  repeated: boolean;
  /** Not to be looked at while tuning. */
  heldOut: boolean;
}

export interface Message {
  type: NamedType;
  text: string;
}

const HELD_OUT = ["deno", "gitpod-configuration", "omnisharp", "stylecop"];
const WEBHOOKS = { push: "PushEvent", issues: "IssuesEvent", pull_request: "PullRequestEvent" };

/** A type as a self-contained 2020-12 schema, for the peers. They don't check its rules, or `x-since`. */
export function peerSchema({ model, contract }: DataSet, type: NamedType): JsonObject {
  const names = new Map(model.types.filter(({ declared }) => declared).map(({ schemas, name }) => [schemas[0]!, name]));
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...documentOf(type, names, model, contract),
  };
  return contract.settings.formats === "assert" ? schema : (withoutFormats(schema) as JsonObject);
}

function withoutFormats(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutFormats);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key, member]) => key !== "format" || typeof member !== "string");
  return Object.fromEntries(kept.map(([key, member]) => [key, withoutFormats(member)]));
}

export function labelOf({ name, heldOut }: DataSet): string {
  return heldOut ? `${name} (held out)` : name;
}

/** The same data on every run. */
export function dataSets({ corpus, quick, sets: wanted = "" }: BenchOptions): DataSet[] {
  const isWanted = (name: string): boolean => new RegExp(wanted).test(name);
  const sync = syncSets().filter(({ name }) => isWanted(name));
  if (quick || corpus === undefined) return quick ? sync.slice(0, 3) : sync;
  const documents = readdirSync(join(corpus, "documents")).filter(isWanted);
  return [
    ...sync,
    ...documents.map((name) => documentSet(name, join(corpus, "documents", name))),
    ...(isWanted("MCP examples") ? [mcpSet(corpus)] : []),
    ...(isWanted("webhooks") ? [webhookSet()] : []),
  ];
}

/** A contract of one schema file, under some settings. */
function openCopy(name: string, schema: string, settings: object) {
  const dir = join(mkdtempSync(join(tmpdir(), "tercet-bench-")), name);
  mkdirSync(dir);
  copyFileSync(schema, join(dir, `${name}.json`));
  writeFileSync(join(dir, "contract.json"), JSON.stringify(settings));
  return open(dir);
}

/** Real documents that the contract accepts, and sampled ones that it refuses. */
function realSet(name: string, { contract, model, draw }: ReturnType<typeof open>, messages: Message[]): DataSet {
  const evaluator = createEvaluator(model);
  const valid = messages.filter(({ type, text }) => evaluator.parse(type, text).ok);
  const types = valid.map(({ type }) => type);
  const invalid = draw("invalid", types, Math.min(100, valid.length));
  return { name, contract, model, valid, invalid, repeated: false, heldOut: HELD_OUT.includes(name) };
}

function documentSet(name: string, folder: string): DataSet {
  const opened = openCopy(name, join(folder, "schema.json"), { formats: "annotate" });
  const lines = readFileSync(join(folder, "instances.jsonl"), "utf8").split("\n").filter(Boolean);
  return realSet(
    name,
    opened,
    lines.map((text) => ({ type: opened.model.root!, text })),
  );
}

function webhookSet(): DataSet {
  const schema = join(fetched("@octokit/webhooks-schemas", "7.6.1"), "schema.json");
  const opened = openCopy("webhooks", schema, { roots: Object.values(WEBHOOKS) });
  const events = readFileSync(
    join(fetched("@octokit/webhooks-examples", "7.6.1"), "api.github.com/index.json"),
    "utf8",
  );
  const messages = JSON.parse(events)
    .filter(({ name }) => name in WEBHOOKS)
    .flatMap(({ name, examples }) =>
      examples.map((each) => ({ type: opened.named(WEBHOOKS[name]), text: JSON.stringify(each) })),
    );
  return realSet("webhooks", opened, messages);
}

function open(path: string) {
  const contract = loadContract(path);
  const model = compile(contract);
  const sampler = createSampler(contract, model, 1);
  const named = (name: string): NamedType => model.types.find((type) => type.name === name)!;
  const draw = (kind: "valid" | "invalid", types: NamedType[], count: number): Message[] =>
    Array.from({ length: count }, (_, index) => types[index % types.length]!).flatMap((type) => {
      const value = sampler[kind](type);
      try {
        return value === undefined ? [] : [{ type, text: JSON.stringify(value) }];
      } catch {
        // The peers can't read a 64-bit integer.
        return [];
      }
    });
  return { contract, model, named, draw };
}

function syncSets(): DataSet[] {
  const { contract, model, named, draw } = open(packagePath("schemas/sync"));
  const type = named("Message");
  const values = (name: string, count: number): JsonObject[] =>
    draw("valid", [named(name)], count).map(({ text }) => JSON.parse(text));
  const message = ({ type: tag, ...rest }: JsonObject): Message => ({
    type,
    text: JSON.stringify({ type: tag, ...rest }),
  });
  const spoilt = ({ text }: Message): Message => ({ type, text: text.replace(/"message_id":"./, '"message_id":"?') });
  const set = (name: string, valid: Message[], repeated = false): DataSet => ({
    name: `sync, ${name}`,
    contract,
    model,
    valid,
    invalid: valid.map(spoilt),
    repeated,
    heldOut: false,
  });

  const small = values("Message", 600)
    .filter((value) => JSON.stringify(value).length < 320)
    .slice(0, 200);
  const heartbeats = values("HeartbeatMessage", 200).map(({ message_id, payload }, index) => ({
    type: "heartbeat",
    schema_version: "1.5",
    message_id: message_id!,
    payload: { node_id: (payload as JsonObject).node_id!, sent_at: "2026-10-15T07:00:00Z", pending_events: index },
  }));
  const lists = [
    { base: values("EventBatchMessage", 1)[0]!, key: "events", items: values("EventEnvelope", 400) },
    { base: values("SnapshotChunkMessage", 1)[0]!, key: "records", items: values("SnapshotRecord", 400) },
  ];
  const large = (bytes: number, count: number): Message[] =>
    Array.from({ length: count }, (_, index) => {
      const { base, key, items } = lists[index % lists.length]!;
      const length = Math.round(bytes / (JSON.stringify(items).length / items.length));
      const filled = Array.from({ length }, (__, at) => items[(at + index * 37) % items.length]!);
      return message({ ...base, payload: { ...(base.payload as JsonObject), [key]: filled } });
    });
  return [
    set(
      "0.2 kB",
      small.map((value) => message(value)),
    ),
    set(
      "0.2 kB, one shape",
      heartbeats.map((value) => message(value)),
      true,
    ),
    set("20 kB", large(20_000, 10)),
    set("2 MB", large(2_000_000, 2)),
  ];
}

function mcpSet(corpus: string): DataSet {
  const opened = open(join(corpus, "mcp/2026-07-28.schema.json"));
  const examples = join(corpus, "mcp/examples");
  const valid = readdirSync(examples).flatMap((name) =>
    readdirSync(join(examples, name)).map((file) => ({
      type: opened.named(name),
      text: JSON.stringify(JSON.parse(readFileSync(join(examples, name, file), "utf8"))),
    })),
  );
  return realSet("MCP examples", opened, valid);
}
