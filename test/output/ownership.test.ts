import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { generate, type GenerateOptions } from "../../generator/output/generate.js";
import { sha256 } from "../../generator/output/sum.js";
import { createProject, POINT, type Files, type Project } from "../support/project.js";

const TS = { target: "typescript" };
const GO = { target: "go" };

/** Contracts at different paths have different schemas. */
function contract(path: string, outputs: object[] = [TS]): Files {
  return { [`${path}/contract.json`]: { outputs }, [`${path}/point.json`]: { ...POINT, description: `From ${path}.` } };
}

/** Runs with `cwd` as the working folder. */
async function run(project: Project, options: GenerateOptions = {}, cwd = ".") {
  const before = process.cwd();
  process.chdir(project.path(cwd));
  try {
    const { drift, kept, replaced } = await generate(options);
    const shown = (path: string) => relative(project.dir, path);
    return { drift: drift.map(({ kind, path }) => `${kind} ${shown(path)}`), kept: kept.map(shown), replaced };
  } finally {
    process.chdir(before);
  }
}

const CLEAN = { drift: [], kept: [], replaced: [] };

function copy(project: Project, from: string, to: string): void {
  cpSync(project.path(from), project.path(to), { recursive: true });
}

function move(project: Project, from: string, to: string): void {
  mkdirSync(project.path(`${to}/..`), { recursive: true });
  renameSync(project.path(from), project.path(to));
}

function remove(project: Project, path: string): void {
  rmSync(project.path(path), { recursive: true });
}

async function expectRefusal(project: Project, options: GenerateOptions, message: string, cwd = "."): Promise<void> {
  const before = project.snapshot(".");
  await expect(run(project, options, cwd)).rejects.toThrow(message);
  await expect(run(project, { ...options, check: true }, cwd)).rejects.toThrow(message);
  expect(project.snapshot(".")).toEqual(before);
}

describe("another contract's output", () => {
  test("stays when two folders of contracts share `generated`", async () => {
    const project = createProject({ ...contract("a/first"), ...contract("a/third"), ...contract("b/second") });
    await run(project, { path: "a" });
    await run(project, { path: "b" });
    expect(await run(project, { path: "a", check: true })).toEqual(CLEAN);

    remove(project, "a/third");
    expect(await run(project, { path: "b" })).toEqual(CLEAN);
    await run(project, { path: "a" });
    expect(existsSync(project.path("generated/third"))).toBe(false);
    expect(await run(project, { path: "b", check: true })).toEqual(CLEAN);
  });

  test.each([
    ["one dir", "b/second", [{ ...TS, dir: "../../shared" }], "shared"],
    ["one dir and one name", "b/first", [{ ...TS, dir: "../../shared" }], "shared"],
    ["one name", "b/first", [TS], "generated/first/typescript"],
  ])("is not replaced by a contract with %s", async (_, second, outputs, dir) => {
    const project = createProject({ ...contract("a/first", outputs), ...contract(second, outputs) });
    await run(project, { path: "a" });
    await expectRefusal(project, { path: "b" }, `${dir} holds the typescript output of another contract, a/first.`);
    project.write({ "a/first/contract.json": "{ oops" });
    await expectRefusal(project, { path: "b" }, "another contract, a/first.");
  });

  test("is not a removed target of its namesake", async () => {
    const project = createProject({ ...contract("a/shapes", [GO]), ...contract("b/shapes") });
    await run(project, { path: "a" });
    await run(project, { path: "b" });
    expect(await run(project, { path: "a", check: true })).toEqual(CLEAN);
  });

  test("is told apart from that of a contract at the same path in a nested package", async () => {
    const project = createProject({ ...contract("schemas/shapes"), ...contract("app/schemas/shapes") });
    await run(project, { out: "app/generated" });
    expect(await run(project, { out: "app/generated" })).toEqual(CLEAN);
    await expectRefusal(project, {}, "another contract, ../schemas/shapes.", "app");
  });

  test("stays where it is vendored, and so do copies of a contract's own", async () => {
    const project = createProject({
      ...contract("mine/schemas/shapes", [GO]),
      ...contract("theirs/schemas/money", [GO]),
    });
    for (const cwd of ["mine", "theirs"]) await run(project, {}, cwd);
    for (const to of ["money/go", "shapes/money", "shapes/go/money", "shapes/go/bare"])
      copy(project, "theirs/generated/money/go", `mine/generated/${to}`);
    for (const file of ["tercet.sum", "tercet.owner"]) remove(project, `mine/generated/shapes/go/bare/${file}`);
    copy(project, "theirs/generated/money/go/types.go", "mine/generated/shapes/go/money.go");
    for (const to of ["shapes/go.bak", "shapes/go-old", "shapes.bak/go"])
      copy(project, "mine/generated/shapes/go", `mine/generated/${to}`);
    expect(await run(project, {}, "mine")).toEqual(CLEAN);
  });

  test("is not replaced where a dir leads to a vendored copy", async () => {
    const project = createProject({
      ...contract("mine/schemas/shapes", [{ ...TS, dir: "../../src" }]),
      ...contract("theirs/schemas/money"),
    });
    await run(project, {}, "theirs");
    copy(project, "theirs/generated/money/typescript", "mine/src");
    await expectRefusal(project, {}, "schemas/money, which isn't in this project", "mine");
    for (const file of ["tercet.sum", "tercet.owner"]) remove(project, `mine/src/${file}`);
    await expect(run(project, {}, "mine")).rejects.toThrow("src/types.ts");
  });

  test("stays when two repositories write to a third", async () => {
    const outputs = [{ ...TS, dir: "../../../app/src" }];
    const project = createProject({
      ...contract("a/schemas/first", outputs),
      ...contract("b/schemas/second", outputs),
      ...contract("app/schemas/third"),
      ...Object.fromEntries(["a", "b", "app"].map((name) => [`${name}/.git/HEAD`, ""])),
    });
    await run(project, {}, "a");
    await expectRefusal(project, {}, "schemas/first, which isn't in this project", "b");

    for (const cwd of ["a", "b"]) await run(project, { out: "../app/generated" }, cwd);
    await run(project, {}, "app");
    for (const cwd of ["a", "b"]) expect(await run(project, { out: "../app/generated" }, cwd)).toEqual(CLEAN);
  });
});

