// `0.1.1/` is a project as that release left it: its `init`, the programs of its getting-started page, a second contract, and
// what its `generate`, `migrate` and `hash` wrote. Never regenerate or edit it.
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject, type Project } from "../support/project.js";
import { cargoEnv, goEnv, hasCargo, hasGo } from "../support/toolchains.js";

const OLD = packagePath("test/upgrade/0.1.1");
const OK = { status: 0, stderr: "" };

function oldProject(): Project {
  const project = createProject();
  cpSync(OLD, project.dir, { recursive: true });
  return project;
}

/** The changelog's steps that apply to a project without faults or templates of its own. */
function upgradedProject(): Project {
  const project = oldProject();
  expect(project.run("generate")).toMatchObject(OK);
  return project;
}

function outputOf(project: Project, program: string, ...args: string[]): string {
  const env = { ...cargoEnv, ...goEnv };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project.dir, env, encoding: "utf8" });
  expect({ status, stderr }).toEqual(OK);
  return stdout;
}

test("one run of generate takes over the old output, leaves none of it behind, and touches nothing else", () => {
  const project = oldProject();
  const isOutput = ([path]: [string, string]) => /^(generated|published)\//.test(path);
  const filesOf = (from: Project, output: boolean) =>
    Object.fromEntries(Object.entries(from.snapshot(".")).filter((file) => isOutput(file) === output));
  const sources = filesOf(project, false);
  const fingerprint = () =>
    /CONTRACT_FINGERPRINT.*"(\w+)"/.exec(project.read("generated/orders/typescript/index.ts"))![1];
  const oldFingerprint = fingerprint();

  expect(JSON.parse(project.run("generate --json").stdout)).toMatchObject({ ok: true, replaced: [], kept: [] });
  expect(filesOf(project, false)).toEqual(sources);
  expect(fingerprint()).toBe(oldFingerprint);

  const fresh = createProject(sources);
  fresh.run("generate");
  expect(filesOf(project, true)).toEqual(filesOf(fresh, true));
});

test("a file that was edited by hand is known by the old tercet.sum", () => {
  const project = oldProject();
  const path = "generated/orders/go/types.go";
  project.write({ [path]: `${project.read(path)}// Mine.\n` });
  const { drift } = JSON.parse(project.run("generate --check --json").stdout);
  expect(drift.filter(({ edited }) => edited).map((found) => found.path)).toEqual([path]);
});

test("the checks of its workflow pass, and its fixtures hold", () => {
  const project = upgradedProject();
  expect(project.run("generate --check --format github")).toMatchObject(OK);
  expect(project.run("lint --format github")).toMatchObject(OK);
  expect(project.run(["breaking", "--against", `${OLD}/schemas`, "--format", "github"])).toMatchObject(OK);
  expect(project.run("verify --only typescript --samples 1").stdout).toMatch(/^OK: /m);
});

test("its messages are read, and written back byte for byte", () => {
  const project = oldProject();
  for (const name of ["orders", "accounts"]) {
    const path = `messages/${name}.jsonl`;
    expect(project.run(`migrate ${path} --schemas schemas/${name}`).stdout).toBe(project.read(path));
  }
  expect(project.run("hash order.json").stdout).toBe(project.read("order.sha256"));
});

test("its TypeScript program runs", () => {
  const tsx = packagePath("node_modules/.bin/tsx");
  expect(outputOf(upgradedProject(), tsx, "read.ts")).toBe("placed: ord_42 x 500\n");
});

test.runIf(hasGo)("its Go program writes the same message", () => {
  const project = upgradedProject();
  outputOf(project, "go", "-C", "writer", "mod", "tidy");
  expect(outputOf(project, "go", "-C", "writer", "run", ".")).toBe(project.read("order.json"));
});

test.runIf(hasCargo)("its Rust program runs", () => {
  const args = ["run", "--quiet", "--manifest-path", "reader/Cargo.toml"];
  expect(outputOf(upgradedProject(), "cargo", ...args)).toBe("placed: ord_42 x 500\n");
});
