import { describe, expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { hasGo } from "../support/toolchains.js";
import { complaints } from "./module.js";

describe.runIf(hasGo)("the Go runtime", () => {
  const dir = packagePath("templates", "go/runtime");

  test("passes its own tests", () => {
    expect(complaints(dir, "go", "test", "-vet=off", ".")).toBe("");
  });

  test("is formatted", () => {
    expect(complaints(dir, "gofmt", "-d", ".")).toBe("");
  });
});
