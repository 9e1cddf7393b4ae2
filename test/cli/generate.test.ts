import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProject, POINT, pointContract } from "../support/project.js";

const TYPES = "generated/shapes/typescript/types.ts";
const SUM = "generated/shapes/typescript/tercet.sum";

test("it writes each output with a list of hashes, and leaves unchanged files alone", () => {
  const project = createProject(pointContract("shapes"));
  expect(project.run("generate")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/^generated\/shapes\/typescript: wrote \d+ files\n$/),
  });
  const { "generated/shapes/typescript/tercet.sum": sum, ...files } = project.snapshot("generated/shapes");
  const lines = Object.entries(files).map(
    ([path, text]) => `${createHash("sha256").update(text).digest("hex")}  ${path.split("/").slice(3).join("/")}\n`,
  );
  expect(sum).toBe(lines.join(""));

  utimesSync(project.path(TYPES), 1000, 1000);
  expect(project.run("generate").stdout).toBe("generated/shapes/typescript: up to date\n");
  expect(statSync(project.path(TYPES)).mtimeMs).toBe(1_000_000);
});

test("--check names changed, missing and orphaned files, writes nothing, and generate mends them", () => {
  const project = createProject(pointContract("shapes"));
  project.run("generate");
  project.write({
    "schemas/shapes/point.json": { ...POINT, properties: { ...POINT.properties, z: { type: "number" } } },
    "generated/shapes/typescript/old.ts": "old",
    [SUM]: `${project.read(SUM)}${createHash("sha256").update("old").digest("hex")}  old.ts\n`,
  });
  rmSync(project.path("generated/shapes/typescript/index.ts"));
  const before = project.snapshot("generated");

  const { status, stdout } = project.run("generate --check");
  expect(status).toBe(1);
  expect(stdout).toContain(`changed: ${TYPES}\n`);
  expect(stdout).toContain("\n+  z?: number;\n");
  expect(stdout).toContain("missing: generated/shapes/typescript/index.ts\n");
  expect(stdout).toContain("orphaned: generated/shapes/typescript/old.ts\n");
  expect(stdout).toMatch(/run:\n {2}tercet generate\n$/);
  expect(project.run("generate --check --format github").stdout).toMatch(
    new RegExp(`^::error file=${TYPES},line=\\d+,`, "m"),
  );
  expect(project.snapshot("generated")).toEqual(before);

  expect(JSON.parse(project.run("generate --json").stdout).removed).toEqual(["generated/shapes/typescript/old.ts"]);
  expect(JSON.parse(project.run("generate --check --json").stdout)).toMatchObject({ ok: true, drift: [] });
});

test("it says which edits it replaced, and which files it kept", () => {
  const project = createProject(pointContract("shapes"));
  vi.stubEnv("TMPDIR", project.dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  project.run("generate");
  const original = project.read(TYPES);
  const edited = `${original}export type Mine = 1;\n`;
  const copy = "generated/shapes/typescript/extended.ts";
  project.write({ [TYPES]: edited, [copy]: edited });

  expect(project.run("generate --check").stdout).toContain(`changed: ${TYPES}\n  It was edited by hand`);
  const { status, stdout } = project.run("generate");
  expect(status).toBe(0);
  expect(stdout).toContain(`${copy}: kept.`);
  const saved = /types\.ts: replaced\. It had been edited; that text is in (.*)/.exec(stdout)![1]!;
  expect([project.read(TYPES), project.read(copy), readFileSync(saved, "utf8")]).toEqual([original, edited, edited]);

  expect(project.run("generate --check")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${copy}: kept.`),
  });
  expect(project.run("generate --check --format github").stdout).toContain(`::warning file=${copy},`);
  project.write({ [copy]: edited.slice(edited.indexOf("\n")) });
  expect(JSON.parse(project.run("generate --json").stdout)).toMatchObject({ kept: [], replaced: [], removed: [] });
});

test("a dir is relative to contract.json, and --out overrides it", () => {
  const project = createProject(pointContract("shapes", [{ target: "typescript", dir: "../../web/src/shapes" }]));
  expect(project.run("generate --out elsewhere").status).toBe(0);
  expect([existsSync(project.path("elsewhere/shapes/typescript/types.ts")), existsSync(project.path("web"))]).toEqual([
    true,
    false,
  ]);
  expect(project.run("generate").stdout).toMatch(/^web\/src\/shapes: wrote/);
  expect(JSON.parse(project.run(["generate", "--check", "--json", "--out", "it's here"]).stdout).fix).toBe(
    "tercet generate --out 'it'\\''s here'",
  );
});

test("another folder of contracts leaves the output of schemas/ alone", () => {
  const project = createProject({
    ...pointContract("shapes"),
    "more/extra/contract.json": { outputs: [{ target: "typescript" }] },
    "more/extra/a.json": POINT,
  });
  project.run("generate");
  expect(JSON.parse(project.run("generate more --json").stdout)).toMatchObject({ ok: true, removed: [] });
});

test("a file that isn't ours stops the run", () => {
  const project = createProject({ ...pointContract("shapes"), [TYPES]: "// mine\n" });
  const { status, stderr } = project.run("generate");
  expect(status).toBe(2);
  expect(stderr).toContain(TYPES);
  expect(project.snapshot("generated")).toEqual({ [TYPES]: "// mine\n" });
});

test.each(["notes", "notes/deeper/still", "."])("a file on the way to the outputs of --out %s is named", (out) => {
  const project = createProject({ ...pointContract("shapes"), notes: "", shapes: "" });
  expect(project.run(["generate", "--out", out])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: (notes|shapes) is a file, and the outputs need a folder\./),
  });
});

test("VERBOSE in the environment, as builds often set it, adds nothing to --json", () => {
  vi.stubEnv("VERBOSE", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { stdout, stderr } = createProject(pointContract("shapes")).run("generate --json");
  expect([JSON.parse(stdout).ok, stderr]).toEqual([true, ""]);
});
