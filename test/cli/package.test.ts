import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject, pointContract } from "../support/project.js";

const TSC = packagePath("node_modules/typescript/bin/tsc");

const CONSUMER = `
import { createValidator, generate, type ContractView } from "tercet";

const name: ContractView["name"] = (await generate()).outputs[0].contract;
const { valid } = await createValidator()({ name: "point", chunks: [new TextEncoder().encode('{"x":1,"y":2}')] });
console.log(name, valid[0].type);
// @ts-expect-error The options are typed.
export const misspelt = () => generate({ chek: true });
`;

test("the packed files and the dependencies make a typed library, which needs no types for Node", () => {
  execFileSync(process.execPath, [TSC, "-p", packagePath("generator/tsconfig.types.json")]);
  const listing = execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], {
    cwd: packagePath(),
    encoding: "utf8",
  });
  const packed = (Object.values(JSON.parse(listing))[0] as { files: { path: string }[] }).files.map(({ path }) => path);
  expect(packed).toEqual(expect.arrayContaining(["LICENSE", "generator/dist/tercet.js", "templates/go/types.hbs"]));

  const project = createProject({
    ...pointContract("shapes"),
    "package.json": { type: "module" },
    "main.ts": CONSUMER,
  });
  for (const path of packed) cpSync(packagePath(path), project.path(`node_modules/tercet/${path}`));
  for (const name of Object.keys(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).dependencies)) {
    if (name.startsWith("@")) project.write({ [`node_modules/${name.split("/")[0]}/.keep`]: "" });
    symlinkSync(packagePath("node_modules", name), project.path(`node_modules/${name}`), "junction");
  }
  const node = (...args: string[]): object => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project.dir, encoding: "utf8" });
    return { status, output: stdout + stderr };
  };
  expect(node(TSC, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts")).toEqual({
    status: 0,
    output: "",
  });
  expect(node("main.js")).toEqual({ status: 0, output: "shapes Point\n" });
});

test("a copy that wasn't built says what to do", () => {
  const project = createProject({ "launch.mjs": readFileSync(packagePath("generator/launch.js"), "utf8") });
  const { status, stderr } = spawnSync(process.execPath, [project.path("launch.mjs")], { encoding: "utf8" });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^This copy of Tercet has not been built\..*npm pack/s);
});
