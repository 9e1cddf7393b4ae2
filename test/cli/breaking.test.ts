import { execFileSync } from "node:child_process";
import { existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject, type Files, type Project } from "../support/project.js";
import { INTEGER, object, STRING } from "../compat/comparing.js";

const ORDER = "schemas/shop/order.json";
const SETTINGS = "schemas/shop/contract.json";
const SHOP: Files = { [SETTINGS]: { version: "1.0" }, [ORDER]: object({ id: STRING }) };

function git({ dir }: Project, ...args: string[]): string {
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    "-c",
    "protocol.file.allow=always",
  ];
  return execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8" });
}

function commit(project: Project): Project {
  git(project, "add", ".");
  git(project, "commit", "--quiet", "--message", "Release");
  return project;
}

/** `links` maps a path to the text of the link there. */
function repository(files: Files, links: Record<string, string> = {}): Project {
  const project = createProject(files);
  for (const [path, target] of Object.entries(links))
    symlinkSync(target.replace("TOP", project.dir), project.path(path));
  git(project, "init", "--quiet");
  return commit(project);
}

const UNCHANGED = { status: 0, stdout: expect.stringContaining("no change on the wire") };
const RETYPED = { status: 1, stdout: expect.stringContaining("the type changed from string to integer") };
const unreadable = (reason: string) => ({
  status: 2,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^error: The released edition can't be read.\n.*${reason}`, "s")),
});

test("it compares with a commit, and leaves the repository as it was", () => {
  const project = repository(SHOP);
  project.write({ [ORDER]: object({ id: INTEGER }) });
  git(project, "add", ".");
  const before = project.snapshot(".");
  expect(project.run("breaking --against HEAD")).toEqual({
    status: 1,
    stderr: "",
    stdout: `shop 1.0: needs a major bump (backward: breaking, forward: breaking)
  breaking    Order /id: the type changed from string to integer
              an old writer may send {"id":""}
              the new reader refuses it: /id must be an integer
              at schemas/shop/order.json:5:15
  error       the changes need a major bump, and the version is still 1.0
              at schemas/shop/contract.json:2:14
              fix: Set "version" to "2.0" in contract.json, or undo the breaking changes.

FAILED: 1 error in 1 contract.
`,
  });
  expect(project.snapshot(".")).toEqual(before);

  project.write({ [SETTINGS]: { version: "2.0" } });
  const { status, stdout } = project.run("breaking schemas/shop --against HEAD --json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).contracts).toMatchObject([
    {
      name: "shop",
      bump: "major",
      backward: "breaking",
      forward: "breaking",
      changes: [
        { id: expect.stringMatching(/^type-/), type: "Order", path: "/id", verdict: "breaking", witness: { id: "" } },
      ],
    },
  ]);
});

test("references that leave the contract's folder are read from the commit too", () => {
  const project = repository({
    ...SHOP,
    [ORDER]: object({ id: { $ref: "../../shared/id.json" } }),
    "shared/id.json": STRING,
  });
  project.write({ "shared/id.json": { ...STRING, minLength: 1 } });
  const [report] = JSON.parse(project.run("breaking --against HEAD --json").stdout).contracts;
  expect(report.changes).toMatchObject([{ type: "Order", path: "/id", verdict: "breaking" }]);
});

test("a new contract passes, and a removed one fails", () => {
  const project = repository(SHOP);
  project.write({ "schemas/mail/letter.json": STRING });
  expect(project.run("breaking schemas/mail --against HEAD")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("mail: a new contract"),
  });
  rmSync(project.path("schemas/shop"), { recursive: true });
  expect(project.run("breaking --against HEAD")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("shop 1.0: removed"),
  });
});

test("a fault in the released edition is located in the commit", () => {
  const project = repository({ ...SHOP, [ORDER]: "{" });
  project.write(SHOP);
  expect(project.run("breaking --against HEAD")).toMatchObject(unreadable(`HEAD:${ORDER}:1:2`));
});

// prettier-ignore
describe("a symbolic link", () => {
  const real = { "real/shop/contract.json": { version: "1.0" }, "real/shop/order.json": object({ id: STRING }) };

  test.each<[string, Files, Record<string, string>]>([
    ["to a file", { [SETTINGS]: { version: "1.0" } }, { [ORDER]: "../../real/shop/order.json" }],
    ["to a contract", { "schemas/.keep": "" }, { "schemas/shop": "../real/shop" }],
    ["to all the contracts, by way of another", {}, { schemas: "current", current: "real" }],
    ["with an absolute path", {}, { schemas: "TOP/real" }],
  ])("%s is followed within the commit", (_, files, links) => {
    const project = repository({ ...real, ...files }, links);
    expect(project.run("breaking --against HEAD")).toMatchObject(UNCHANGED);
    project.write({ "real/shop/order.json": object({ id: INTEGER }) });
    expect(project.run("breaking --against HEAD")).toMatchObject(RETYPED);
  });

  test("that is pointed elsewhere is a change", () => {
    const project = repository({ ...real, "next/shop/order.json": object({ id: INTEGER }) }, { schemas: "real" });
    rmSync(project.path("schemas"));
    symlinkSync("next", project.path("schemas"));
    expect(project.run("breaking schemas/shop --against HEAD")).toMatchObject(RETYPED);
  });

  test("to what the commit doesn't hold can't be read, unless it is of no use", () => {
    const outside = createProject(real).path("real");
    expect(repository({}, { schemas: outside }).run("breaking --against HEAD")).toMatchObject(unreadable("schemas is a link that leaves"));
    const ignoring = repository({ ...real, ".gitignore": "real\n" }, { schemas: "real" });
    expect(ignoring.run("breaking --against HEAD")).toMatchObject(unreadable("isn't committed"));
    expect(ignoring.run("breaking real --against HEAD")).toMatchObject(unreadable("git ignores real"));
    expect(repository(SHOP, { "schemas/README.md": "/nowhere" }).run("breaking --against HEAD")).toMatchObject(UNCHANGED);
  });
});

