import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { loadContract } from "../../generator/load/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { hasGo } from "../support/toolchains.js";
import { complaints, generate, scratchFolder } from "./module.js";

describe.runIf(hasGo)("a Go module that vendors three contracts", () => {
  const dir = scratchFolder();

  beforeAll(() => {
    cpSync(join(import.meta.dirname, "consumer"), dir, { recursive: true });
    const packages = [
      { name: "shop", from: "contracts/shop", tags: ["yaml"] },
      { name: "clashes", from: "contracts/clashes", tags: ["yaml"] },
      { name: "secrets", from: "../verify/contracts/secrets", tags: ["yaml", "toml", "bson", "db"] },
    ];
    for (const { name, from, tags } of packages)
      writeFiles(join(dir, "internal", name), generate(loadContract(join(import.meta.dirname, from)), { tags }));
  });

  test("passes its tests", () => {
    expect(complaints(dir, "go", "test", "-vet=off", ".")).toBe("");
  });

  test("passes go vet and gofmt", () => {
    expect(complaints(dir, "go", "vet", "./internal/...")).toBe("");
    expect(complaints(dir, "gofmt", "-d", ".")).toBe("");
  });
});
