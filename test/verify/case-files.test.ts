import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { readCases } from "../../generator/verify/case-files.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { scratchFolder } from "../support/scratch.js";

const dir = scratchFolder();

const CASE = '\ufeff[{"schema": {"const": 9007199254740993}, "tests": [{"data": [1.0, "é"], "valid": false}]}]';

test("schemas and data are handed on as they are written", () => {
  writeFiles(dir, [{ path: "plain.json", text: CASE }]);
  const [entry] = readCases(join(dir, "plain.json"));
  expect(entry!.schema).toBe('{"const": 9007199254740993}');
  expect(Buffer.from(entry!.tests[0]!.input).toString()).toBe('[1.0, "é"]');
  expect(entry).toMatchObject({ draft: undefined, settings: { formats: "assert" } });
});

test("the layout of the official suite gives the draft, the remotes and format assertion", () => {
  writeFiles(join(dir, "suite"), [
    { path: "remotes/integer.json", text: '{"type": "integer"}' },
    { path: "tests/draft4/format.json", text: CASE },
    { path: "tests/draft7/optional/format/date.json", text: CASE },
  ]);
  const remotes = { "http://localhost:1234/": join(dir, "suite", "remotes") };
  expect(readCases(join(dir, "suite"))).toMatchObject([
    { draft: "draft4", settings: { formats: "annotate", remotes } },
    { draft: "draft7", settings: { formats: "assert", remotes } },
  ]);
});

test.each([
  ["{}", "1:1: This is not a case file."],
  ['[{"schema": true,\n"tests": [}]', "2:11: This is not valid JSON"],
  ['[{"tests": []}]', '1:2: "schema" is missing.'],
  ['[{"schema": true, "tests": [{"data": 1, "valid": "yes"}]}]', '1:50: "valid" must be of type boolean.'],
  ['[{"schema": true, "tests": [3]}]', "1:29: This must be an object."],
])("a fault in %j is located", (text, message) => {
  writeFiles(dir, [{ path: "faulty.json", text }]);
  expect(() => readCases(join(dir, "faulty.json"))).toThrow(`faulty.json:${message}`);
});

test("a fault in a schema is located in the case file", () => {
  const text = '[\n{"tests": [], "schema": {"minLength": -1,\n  "maxLength": "x"}}]';
  writeFiles(dir, [{ path: "schema.json", text }]);
  const { findings } = caseSubjects(readCases(join(dir, "schema.json")), { samples: 0, seed: 1 });
  expect(findings[0]!.reason.match(/\w+\.json:\d+:\d+/g)).toEqual(["schema.json:2:39", "schema.json:3:16"]);
});

test("a file that isn't UTF-8 is a fault, and not read as other data", () => {
  writeFileSync(join(dir, "latin.json"), CASE.slice(1), "latin1");
  expect(() => readCases(join(dir, "latin.json"))).toThrow("latin.json:1:68: The file is not UTF-8 text.");
});
