import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { hasGo } from "../support/toolchains.js";
import { complaints } from "./module.js";

const dir = packagePath("templates", "go/runtime");

test("no name in the Go runtime can be one that is made from a contract's", () => {
  const sources = readdirSync(dir).filter((file) => !file.endsWith("_test.go"));
  const text = sources.map((file) => readFileSync(join(dir, file), "utf8")).join("\n");
  expect(text.match(/\b(?:check|conversion|form|issue|part|pattern|rule|steps)[A-Z]\w*/g)).toBeNull();
});

describe.runIf(hasGo)("the Go runtime", () => {
  test("passes its own tests", () => {
    expect(complaints(dir, "go", "test", "-vet=off", ".")).toBe("");
  });

  test("is formatted", () => {
    expect(complaints(dir, "gofmt", "-d", ".")).toBe("");
  });
});
