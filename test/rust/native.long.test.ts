import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { contractFromText, loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { hasCargo } from "../support/toolchains.js";
import { cargo, generate, testsPassed, write } from "./cargo.js";

describe.runIf(hasCargo)("with Cargo", () => {
  let dir: string;
  let consumer: string;

  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "tercet-rust-"));
    consumer = join(dir, "consumer");
    cpSync(packagePath("templates/rust"), join(dir, "templates"), { recursive: true });
    cpSync(packagePath("test/rust/consumer"), consumer, { recursive: true });
    cpSync(packagePath("docs/rust.md"), join(consumer, "rust.md"));
    const contract = (name: string) => loadContract(packagePath("test/rust/contracts", name));
    write(join(consumer, "vendor/shop"), await generate(contract("shop")));
    write(
      join(consumer, "app/src/awkward"),
      await generate(contract("awkward"), { layout: "module", derives: ["Ord", "Copy"] }),
    );
    const ledger = contract("ledger");
    for (const output of ledger.settings.outputs)
      write(
        join(consumer, relative(packagePath("test/rust/contracts/ledger"), output.dir!)),
        await generate(ledger, output),
      );
    const secrets = loadContract(packagePath("test/verify/contracts/secrets"));
    write(join(consumer, "app/src/vault"), await generate(secrets, { layout: "module" }));
  });
  afterAll(() => rmSync(dir, { recursive: true }));

  test("the runtime passes its own tests", () => {
    expect(testsPassed(cargo(join(dir, "templates/tests"), "test --lib"))).toBeGreaterThan(10);
  });

  test("a workspace uses one contract as a crate and another as a module, with axum and the manual's examples", () => {
    expect(testsPassed(cargo(consumer, "test --workspace"))).toBeGreaterThan(15);
  });

  test("arbitrary_precision and preserve_order change no result", () => {
    expect(testsPassed(cargo(consumer, "test -p app --features foreign --test api --test formats"))).toBeGreaterThan(
      10,
    );
  });

  test("clippy and rustfmt find nothing to change", () => {
    expect(cargo(consumer, "clippy -p app -p shop -p ledger -p mapped -- -D warnings")).toBe("");
    expect(cargo(consumer, "fmt --all --check")).toBe("");
  });

  test("large recursive types are read, written and dropped 127 deep on a small stack, unoptimised", async () => {
    const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
    const many = <Item>(count: number, item: (name: string) => Item) =>
      Array.from({ length: count }, (_, index) => item(`f${index}`));
    const record = (count: number, more: object, required: string[] = []) => ({
      type: "object",
      properties: { ...Object.fromEntries(many(count, (key) => [key, { type: "string" }])), ...more },
      required,
    });
    const list = (name: string) => ({ type: "array", items: ref(name) });
    const $defs = {
      Wide: record(2000, {
        next: ref("Wide"),
        list: list("Wide"),
        map: { additionalProperties: ref("Wide"), type: "object" },
      }),
      Linked: record(200, { next: { anyOf: [{ type: "integer" }, ref("Linked")] } }, ["next"]),
      Open: { ...record(200, {}), additionalProperties: ref("Open") },
      Row: { type: "array", prefixItems: [ref("Row"), ...many(200, () => ({ type: "string" }))] },
      Choice: { oneOf: many(40, (tag) => record(12, { tag: { const: tag }, list: list("Choice") }, ["tag"])) },
    };
    const files = await generate(contractFromText("deep", JSON.stringify({ $defs })));
    const text = readFileSync(packagePath("test/rust/deep.rs"), "utf8");
    write(join(dir, "deep"), [...files, { path: "tests/deep.rs", text }]);
    expect(testsPassed(cargo(join(dir, "deep"), "test --test deep"))).toBe(3);
  });

  test("Default has the schema's scalar, however the type holds it", async () => {
    const contract = loadContract(packagePath("test/rust/contracts/defaults"));
    const files = await generate(contract, contract.settings.outputs[0]);
    const text = readFileSync(packagePath("test/rust/defaults.rs"), "utf8");
    write(join(dir, "defaults"), [...files, { path: "tests/defaults.rs", text }]);
    expect(testsPassed(cargo(join(dir, "defaults"), "test --test defaults"))).toBe(5);
    expect(cargo(join(dir, "defaults"), "clippy -- -D warnings")).toBe("");
  });

  test("a crate builds alone, under a name that is taken, with further derives that a double lacks", async () => {
    const schema = {
      title: "Pair",
      $defs: { Ratio: { type: "number" } },
      type: "object",
      properties: { a: { type: ["string", "null"] }, b: { type: "string", "x-sensitive": "secret" } },
      additionalProperties: false,
    };
    const files = await generate(contractFromText("std", JSON.stringify(schema)), {
      derives: ["Eq", "Hash", "Default", "Clone"],
    });
    const text =
      "#[test]\nfn hashes() { assert_eq!(std::collections::HashSet::from([std_contract::Pair::default()]).len(), 1); }";
    write(join(dir, "alone"), [...files, { path: "tests/derives.rs", text }]);
    expect(testsPassed(cargo(join(dir, "alone"), "test --test derives"))).toBe(1);
  });
});
