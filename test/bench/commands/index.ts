import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findFixtures, loadContract } from "../../../generator/load/index.js";
import type { JsonObject } from "../../../generator/load/json.js";
import { packagePath } from "../../../generator/load/package.js";
import { dataSets, peerSchema, type DataSet } from "../datasets.js";
import type { BenchOptions, Row } from "../rows.js";
import { manyOperations, manyTypes, writeContract, writeLines } from "./inputs.js";
import { HERE, measure, TERCET, type Contestant } from "./measure.js";

const GENERATE = "generate, three languages";
const GENERATORS = "json-schema-to-typescript and quicktype-core";

export async function run({ corpus, quick }: BenchOptions): Promise<Row[]> {
  execFileSync("npm", ["install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: HERE });
  execFileSync(process.execPath, [packagePath("generator/bundle.js")]);
  const dir = mkdtempSync(join(tmpdir(), "tercet-bench-"));
  try {
    const sets = dataSets({ quick: true });
    return [
      ...startRows(quick),
      ...generateRows(dir, quick, corpus),
      ...validateRows(dir, sets[0]!, quick ? 50e6 : 1e9),
      ...validateRows(dir, sets[2]!, quick ? 50e6 : 1e9),
      ...growthRows(dir, sets[0]!, quick),
    ];
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

function tercet(...args: string[]): Contestant {
  return { args: [TERCET, ...args] };
}

function startRows(quick: boolean): Row[] {
  const [node, help] = measure(quick ? 3 : 10, { args: ["--eval", ""] }, tercet("--help"));
  return [{ work: "--help", input: "", peer: "Node alone", ours: help.ms, theirs: node.ms, unit: "ms" }];
}

function generateRows(dir: string, quick: boolean, corpus?: string): Row[] {
  const out = join(dir, "out");
  const before = (): void => rmSync(out, { recursive: true, force: true });
  const generating = (name: string): Contestant => ({ ...tercet("generate", join(dir, name), "--out", out), before });
  const against = (input: string, name: string, schema: string, rounds: number): Row => {
    console.error(`  generate, ${input}`);
    const peer = { args: [join(HERE, "peer-generate.mjs"), writeContract(join(dir, name), schema), out], before };
    const [ours, theirs] = measure(rounds, generating(name), peer);
    return { work: GENERATE, input, peer: GENERATORS, ours: ours.ms, theirs: theirs.ms, unit: "ms" };
  };

  const mcp = corpus === undefined ? undefined : readFileSync(join(corpus, "mcp/2026-07-28.schema.json"), "utf8");
  const rows = mcp === undefined ? [] : [against("MCP", "mcp", mcp, quick ? 2 : 5)];
  if (quick) return [...rows, against("100 types", "hundred", manyTypes(100), 2)];

  const thousand = against("1,000 types", "thousand", manyTypes(1000), 2);
  console.error("  generate, 10,000 types");
  writeContract(join(dir, "myriad"), manyTypes(10_000));
  const [{ ms, megabytes }] = measure(1, generating("myriad"));
  const large = { work: GENERATE, input: "10,000 types" };
  return [
    ...rows,
    thousand,
    { ...large, peer: "12 times our own 1,000", ours: ms, theirs: 12 * thousand.ours, unit: "ms" },
    { ...large, peer: "the memory limit", ours: megabytes, theirs: 1000, unit: "MB" },
  ];
}

function validateRows(dir: string, set: DataSet, bytes: number): Row[] {
  const input = `${bytes / 1e6} MB of ${set.name}`;
  console.error(`  validate, ${input}`);
  const [file, schema] = [join(dir, "messages.jsonl"), join(dir, "peer-schema.json")];
  const lines = writeLines(
    file,
    set.valid.map(({ text }) => text),
    bytes,
  );
  writeFileSync(schema, JSON.stringify(withDiscriminators(set)));
  const [ours, theirs] = measure(2, tercet("validate", file, "--schemas", set.contract.dir, "--json"), {
    args: [join(HERE, "peer-validate.mjs"), schema, file],
  });
  const tallies = JSON.parse(ours.stdout).files[0].valid as { count: number }[];
  deepStrictEqual(
    tallies.reduce((sum, { count }) => sum + count, 0),
    lines,
  );
  deepStrictEqual(JSON.parse(theirs.stdout), { valid: lines, invalid: 0 });
  const row = { work: "validate, JSON Lines", input };
  return [
    { ...row, peer: "a streaming script on Ajv", ours: ours.ms, theirs: theirs.ms, unit: "ms" },
    { ...row, peer: "the memory limit", ours: ours.megabytes, theirs: 200, unit: "MB" },
  ];
}

/** Ajv switches on a tag only where it is told to, and it can't for an open union. */
function withDiscriminators(set: DataSet): JsonObject {
  const root = set.valid[0]!.type;
  const schema = peerSchema(set, root);
  for (const { name, definition } of set.model.types) {
    if (definition.kind !== "union" || definition.tag === undefined) continue;
    const union = (name === root.name ? schema : (schema.$defs as JsonObject)[name]) as JsonObject | undefined;
    if (union?.oneOf === undefined || definition.variants.some(({ unknown }) => unknown)) continue;
    union.discriminator = { propertyName: definition.tag };
  }
  return schema;
}

/** Each other command at its usual size and at ten times that. */
function growthRows(dir: string, set: DataSet, quick: boolean): Row[] {
  const publishing = loadContract(packagePath("schemas/publishing"));
  const oldJobs = findFixtures(publishing)
    .filter(({ version, type, valid }) => version === "1.0" && type === "PublishJob" && valid)
    .map(({ path }) => JSON.stringify(JSON.parse(readFileSync(path, "utf8"))));
  const texts = set.valid.map(({ text }) => text);
  const lines = (name: string, from: string[], megabytes: number): string => {
    const path = join(dir, `${name}-${megabytes}.jsonl`);
    writeLines(path, from, megabytes * 1e6);
    return path;
  };
  const contract = (types: number, edition: "old" | "new"): string => {
    const path = join(dir, `${edition}-${types}`, "types");
    writeContract(path, manyTypes(types, edition === "new" ? "added" : undefined), edition === "new" ? "1.1" : "1.0");
    return path;
  };

  const commands: [work: string, unit: string, usual: number, at: (size: number) => Contestant][] = [
    [
      "generate --check",
      "types",
      100,
      (types) => {
        const args = ["generate", contract(types, "old"), "--out", join(dir, `checked-${types}`)];
        measure(1, tercet(...args));
        return tercet(...args, "--check");
      },
    ],
    [
      "generate, from OpenAPI",
      "operations",
      100,
      (count) => {
        const path = join(dir, `api-${count}.json`);
        writeFileSync(path, manyOperations(count));
        const out = join(dir, `api-${count}`);
        return {
          ...tercet("generate", path, "--out", out),
          before: () => rmSync(out, { recursive: true, force: true }),
        };
      },
    ],
    ["lint", "types", 100, (types) => tercet("lint", contract(types, "old"))],
    [
      "breaking",
      "types",
      100,
      (types) => tercet("breaking", contract(types, "new"), "--against", contract(types, "old")),
    ],
    [
      "sample",
      "messages",
      1000,
      (count) => tercet("sample", "--schemas", set.contract.dir, "--type", "Message", "--count", String(count)),
    ],
    [
      "validate, all invalid",
      "MB",
      2,
      (size) => ({
        ...tercet(
          "validate",
          lines(
            "invalid",
            set.invalid.map(({ text }) => text),
            size,
          ),
          "--schemas",
          set.contract.dir,
        ),
        status: 1,
      }),
    ],
    [
      "migrate, with rules",
      "MB",
      2,
      (size) => tercet("migrate", lines("jobs", oldJobs, size), "--schemas", publishing.dir),
    ],
    [
      "infer --tag",
      "MB",
      1,
      (size) => tercet("infer", lines("samples", texts, size), "--name", "Message", "--tag", "type"),
    ],
    [
      "hash",
      "MB",
      1,
      (size) => {
        const path = join(dir, `list-${size}.json`);
        writeFileSync(
          path,
          `[${readFileSync(lines("list", texts, size), "utf8")
            .trim()
            .replaceAll("\n", ",")}]`,
        );
        return tercet("hash", path);
      },
    ],
  ];
  return commands.slice(0, quick ? 2 : undefined).flatMap(([work, unit, usual, at]): Row[] => {
    console.error(`  ${work}`);
    const [small, large] = measure(quick ? 1 : 2, at(usual), at(10 * usual));
    const [input, peer] = [
      `${(10 * usual).toLocaleString("en-US")} ${unit}`,
      `our own ${usual.toLocaleString("en-US")} ${unit}`,
    ];
    return [{ work, input, peer, ours: large.ms, theirs: small.ms, unit: "ms" }];
  });
}
