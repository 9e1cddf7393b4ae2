import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { cycles } from "../generator/load/graph.js";

/** A folder may import those before it. */
const ORDER = [
  "load",
  "checks",
  "model",
  "compile",
  "contracts",
  "targets",
  "output",
  "evaluate",
  "solver",
  "samples",
  "documents",
  "infer",
  "verify",
  "compat",
  "lint",
  "index",
  "cli",
];

const imports = readdirSync("generator", { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts") && !path.startsWith("dist/"))
  .flatMap((from) =>
    [
      ...readFileSync(`generator/${from}`, "utf8").matchAll(
        /(?:^\} from|^(?:import|export) [^\n"`]* from|\bimport\()\s?"(\.[^"]+)"/gm,
      ),
    ]
      .map(([, path]) => ({ from, to: posix.join(posix.dirname(from), path!) }))
      .filter(({ to }) => !to.startsWith("../")),
  );

test("imports run one way", () => {
  const rank = (path: string): number => ORDER.indexOf(path.split(/[/.]/)[0]!);
  expect(imports.length).toBeGreaterThan(500);
  expect(imports.filter(({ from, to }) => rank(to) < 0 || rank(to) > rank(from))).toEqual([]);
});

test("no target imports another", () => {
  const target = (path: string) => /^targets\/(\w+)\//.exec(path)?.[1];
  expect(imports.filter(({ from, to }) => target(from) && target(to) && target(from) !== target(to))).toEqual([]);
});

test("no import leads back to its own file, even one of types", () => {
  const files = new Map(imports.map(({ from }) => [from, []]));
  for (const { from, to } of imports) files.get(from).push(to.replace(/\.js$/, ".ts"));
  expect(cycles(files.keys(), (file) => files.get(file) ?? []).map((cycle) => cycle.sort().join(" "))).toEqual([]);
});
