import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createProject } from "../support/project.js";

test("an empty folder becomes a project that generates and validates", () => {
  const project = createProject();
  expect(project.run("init")).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(project.read("package.json")).scripts.codegen).toBe("tercet generate");
  expect(project.read(".gitattributes")).toContain("generated/** text eol=lf");
  expect(project.read(".gitignore")).toContain("node_modules/");
  expect(project.read(".github/workflows/contracts.yml")).toContain("tercet generate --check");
  const { $schema } = JSON.parse(project.read("schemas/orders/contract.json"));
  expect(existsSync(resolve(project.path("schemas/orders"), $schema))).toBe(true);
  expect(
    existsSync(resolve(project.dir, JSON.parse(project.read(".vscode/settings.json"))["json.schemas"][0].url)),
  ).toBe(true);

  expect(project.run("generate")).toMatchObject({ status: 0, stderr: "" });
  const fixtures = "schemas/orders/fixtures/1.0/Message";
  expect(project.run(`validate ${fixtures}/valid/order-placed.json`).stdout).toBe("OK: OrderPlaced 1.0\n");
  expect(project.run(`validate ${fixtures}/invalid/zero-quantity.json`).stdout).toMatch(/\/quantity: .*\[minimum\]/);
});

test("it overwrites nothing, and a second run changes nothing", () => {
  const mine = { ".gitattributes": "*.png binary\n", ".vscode/settings.json": "{}", "schemas/mine/a.json": "true" };
  const project = createProject({
    ...mine,
    "package.json": '{\n\t"name": "app",\n\t"scripts": {\n\t\t"codegen": "make"\n\t}\n}\n',
  });
  project.run("init");
  const once = project.snapshot(".");
  expect(once).toMatchObject(mine);
  expect(Object.keys(once).filter((path) => path.startsWith("schemas/"))).toEqual(["schemas/mine/a.json"]);
  expect(once["generated/.gitattributes"]).toContain("eol=lf");
  expect(once["package.json"]).toContain('\t\t"codegen": "make",\n\t\t"codegen:check": "tercet generate --check",\n');

  const { steps } = JSON.parse(project.run("init --json").stdout) as { steps: { action: string }[] };
  expect(new Set(steps.map(({ action }) => action))).toEqual(new Set(["kept"]));
  expect(project.snapshot(".")).toEqual(once);
});

test("a package.json that isn't UTF-8 is refused, and not rewritten with other letters", () => {
  const project = createProject({ "package.json": Buffer.from('{ "author": "é" }', "latin1") });
  expect(project.run("init")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("package.json:1:14: error: The file is not UTF-8"),
  });
  expect(Object.keys(project.snapshot("."))).toEqual(["package.json"]);
});

test("below the top of a repository, each project's workflow goes where GitHub looks", () => {
  const project = createProject({ ".git/HEAD": "", "apps/a/.keep": "" });
  project.run("init", "", "apps/a");
  for (const _ of [1, 2]) project.run(["init", "apps/b: ${{ c }}"]);
  const jobs = Object.entries(project.snapshot("."))
    .filter(([path]) => path.includes(".github"))
    .map(([path, text]) => [path, parse(text).jobs.contracts]);
  const runningIn = (folder: string) => ({
    defaults: { run: { "working-directory": folder } },
    steps: expect.arrayContaining([
      expect.objectContaining({
        with: expect.objectContaining({ "cache-dependency-path": `${folder}/package-lock.json` }),
      }),
    ]),
  });
  expect(jobs).toMatchObject([
    [".github/workflows/contracts-apps-b-c-.yml", runningIn("apps/b: ${{ '${{' }} c }}")],
    [".github/workflows/contracts.yml", runningIn("apps/a")],
  ]);
});
