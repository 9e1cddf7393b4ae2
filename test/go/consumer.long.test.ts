import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { loadContract } from "../../generator/load/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { scratchFolder } from "../support/scratch.js";
import { hasGo } from "../support/toolchains.js";
import { complaints, generate } from "./module.js";
import { sampleFiles } from "./samples.js";

describe.runIf(hasGo)("a Go module that vendors several contracts", () => {
  const dir = scratchFolder();

  beforeAll(() => {
    cpSync(join(import.meta.dirname, "consumer"), dir, { recursive: true });
    const packages = [
      { name: "shop", from: "contracts/shop", tags: ["yaml"] },
      { name: "clashes", from: "contracts/clashes", tags: ["yaml"] },
      { name: "secrets", from: "../verify/contracts/secrets", tags: ["yaml", "toml", "bson", "db"] },
      { name: "bank", from: "contracts/bank" },
      { name: "orders", from: "contracts/orders" },
      { name: "tables", from: "contracts/tables" },
      { name: "versions", from: "contracts/versions" },
    ].map(({ from, ...rest }) => ({ ...rest, contract: loadContract(join(import.meta.dirname, from)) }));
    const sampled = packages.filter(({ name }) => ["shop", "clashes", "tables", "versions"].includes(name));
    writeFiles(dir, sampleFiles(sampled, 30));
    for (const { name, contract, tags } of packages) {
      const { types } = contract.settings.outputs[0]!;
      writeFiles(join(dir, "internal", name), generate(contract, { tags, types }));
    }
  });

  test("passes its tests", () => {
    expect(complaints(dir, "go", "test", "-vet=off", ".")).toBe("");
  });

  test("has no race between goroutines", () => {
    // The other files would have SQLite and the loggers built again.
    const files = ["goroutines", "spoiling", "subjects", "values"].map((name) => `${name}_test.go`);
    expect(complaints(dir, "go", "test", "-vet=off", "-race", "-run=Goroutines", ...files)).toBe("");
  });

  test("passes go vet and gofmt", () => {
    expect(complaints(dir, "go", "vet", "./internal/...")).toBe("");
    expect(complaints(dir, "gofmt", "-d", ".")).toBe("");
  });
});
