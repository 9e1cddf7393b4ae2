import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { createProject, type Files, type Project } from "../support/project.js";
import { INTEGER, object, STRING } from "../compat/comparing.js";

const ORDER = "schemas/shop/order.json";
const SETTINGS = "schemas/shop/contract.json";
const SHOP: Files = { [SETTINGS]: { version: "1.0" }, [ORDER]: object({ id: STRING }) };

function git({ dir }: Project, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8" });
}

function repository(files: Files): Project {
  const project = createProject(files);
  git(project, "init", "--quiet");
  git(project, "add", ".");
  git(project, "commit", "--quiet", "--message", "Release");
  return project;
}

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
  expect(project.run("breaking --against HEAD")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`HEAD:${ORDER}:1:2`),
  });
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
