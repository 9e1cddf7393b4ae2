import { expect, test } from "vitest";
import { createProject, POINT, pointContract } from "../support/project.js";

test("samples are lines that validate accepts, and near misses lines that it refuses", () => {
  const project = createProject(pointContract("shapes"));
  const valid = project.run("sample --type Point --count 250");
  expect(project.run("validate --lines", valid.stdout)).toMatchObject({
    status: 0,
    stdout: "OK: Point (250 documents)\n",
  });
  const invalid = project.run("sample --count 5 --invalid --seed 2");
  expect(project.run("validate --lines", invalid.stdout).stdout).toContain("Refused 5 documents");
});

test("messages keep to the released versions, so they migrate", () => {
  const project = createProject();
  project.run("init");
  expect(project.run("migrate", project.run("sample --count 100").stdout).status).toBe(0);
});

test("--json gives one value, and a type without values is a finding", () => {
  const project = createProject({ "point.json": POINT, "none.json": { ...POINT, maxProperties: 1 } });
  const point = { x: expect.any(Number), y: expect.any(Number) };
  expect(JSON.parse(project.run("sample --schemas point.json --count 2 --json").stdout)).toMatchObject({
    ok: true,
    samples: [point, point],
  });
  expect(project.run("sample --schemas none.json")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("Found 0 of 1 valid sample"),
  });
});

test("a type whose smallest value is past maxBytes is a finding, with the reason", () => {
  const project = createProject({
    "big.json": { type: "array", minItems: 100_000, items: { type: "string", minLength: 1000 } },
  });
  const reason = "Its smallest value takes at least 100,300,001 bytes, and maxBytes is 16,777,216.";
  expect(project.run("sample --schemas big.json")).toEqual({
    status: 1,
    stdout: "",
    stderr: `Found 0 of 1 valid sample of Big. ${reason}\n`,
  });
  expect(JSON.parse(project.run("sample --schemas big.json --json").stdout)).toMatchObject({ ok: false, reason });
});

test.each([
  ["sample --count 1.5", "--count takes a whole number"],
  ["sample --type Pont", 'Did you mean "Point"?'],
  ["sample --type Point", "Choose a contract with --schemas: first, second."],
])("%s is wrong usage", (line, message) => {
  const project = createProject({ ...pointContract("first"), ...pointContract("second") });
  expect(project.run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
