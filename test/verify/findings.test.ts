import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import verifyCommand from "../../generator/cli/verify.js";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import type { Target } from "../../generator/targets/target.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { languagesFor, type Report } from "../../generator/verify/index.js";
import type { Language } from "../../generator/verify/trial.js";
import { scratchFolder } from "../support/scratch.js";
import { languages } from "../support/toolchains.js";

vi.mock("../../generator/targets/typescript/index.js", async (original) => {
  const module = await original<Record<Language, Target>>();
  return { ...module, typescript: sabotaged(module.typescript) };
});
vi.mock("../../generator/targets/rust/index.js", async (original) => {
  const module = await original<Record<Language, Target>>();
  return { ...module, rust: sabotaged(module.rust) };
});
vi.mock("../../generator/targets/go/index.js", async (original) => {
  const module = await original<Record<Language, Target>>();
  return { ...module, go: sabotaged(module.go) };
});
vi.mock("../../generator/targets/python/index.js", async (original) => {
  const module = await original<Record<Language, Target>>();
  return { ...module, python: sabotaged(module.python) };
});

/** Does what the schema's title says to the target that it names. */
function sabotaged(target: Target): Target {
  return async (request) => {
    const { text } = request.contract.files[0]!;
    if (text.includes(`Lax ${request.output.target}`)) {
      const model = compile(
        contractFromText("document", text.replace('"maximum":9', '"maximum":10').replace("self.n + 1", "self.n + 2")),
      );
      return target({ ...request, model });
    }
    const files = await target(request);
    if (!text.includes(`Garbled ${request.output.target}`)) return files;
    return files.map((file) => (/^types\./.test(file.path) ? { ...file, text: `${file.text}\n?!\n` } : file));
  };
}

const dir = scratchFolder();

function caseOf(title: string, tests: object[]): object {
  const digits = { type: "array", items: { type: "integer", maximum: 9 } };
  return { description: title, schema: { title, type: "object", properties: { digits } }, tests };
}

function run(flags: object): ReturnType<typeof verifyCommand.run> {
  return verifyCommand.run({ path: "schemas", only: languages.join(), seed: 1, json: false, _: [], $0: "", ...flags });
}

describe("with faulty targets and labels", () => {
  const padded = { note: "x".repeat(500), digits: [1, 2, 3, 10, 4], more: [{ a: [null] }] };
  let result: Awaited<ReturnType<typeof run>>;
  const findingsOf = (title: string) =>
    (result.json as Report).findings.filter(({ subject }) => subject.endsWith(title));

  beforeAll(async () => {
    const cases = [
      ...languages.map((language) => caseOf(`Lax ${language}`, [{ data: padded, valid: false }])),
      ...languages.map((language) => caseOf(`Garbled ${language}`, [{ data: {}, valid: true }])),
      caseOf("Mislabelled", [
        { description: "verdict", data: [], valid: true },
        { description: "code", text: "{", valid: false, code: "validation_error" },
        { description: "issues", data: [], valid: false, issues: [{ path: "", keyword: "enum" }] },
        { description: "output", text: "{ }", valid: true, encoded: "{ }" },
        { description: "right", text: "{ }", valid: true, encoded: "{}" },
      ]),
      { description: "Dangling", schema: { $ref: "#/nowhere" }, tests: [] },
    ];
    writeFileSync(join(dir, "cases.json"), JSON.stringify(cases));
    result = await run({ cases: join(dir, "cases.json"), keep: join(dir, "kept") });
  });

  test("the command fails, and counts its findings", () => {
    expect(result.status).toBe(1);
    expect(result.lines.at(-1)).toContain(`FAILED: ${2 * languages.length + 5} findings`);
  });

  test.each(languages)("a wrong check in %s is named, with a shrunk input", (language) => {
    const input = { text: '{"digits":[10]}' };
    expect(findingsOf(`Lax ${language}`)).toMatchObject([
      {
        kind: "disagreement",
        reason: expect.stringMatching(new RegExp(`against ${language}$`)),
        input,
        shrunkFrom: JSON.stringify(padded).length,
        outcomes: {
          evaluator: { code: "validation_error", issues: [{ path: "/digits/0", keyword: "maximum" }] },
          [language]: { encoded: input.text },
        },
      },
    ]);
    expect(result.lines).toContain(`  ${language}: valid, and writes ${input.text}`);
  });

  test.each(languages)("a compile error in %s is laid at its own case", (language) => {
    expect(findingsOf(`Garbled ${language}`)).toMatchObject([
      { kind: "build", language, reason: expect.stringContaining("types.") },
    ]);
  });

  test("each part of a label is held against the outcome", () => {
    const wrong = ["verdict", "code", "issues", "output"];
    expect(findingsOf("Mislabelled")).toMatchObject(wrong.map((origin) => ({ kind: "unexpected", origin })));
  });

  test("a faulty schema is a finding, and the other cases still run", () => {
    expect(findingsOf("Dangling")).toMatchObject([{ kind: "schema", reason: expect.stringContaining("nowhere") }]);
  });

  test("the build is kept on request", () => {
    expect(readdirSync((result.json as Report).kept!).sort()).toEqual([...languages].sort());
  });
});

test.each([
  [{ only: "go,java" }, '--only takes some of typescript,rust,go,python, not "java".'],
  [{ only: "," }, '--only takes some of typescript,rust,go,python, not ",".'],

  [{ cases: join(dir, "absent") }, "There is no file or folder"],
])("%j is wrong usage", async (flags, message) => {
  await expect(run(flags)).rejects.toMatchObject({ name: "UsageError", message: expect.stringContaining(message) });
});

test.each(languages)("a wrong effect of a transition in %s is named", async (language) => {
  const schema = {
    title: `Lax ${language}`,
    type: "object",
    properties: { state: { enum: ["a", "b"] }, n: { type: "integer" } },
    required: ["state", "n"],
    "x-lifecycle": { field: "state", transitions: { a: ["b"] }, effects: [{ set: { n: "self.n + 1" } }] },
  };
  const cases = join(dir, `${language}.json`);
  writeFileSync(cases, JSON.stringify([{ schema, tests: [] }]));
  const { json, lines } = await run({ cases, only: language, samples: 1 });
  expect((json as Report).findings).toMatchObject([
    { kind: "disagreement", operation: "transition", reason: `evaluator against ${language}` },
  ]);
  expect(lines.at(-1)).toContain("and 2 transitions (1 made)");
});

test("Python is built by default only if a contract has that output", () => {
  const subjects = (target: string) => {
    const contract = contractFromText("point", '{"type":"integer"}', { settings: { outputs: [{ target }] } });
    return [contractSubject(contract, { samples: 0, seed: 1 })];
  };
  expect(languagesFor(subjects("go"))).toEqual(["typescript", "rust", "go"]);
  expect(languagesFor(subjects("python"))).toEqual(["typescript", "rust", "go", "python"]);
});
