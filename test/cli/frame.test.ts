import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { faultLines } from "../../generator/cli/faults.js";
import { annotation } from "../../generator/cli/github.js";
import { style } from "../../generator/cli/terminal.js";
import { createProject, pointContract } from "../support/project.js";

describe("usage", () => {
  test("help lists the commands, and a command's help has examples", () => {
    const project = createProject();
    const { status, stdout } = project.run("");
    expect(status).toBe(0);
    for (const name of ["init", "generate", "validate", "hash", "migrate", "infer"])
      expect(stdout).toContain(`tercet ${name}`);
    expect(project.run("help validate").stdout).toMatch(/Examples:\n +# .*\n +tercet validate message\.json/);
  });

  test.each([
    ["genrate", 'There is no command "genrate". Did you mean "generate"?'],
    ["generate --chek", 'There is no flag --chek. Did you mean "--check"?'],
    ["generate --Check", 'There is no flag --Check. Did you mean "--check"?'],
    ["generate --che-ck", 'There is no flag --che-ck. Did you mean "--check"?'],
    ["lint --format", "--format needs a value."],
    ["validate a.json --schemas", "--schemas needs a value."],
    ["sample --count", "--count takes a whole number"],
    ["generate --out a --out b", "--out is given more than once."],
    ["generate --out", "--out needs a value."],
    ["generate a b", 'Unexpected argument "b".'],
    ["generate --check --watch", "Choose one."],
    ["generate nowhere", "nowhere"],
    ["verify --samples -1", "--samples takes a whole number"],
    ["verify --seed many", "--seed takes a whole number"],
  ])("%s is wrong usage, and one JSON value under --json", (line, message) => {
    const { status, stdout, stderr } = createProject().run(`${line} --json`);
    expect({ status, stderr }).toEqual({ status: 2, stderr: "" });
    expect(JSON.parse(stdout)).toEqual({
      ok: false,
      error: { code: "usage", message: expect.stringContaining(message) },
    });
  });

  test("completion offers commands, flags and choices", () => {
    const complete = (...words: string[]): string[] =>
      createProject()
        .run(["--get-yargs-completions", "tercet", ...words])
        .stdout.split("\n")
        .map((line) => line.split(/[:\t]/)[0]!);
    expect(complete("ge")).toContain("generate");
    expect(complete("generate", "--")).toContain("--check");
    expect(complete("generate", "--format", "")).toContain("github");
  });
});

describe("faults", () => {
  const faulty = {
    ...pointContract("first", [{ target: "typscript" }]),
    "schemas/first/point.json": '{ "type": 1 }',
    "schemas/second/a.json": '{\n  "$ref": "#/$defs/Nothing"\n}\n',
  };

  test("those of all contracts come in one run, located, and nothing is written", () => {
    const project = createProject({ ...faulty, ...pointContract("sound") });
    const { status, stdout, stderr } = project.run("generate");
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toContain(
      [
        'schemas/first/contract.json:4:17: error: There is no target "typscript".',
        '  4 |       "target": "typscript"',
        "    |                 ^",
        '  fix: Did you mean "typescript"?',
      ].join("\n"),
    );
    expect(stderr).toContain("schemas/second/a.json:2:11: error:");
    expect(Object.keys(project.snapshot(".")).filter((path) => path.startsWith("generated"))).toEqual([]);
  });

  test.each(["validate", "sample", "migrate", "verify", "lint", "breaking --against schemas"])(
    "%s reports those of all contracts too",
    (line) => {
      const { error } = JSON.parse(createProject(faulty).run(`${line} --json`).stdout);
      expect(error.faults).toMatchObject([{ file: "schemas/first/point.json" }, { file: "schemas/second/a.json" }]);
    },
  );

  test("they are data under --json, and annotations under --format github", () => {
    const project = createProject(faulty);
    const { error } = JSON.parse(project.run("generate --json").stdout);
    expect(error).toMatchObject({
      code: "fault",
      faults: [{ file: "schemas/first/contract.json", line: 4 }, { file: "schemas/first/point.json" }, { line: 2 }],
    });
    expect(project.run("generate --check --format github").stdout).toMatch(
      /^::error file=schemas\/first\/contract.json,line=4,col=17::.*%0A/,
    );
  });

  test("no text steers the terminal or the workflow", () => {
    const fault = {
      file: "a",
      line: 1,
      column: 501,
      sourceLine: "\x1b".repeat(1000),
      message: "\x1b[2J",
      fix: "\n::x",
    };
    const lines = faultLines(fault, style);
    expect(lines.join("")).not.toMatch(/\p{Cc}/u);
    expect(lines[1]!.length).toBeLessThan(800);
    expect(annotation({ level: "error", file: "a,b:c", message: "100%\r\n::x" })).toBe(
      "::error file=a%2Cb%3Ac::100%25%0D%0A::x",
    );
  });
});

test("a reader that closes the pipe ends the run quietly", async () => {
  const child = createProject({ ...pointContract("shapes"), "a.jsonl": "{}\n".repeat(50_000) }).start(
    "validate a.jsonl",
  );
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  await once(child.stdout, "data");
  child.stdout.destroy();
  const [status] = await once(child, "close");
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
});
