import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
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
    write(join(consumer, "app/src/awkward"), await generate(contract("awkward"), { layout: "module" }));
  });
  afterAll(() => rmSync(dir, { recursive: true }));

  test("the runtime passes its own tests", () => {
    expect(testsPassed(cargo(join(dir, "templates/tests"), "test --lib"))).toBeGreaterThan(10);
  });

  test("a workspace uses one contract as a crate and another as a module, with axum and the manual's examples", () => {
    expect(testsPassed(cargo(consumer, "test --workspace"))).toBeGreaterThan(15);
  });

  test("arbitrary_precision and preserve_order change no result", () => {
    expect(testsPassed(cargo(consumer, "test -p app --features foreign --test api"))).toBeGreaterThan(10);
  });

  test("clippy and rustfmt find nothing to change", () => {
    expect(cargo(consumer, "clippy -p app -p shop -- -D warnings")).toBe("");
    expect(cargo(consumer, "fmt --all --check")).toBe("");
  });

  test("a crate builds alone, under a name that is taken, with further derives", async () => {
    const schema = {
      title: "Pair",
      type: "object",
      properties: { a: { type: ["string", "null"] } },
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