// prettier-ignore
test.each<[string, string, Files, string]>([
  ["that holds the contracts", "schemas", { "other.txt": "" }, "schemas/shop"],
  ["that holds one of them", "schemas/more", SHOP, "schemas"],
  ["that a contract refers to", "vendor", { [ORDER]: { $ref: "../../vendor/shop/order.json" } }, "schemas"],
])("a submodule %s is read at its released commit", (_, folder, files, path) => {
  const project = repository(files);
  git(project, "submodule", "--quiet", "add", repository({ "shop/order.json": object({ id: STRING }) }).dir, folder);
  commit(project);
  expect(project.run(`breaking ${path} --against HEAD`)).toMatchObject(UNCHANGED);

  project.write({ [`${folder}/shop/order.json`]: object({ id: INTEGER }) });
  commit({ ...project, dir: project.path(folder) });
  expect(project.run(`breaking ${path} --against HEAD`)).toMatchObject(RETYPED);
  rmSync(project.path(`${folder}/.git`));
  expect(project.run(`breaking ${path} --against HEAD`)).toMatchObject(unreadable(`${folder} is a submodule without its commit`));
});

describe("an installed package", () => {
  const lock = (version: string, other = "1.0.0") => ({
    packages: { "node_modules/@shop/ids": { version }, "node_modules/other": { version: other } },
  });
  const files = {
    ".gitignore": "node_modules\n",
    "package-lock.json": lock("1.0.0"),
    [ORDER]: object({ id: { $ref: "../../node_modules/@shop/ids/id.json" } }),
    "node_modules/@shop/ids/id.json": STRING,
  };

  test("stands for the released one while its version is the same", () => {
    const project = repository(files);
    project.write({ "package-lock.json": lock("1.0.0", "2.0.0") });
    expect(project.run("breaking --against HEAD")).toMatchObject(UNCHANGED);
    project.write({ "package-lock.json": lock("1.1.0") });
    expect(project.run("breaking --against HEAD")).toMatchObject(unreadable("package-lock.json had another version"));
  });

  test("is read from the commit if it is a link to a workspace", () => {
    const project = repository(files);
    renameSync(project.path("node_modules/@shop/ids"), project.path("ids"));
    symlinkSync("../../ids", project.path("node_modules/@shop/ids"));
    commit(project).write({ "ids/id.json": INTEGER });
    expect(project.run("breaking --against HEAD")).toMatchObject(RETYPED);
  });
});

test("a reference by an absolute path would compare the working tree with itself", () => {
  const project = repository({ "id.json": STRING });
  project.write({ [ORDER]: { $ref: `file://${project.path("id.json")}` } });
  expect(commit(project).run("breaking --against HEAD")).toMatchObject(unreadable("id.json, which is not read from"));
});

test("from a subfolder, annotations have paths from the top of the repository", () => {
  const top = repository({ [`apps/shop/${ORDER}`]: object({ id: STRING }) });
  top.write({ [`apps/shop/${ORDER}`]: object({ id: { ...INTEGER, format: "odd" } }) });
  for (const command of ["breaking --against HEAD", "lint", "generate --check"]) {
    const files = top.run(`${command} --format github`, "", "apps/shop").stdout.match(/(?<=file=)[^/]+\/[^/]+/g);
    expect(new Set(files)).toEqual(new Set(["apps/shop"]));
  }
});

test("a ref is only ever text", () => {
  const project = repository(SHOP);
  for (const ref of ["--output=made", "HEAD; touch made", "HEAD..HEAD"]) {
    expect(project.run(["breaking", `--against=${ref}`])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(`"${ref}" is neither a path nor a commit`),
    });
  }
  expect(existsSync(project.path("made"))).toBe(false);
});

test("a schema's text stays text in annotations and in Markdown", () => {
  const key = "a|<b>\n::error::@c";
  const project = createProject({ "old.json": object({}), "new.json": object({ [key]: STRING }, [key]) });
  const linesOf = (format: string): string[] =>
    project.run(`breaking new.json --against old.json --format ${format}`).stdout.trimEnd().split("\n");

  const annotations = linesOf("github");
  expect(annotations.map((line) => /^::\w+|^FAILED/.exec(line)?.[0])).toEqual([
    "::error",
    "::error",
    "::notice",
    "FAILED",
  ]);
  expect(annotations[1]).toMatch(
    /^::error file=new\.json,line=4,col=5,title=new%3A breaking change::New \/a\|<b>%0A::error::/,
  );

  const row = linesOf("markdown").find((line) => line.startsWith("| breaking"))!;
  expect(row.split(/(?<!\\)\|/)).toHaveLength(6);
  expect(row).not.toMatch(/<b>|@c/);
});
