import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { loadContract } from "../../generator/load/index.js";
import type { JsonObject } from "../../generator/load/json.js";
import { packagePath } from "../../generator/load/package.js";
import type { Model, NamedType } from "../../generator/model/model.js";
import { createSampler } from "../../generator/samples/index.js";
import { documentOf } from "../../generator/targets/schema-document.js";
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

const TUNED_STORE = ["crowdin", "jreleaser-1.11.0", "liquibase", "clang-format-21.x"];
const HELD_OUT_STORE = ["expo-52.0.0", "apibuilder", "travis"];

/** A type as a self-contained 2020-12 schema, for the peers. They don't check its rules, or `x-since`. */
export function peerSchema({ model, contract }: DataSet, type: NamedType): JsonObject {
  const names = new Map(model.types.filter(({ declared }) => declared).map(({ schemas, name }) => [schemas[0]!, name]));
  return { $schema: "https://json-schema.org/draft/2020-12/schema", ...documentOf(type, names, model, contract) };
}

export function labelOf({ name, heldOut }: DataSet): string {
  return heldOut ? `${name} (held out)` : name;
}

/** The same data on every run. */
export function dataSets({ corpus, quick }: BenchOptions): DataSet[] {
  const sets = syncSets();
  if (quick) return sets.slice(0, 4);
  const own = [
    sampled("publishing", packagePath("schemas/publishing"), ["Document"], false),
    sampled("assistant", packagePath("schemas/assistant"), undefined, true),
  ];
  if (corpus === undefined) return [...sets, ...own];
  const stores = [...TUNED_STORE, ...HELD_OUT_STORE].map((name) => {
    const [{ schema }] = JSON.parse(readFileSync(join(corpus, "schemastore", `${name}.json`), "utf8"));
    const path = join(mkdtempSync(join(tmpdir(), "tercet-bench-")), `${name}.json`);
    writeFileSync(path, JSON.stringify(schema));
    return sampled(name, path, [], HELD_OUT_STORE.includes(name));
  });
  return [...sets, ...own, mcpSet(corpus), ...stores];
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

/** `names` are the types to sample: none means the root, and `undefined` the eight largest records. */
function sampled(name: string, path: string, names: string[] | undefined, heldOut: boolean): DataSet {
  const { contract, model, named, draw } = open(path);
  const size = ({ definition }: NamedType): number => (definition.kind === "record" ? definition.fields.length : 0);
  const largest = model.types
    .filter(({ declared }) => declared)
    .toSorted((a, b) => size(b) - size(a))
    .slice(0, 8);
  const types = names === undefined ? largest : names.length === 0 ? [model.root!] : names.map(named);
  return {
    name,
    contract,
    model,
    valid: draw("valid", types, 200),
    invalid: draw("invalid", types, 100),
    repeated: false,
    heldOut,
  };
}

function syncSets(): DataSet[] {
  const { contract, model, named, draw } = open(packagePath("schemas/sync"));
  const type = named("Message");
  const values = (name: string, count: number): JsonObject[] =>
    draw("valid", [named(name)], count).map(({ text }) => JSON.parse(text));
  const message = (value: JsonObject, tagLast = false): Message => {
    const { type: tag, ...rest } = value;
    return { type, text: JSON.stringify(tagLast ? { ...rest, type: tag } : { type: tag, ...rest }) };
  };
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
  const large = (bytes: number, count: number, tagLast: boolean): Message[] =>
    Array.from({ length: count }, (_, index) => {
      const { base, key, items } = lists[index % lists.length]!;
      const length = Math.round(bytes / (JSON.stringify(items).length / items.length));
      const filled = Array.from({ length }, (__, at) => items[(at + index * 37) % items.length]!);
      return message({ ...base, payload: { ...(base.payload as JsonObject), [key]: filled } }, tagLast);
    });
  return [
    set(
      "0.2 kB, tag first",
      small.map((value) => message(value)),
    ),
    set(
      "0.2 kB, tag last",
      small.map((value) => message(value, true)),
    ),
    set(
      "0.2 kB, one shape",
      heartbeats.map((value) => message(value)),
      true,
    ),
    set("20 kB, tag first", large(20_000, 10, false)),
    set("20 kB, tag last", large(20_000, 10, true)),
    set("2 MB", large(2_000_000, 2, false)),
  ];
}

function mcpSet(corpus: string): DataSet {
  const { contract, model, named, draw } = open(join(corpus, "mcp/2026-07-28.schema.json"));
  const examples = join(corpus, "mcp/examples");
  const valid = readdirSync(examples).flatMap((name) =>
    readdirSync(join(examples, name)).map((file) => ({
      type: named(name),
      text: JSON.stringify(JSON.parse(readFileSync(join(examples, name, file), "utf8"))),
    })),
  );
  return {
    name: "MCP examples",
    contract,
    model,
    valid,
    invalid: draw(
      "invalid",
      valid.map(({ type }) => type),
      valid.length,
    ),
    repeated: false,
    heldOut: false,
  };
}
