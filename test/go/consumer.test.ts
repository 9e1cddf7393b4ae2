import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { loadContract } from "../../generator/load/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { hasGo } from "../support/toolchains.js";
import { complaints, generate, scratchFolder } from "./module.js";

describe.runIf(hasGo)("a Go module that vendors two contracts", () => {
  const dir = scratchFolder();

  beforeAll(() => {
    cpSync(join(import.meta.dirname, "consumer"), dir, { recursive: true });
    for (const name of ["shop", "clashes"]) {
      const contract = loadContract(join(import.meta.dirname, "contracts", name));
      writeFiles(join(dir, "internal", name), generate(contract, { tags: ["yaml"] }));
    }
  });

  test("passes its tests", () => {
    expect(complaints(dir, "go", "test", "-vet=off", ".")).toBe("");
  });

  test("passes go vet and gofmt", () => {
    expect(complaints(dir, "go", "vet", "./internal/...")).toBe("");
    expect(complaints(dir, "gofmt", "-d", ".")).toBe("");
  });
});