describe("an output stays its contract's", () => {
  test("in any checkout, from any working folder, and under any --out", async () => {
    const project = createProject({
      ...contract("one/schemas/shapes", [TS, { ...GO, dir: "../../../relay/shapes" }]),
      "one/.git/HEAD": "",
    });
    await run(project, {}, "one");
    expect(project.read("relay/shapes/tercet.owner")).toBe(
      '# Code generated by tercet from the shapes contract. DO NOT EDIT.\ncontract = "shapes"\nsource = "schemas/shapes"\noutput = "go"\ndir = "../../../relay/shapes"\n',
    );
    copy(project, "one", "two");
    expect(await run(project, { check: true }, "two")).toEqual(CLEAN);
    remove(project, "two/.git");

    const sum = project.read("one/generated/shapes/typescript/tercet.sum");
    for (const [cwd, path, out] of [
      ["one/schemas", "shapes", "../src/deep/gen"],
      ["one", "schemas", "../elsewhere"],
      ["two", "schemas", "../without-git"],
    ] as const) {
      await run(project, { path, out }, cwd);
      expect(project.read(`${cwd}/${out}/shapes/typescript/tercet.sum`)).toBe(sum);
    }
  });

  test("when the contract moves, and drops a target on the way", async () => {
    const project = createProject(contract("schemas/shapes", [TS, GO]));
    await run(project);
    remove(project, "schemas/shapes");
    mkdirSync(project.path("schemas/shapes"));
    project.write(contract("api/shapes"));
    await run(project, { path: "api" });
    expect(project.read("generated/shapes/typescript/types.ts")).toContain("From api/shapes.");
    expect(existsSync(project.path("generated/shapes/go"))).toBe(false);

    project.write(contract("schemas/shapes"));
    await expectRefusal(project, {}, "another contract, api/shapes.");
  });

  test("when the contract is renamed and edited", async () => {
    const outputs = [TS, { ...GO, dir: "../../relay" }];
    const project = createProject(contract("schemas/shapes", outputs));
    await run(project);
    remove(project, "schemas/shapes");
    project.write(contract("schemas/forms", outputs));
    expect((await run(project)).replaced).toEqual([]);
    expect(project.read("relay/types.go")).toContain("from the forms contract");
    expect(existsSync(project.path("generated/shapes"))).toBe(false);
    expect(await run(project, { check: true })).toEqual(CLEAN);
  });

  test("when a contract that writes to another repository is renamed", async () => {
    const project = createProject({
      ...contract("one/schemas/shapes", [{ ...GO, dir: "../../../relay" }]),
      "one/.git/HEAD": "",
    });
    await run(project, {}, "one");
    move(project, "one/schemas/shapes", "one/schemas/forms");
    await run(project, {}, "one");
    expect(project.read("relay/types.go")).toContain("from the forms contract");
  });

  test("when one schema file changes its syntax", async () => {
    const project = createProject({ "point.json": POINT, "v2/point.json": POINT });
    await run(project, { path: "point.json" });
    move(project, "point.json", "point.schema.yaml");
    expect(await run(project, { path: "point.schema.yaml" })).toEqual(CLEAN);
    await expectRefusal(project, { path: "v2/point.json" }, "another contract, point.");
  });

  test("until it gives the folder up", async () => {
    const at = (dir: string) => [{ ...TS, dir: `../../${dir}` }];
    const project = createProject({ ...contract("schemas/first", at("x")), ...contract("schemas/second", at("y")) });
    await run(project);
    project.write({ ...contract("schemas/first", at("y")), ...contract("schemas/second", at("x")) });
    await run(project);
    expect(project.read("x/types.ts")).toContain("From schemas/second.");
  });

  test("while --out sets its dir aside", async () => {
    const project = createProject(contract("schemas/shapes", [{ ...TS, dir: "../../generated/shapes/web" }]));
    await run(project);
    await run(project, { out: "generated" });
    expect(existsSync(project.path("generated/shapes/web/types.ts"))).toBe(true);
  });
});

