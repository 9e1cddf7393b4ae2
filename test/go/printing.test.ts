import { describe, expect, test } from "vitest";
import type { Output } from "../../generator/load/contract.js";
import { contractFromText } from "../../generator/load/index.js";
import { comment } from "../../generator/targets/go/comments.js";
import { packageName } from "../../generator/targets/go/names.js";
import { HEADER_PATTERN } from "../../generator/targets/header.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { createProject } from "../support/project.js";
import { scratchFolder } from "../support/scratch.js";
import { hasGo } from "../support/toolchains.js";
import { complaints, generate } from "./module.js";

function filesOf(schema: object, options: Partial<Output> = {}): Map<string, string> {
  const files = generate(contractFromText("subject", JSON.stringify(schema)), options);
  return new Map(files.map(({ path, text }) => [path, text]));
}

describe("the files of a Go package", () => {
  test.each([
    ["my-Contract.v2", "mycontractv2"],
    ["protocol_v2", "protocol_v2"],
    ["main", "maincontract"],
    ["type", "typecontract"],
    ["2026-07-28", "contract20260728"],
  ])("%s gives the package %s", (wanted, name) => {
    expect(packageName(wanted)).toBe(name);
  });

  test("hold only what the contract uses, each under the header", () => {
    const files = filesOf({ type: "string" });
    expect([...files.keys()]).toEqual(["types.go", "api.go", "contract.go", "codecs.go", "checks.go", "runtime.go"]);
    expect(files.get("runtime.go")).not.toMatch(
      /^type (?:Maybe|Secret|backtracker|editor|masked)\b|^func .*\bcel[A-Z]/m,
    );
    expect(files.get("runtime.go")).not.toMatch(/canonicalIn|countPassing|keepFlags/);
    for (const text of files.values()) expect(text.split("\n")[0]).toMatch(HEADER_PATTERN);
  });

  test("import only the standard library, whatever the contract and the tags", () => {
    const schema = { type: "string", pattern: "^(.+)\\1$", "x-sensitive": "secret" };
    const files = filesOf(schema, { module: "example.com/subject", tags: ["yaml", "bson"] });
    expect(files.get("go.mod")).not.toContain("require");
    const imports = [...files.values()].flatMap((text) => text.match(/^(?:import |\t)"[^"]+"$/gm) ?? []);
    expect(imports).toContain('\t"log/slog"');
    expect(imports.filter((path) => path.includes("."))).toEqual([]);
  });
});

test.each([
  [{ byte: "time.Time" }, "There is no conversion from byte to time.Time."],
  [{ byte: "a b; panic(1)" }, '"a b; panic(1)" is not a Go name.'],
  [{ byte: { type: "[]byte", decode: 'x".F', encode: "G" } }, '"x\\".F" is not a Go name.'],
])("the types %j are a located fault", (types, message) => {
  const project = createProject({
    "schemas/shop/blob.json": { type: "string", format: "byte" },
    "schemas/shop/contract.json": { outputs: [{ target: "go", types }] },
  });
  const { status, stdout, stderr } = project.run("generate");
  expect(status).toBe(1);
  expect(stdout + stderr).toMatch(/contract\.json:6:\d+/);
  expect(stdout + stderr).toContain(message);
});

describe("doc comments", () => {
  const dir = scratchFolder();

  test("keep code as code, and end with the deprecation", () => {
    const description = "Use it so:\n```json\n{\n  \"a\": ''\n}\n```";
    expect(comment({ description, deprecated: { use: "Other" } })).toEqual([
      "// Use it so:",
      "//",
      "//\t{",
      "//\t  \"a\": ''",
      "//\t}",
      "//",
      "// Deprecated: Use Other instead.",
    ]);
  });

  test.runIf(hasGo)("are left alone by gofmt, whatever the description", () => {
    // prettier-ignore
    const pieces = [
      "\n", "\n", "\n", "\n\n", "\n\n", "\r", " ", "    ", "\t", "\u00a0", "\u3000", "\u2028", "\ufeff", "\0", "- ", "* ", "• ", "1. ", "2) ",
      "# ", "#", "```", "~~~", "`", "'", "Title", "A", "É", "word", ".", "{", "}", "\\", "*/", "/*", "[a]", "[a]: ", "[b]: https://example.com",
      "https://example.com/''", "+build x", "go:build x", "//go:build x", "line a.go:1", "Deprecated: ",
    ];
    let state = 1;
    const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
    const declarations = Array.from({ length: 5000 }, (_, index) => {
      const description = Array.from({ length: 1 + below(14) }, () => pieces[below(pieces.length)]).join("");
      return [...comment({ description }, ...(index % 2 === 0 ? ["A remark."] : [])), `type T${index} int`].join("\n");
    });
    writeFiles(dir, [{ path: "comments.go", text: `package comments\n\n${declarations.join("\n\n")}\n` }]);
    expect(complaints(dir, "gofmt", "-d", ".").slice(0, 2000)).toBe("");
  });
});
