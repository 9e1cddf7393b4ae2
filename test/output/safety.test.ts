import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FaultError, UsageError } from "../../generator/load/fault.js";
import { diffOf } from "../../generator/output/diff.js";
import { generate } from "../../generator/output/generate.js";
import { sha256 } from "../../generator/output/sum.js";
import { mend } from "../../generator/output/write.js";
import { createProject, pointContract, type Files, type Project } from "../support/project.js";

const DIR = "out/shapes/typescript";

function run(project: Project, options: { path?: string; check?: boolean } = {}): Promise<string[]> {
  const generation = generate({ ...options, path: project.path(options.path ?? "schemas"), out: project.path("out") });
  return generation.then(({ drift }) => drift.map(({ kind, path }) => `${kind} ${path.slice(project.dir.length + 1)}`));
}

async function generated(files: Files = pointContract("shapes")): Promise<Project> {
  const project = createProject(files);
  await run(project);
  return project;
}

describe("drift", () => {
  test("a CRLF checkout is none", async () => {
    const project = await generated();
    project.write(
      Object.fromEntries(
        Object.entries(project.snapshot("out")).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]),
      ),
    );
    expect(await run(project, { check: true })).toEqual([]);
  });

  test("a listed file is ours whatever it now holds, and an unlisted one if it has the header", async () => {
    const project = await generated();
    const before = project.snapshot("out");
    vi.stubEnv("TMPDIR", project.dir);
    onTestFinished(() => void vi.unstubAllEnvs());
    project.write({ [`${DIR}/types.ts`]: "junk" });
    expect(await run(project)).toEqual([`changed ${DIR}/types.ts`]);
    project.write({
      [`${DIR}/types.ts`]: `${project.read(`${DIR}/types.ts`)}junk`,
      [`${DIR}/tercet.sum`]: "<<<<<<< HEAD",
    });
    await run(project);
    expect(project.snapshot("out")).toEqual(before);
  });

  test("a diff of very different files is cut short", () => {
    const text = (letter: string): string => Array.from({ length: 5000 }, (_, index) => letter + index).join("\n");
    expect(diffOf(`same\n${text("a")}`, `same\n${text("b")}`)).toMatchObject({
      line: 2,
      lines: expect.arrayContaining(["-a0", "+b0"]),
    });
  });
});

describe("orphans", () => {
  test("the user's files, compiled copies and nested outputs are none", async () => {
    const project = await generated();
    const copy = project.read(`${DIR}/types.ts`);
    project.write({
      [`${DIR}/mine.ts`]: "export {};",
      [`${DIR}/types.js`]: copy,
      [`${DIR}/types.d.ts`]: copy,
      [`${DIR}/node_modules/x/types.ts`]: copy,
      [`${DIR}/v2/types.ts`]: copy,
      [`${DIR}/v2/tercet.sum`]: "",
    });
    expect(await run(project)).toEqual([]);
  });

  test("what a killed run left is one", async () => {
    const project = await generated();
    project.write({ [`${DIR}/types.ts.1.tercet-staging`]: "// Co" });
    expect(await run(project)).toEqual([`orphaned ${DIR}/types.ts.1.tercet-staging`]);
  });

  test("the folders of a removed target or contract go, apart from the user's files", async () => {
    const project = await generated({
      ...pointContract("shapes", [{ target: "typescript" }, { target: "go" }]),
      ...pointContract("old"),
    });
    project.write({ ...pointContract("shapes"), "out/shapes/go/mine.go": "package mine" });
    cpSync(project.path("out/old/typescript"), project.path("out/vendor/copy"), { recursive: true });
    rmSync(project.path("schemas/old"), { recursive: true });

    for (const path of ["schemas/shapes", "schemas/shapes/contract.json"]) {
      const alone = await run(project, { path, check: true });
      expect(alone).toContain("orphaned out/shapes/go/tercet.sum");
      expect(alone.join()).not.toContain("out/old");
    }
    expect(await run(project)).toContain("orphaned out/old/typescript/types.ts");
    expect(existsSync(project.path("out/old"))).toBe(false);
    expect(Object.keys(project.snapshot("out/shapes/go"))).toEqual(["out/shapes/go/mine.go"]);
    expect(existsSync(project.path("out/vendor/copy/types.ts"))).toBe(true);
  });

  test("the list can't claim what is outside its folder, behind a link, or rewritten by the user", async () => {
    const project = await generated();
    const mine = { "keep/a.txt": "a", [`${DIR}/taken.txt`]: "rewritten" };
    const listed = ["../../../keep/a.txt", project.path("keep/a.txt"), "link/a.txt", "taken.txt", "stale.txt"];
    symlinkSync(project.path("keep"), project.path(`${DIR}/link`));
    project.write({
      ...mine,
      [`${DIR}/stale.txt`]: "a",
      [`${DIR}/tercet.sum`]: listed.map((path) => `${sha256("a")}  ${path}\n`).join(""),
    });
    expect(await run(project)).toEqual([`changed ${DIR}/tercet.sum`, `orphaned ${DIR}/stale.txt`]);
    expect(project.snapshot(".")).toMatchObject(mine);
  });
});

describe("refusals", () => {
  test.each(["types.ts", "tercet.sum"])("nothing is written through a link at %s", async (name) => {
    const project = await generated();
    project.write({ "mine.txt": project.read(`${DIR}/${name}`) + "mine" });
    rmSync(project.path(`${DIR}/${name}`));
    symlinkSync(project.path("mine.txt"), project.path(`${DIR}/${name}`));
    expect(await run(project, { check: true })).toEqual([`blocked ${DIR}/${name}`]);
    await expect(run(project)).rejects.toThrow(UsageError);
    expect(project.read("mine.txt")).toMatch(/mine$/);
  });

  test("two outputs can't share a folder, even by way of a link", async () => {
    const project = createProject({
      ...pointContract("first", [{ target: "typescript", dir: "../../one" }]),
      ...pointContract("second", [{ target: "go", dir: "../../link" }]),
    });
    mkdirSync(project.path("one"));
    symlinkSync("one", project.path("link"));
    const error = await generate({ path: project.path("schemas") }).catch((thrown: unknown) => thrown);
    expect((error as FaultError).faults).toMatchObject([
      {
        file: project.path("schemas/second/contract.json"),
        line: 5,
        message: expect.stringContaining("typescript output of first"),
      },
    ]);
    expect(project.snapshot("one")).toEqual({});
  });

  test("under --out, two outputs of one target each get a folder", async () => {
    const project = createProject(
      pointContract("shapes", [
        { target: "typescript", dir: "../../a" },
        { target: "typescript", dir: "../../b" },
      ]),
    );
    const sums = (await run(project)).filter((line) => line.endsWith("tercet.sum"));
    expect(sums).toEqual([`missing ${DIR}/tercet.sum`, expect.stringMatching(/typescript-\w+\/tercet.sum$/)]);
  });

  test("if one file can't be written, none is", () => {
    const project = createProject({ "out/a.txt": "old", "out/file": "" });
    const dir = project.path("out");
    const write = (): void =>
      mend(
        [
          { kind: "changed", dir, path: `${dir}/a.txt`, found: "old", wanted: "new", edited: false },
          { kind: "missing", dir, path: `${dir}/file/b.txt`, wanted: "" },
        ],
        dir,
      );
    expect(write).toThrow(/EEXIST|ENOTDIR/);
    expect(project.snapshot("out")).toEqual({ "out/a.txt": "old", "out/file": "" });
  });
});