describe("a file that is no longer generated", () => {
  const DIR = "generated/shapes/typescript";
  const HEADER = "// Code generated by tercet from the shapes contract. DO NOT EDIT.\n";
  const line = (text: string, path: string) => `${sha256(text)}  ${path}\n`;

  test("goes if it is unchanged, and is named if it isn't", async () => {
    const project = createProject(contract("schemas/shapes"));
    await run(project);
    project.write({
      [`${DIR}/old/same.ts`]: HEADER.replace("\n", "\r\n"),
      [`${DIR}/edited.ts`]: `${HEADER}mine`,
      [`${DIR}/tercet.sum`]:
        project.read(`${DIR}/tercet.sum`) + line(HEADER, "old/same.ts") + line(HEADER, "edited.ts"),
    });
    expect((await run(project)).kept).toEqual([`${DIR}/edited.ts`]);
    expect(existsSync(project.path(`${DIR}/old`))).toBe(false);
    expect(await run(project)).toEqual({ ...CLEAN, kept: [`${DIR}/edited.ts`] });
  });

  test("is all that stays of a removed contract, if it was edited", async () => {
    const project = createProject({ ...contract("schemas/shapes"), ...contract("schemas/other") });
    await run(project);
    project.write({ [`${DIR}/types.ts`]: "mine" });
    remove(project, "schemas/shapes");
    expect((await run(project)).kept).toEqual([`${DIR}/types.ts`]);
    expect(project.snapshot("generated/shapes")).toEqual({ [`${DIR}/types.ts`]: "mine" });
    expect(await run(project, { check: true })).toEqual(CLEAN);
  });

  test("is known from either side of a merge conflict in the records", async () => {
    const project = createProject(contract("schemas/shapes"));
    await run(project);
    const before = project.snapshot("generated");
    const conflict = (path: string, theirs: string) => ({
      [path]: `<<<<<<< HEAD\r\n${theirs}=======\r\n${project.read(path)}>>>>>>> topic\r\n`,
    });
    project.write({
      [`${DIR}/types.ts`]: "theirs",
      [`${DIR}/gone.ts`]: "gone",
      ...conflict(`${DIR}/tercet.sum`, line("theirs", "types.ts") + line("gone", "gone.ts")),
      ...conflict(`${DIR}/tercet.owner`, 'source = "api/shapes"\r\n'),
      ...conflict("generated/.tercet-contracts", '"other"\r\n'),
    });
    expect(await run(project)).toMatchObject({ kept: [], replaced: [] });
    expect(project.snapshot("generated")).toEqual(before);
  });
});

describe("a folder that 0.1.1 wrote", () => {
  /** It had `tercet.sum`, of hashes and paths alone, and no other record. */
  function firstFormat(dir: string, name: string, paths: string[]): Files {
    const text = (path: string) =>
      `// Code generated by tercet from the ${name} contract. DO NOT EDIT.\n\n// ${path}\n`;
    return {
      ...Object.fromEntries(paths.map((path) => [`${dir}/${path}`, text(path)])),
      [`${dir}/tercet.sum`]: paths.map((path) => `${sha256(text(path))}  ${path}\n`).join(""),
    };
  }

  test("is taken over by its contract, which removes only what it wrote", async () => {
    const strangers = {
      ...firstFormat("generated/shapes/go.bak", "shapes", ["types.go"]),
      ...firstFormat("generated/other/go", "other", ["types.go"]),
      "generated/shapes/go/mine.go": "package shapes",
      "generated/shapes/go/extended.go": "// mine now",
    };
    const project = createProject({
      ...contract("schemas/shapes", [GO]),
      ...firstFormat("generated/shapes/go", "shapes", ["checks.go", "extended.go", "moved.go", "types.go"]),
      ...firstFormat("generated/shapes/rust", "shapes", ["src/lib.rs"]),
      ...strangers,
      "generated/shapes/go/checks.go": "// edited",
    });
    vi.stubEnv("TMPDIR", project.dir);
    onTestFinished(() => void vi.unstubAllEnvs());

    const { drift, kept, replaced } = await run(project);
    expect(drift.filter((each) => each.startsWith("orphaned"))).toEqual(
      ["go/moved.go", "rust/src/lib.rs", "rust/tercet.sum"].map((path) => `orphaned generated/shapes/${path}`),
    );
    expect(kept).toEqual(["generated/shapes/go/extended.go"]);
    expect(replaced.map((each) => readFileSync(each.copy, "utf8"))).toEqual(["// edited"]);
    expect(project.snapshot("generated")).toMatchObject(strangers);
    expect(await run(project, { check: true })).toEqual(CLEAN);
  });

  test("is not taken over by another", async () => {
    const outputs = [{ ...GO, dir: "../../relay" }];
    const project = createProject({
      ...contract("a/first", outputs),
      ...contract("b/second", outputs),
      ...firstFormat("relay", "first", ["types.go"]),
    });
    await expectRefusal(project, { path: "b" }, "from the first contract");
    await run(project, { path: "a" });
    expect(project.read("relay/types.go")).toContain("From a/first.");
  });
});
