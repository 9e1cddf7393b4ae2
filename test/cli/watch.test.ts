import { once } from "node:events";
import { existsSync, renameSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createProject, POINT, pointContract } from "../support/project.js";

const withField = (key: string): object => ({
  ...POINT,
  properties: { ...POINT.properties, [key]: { type: "string" } },
});

test("it regenerates only what changed, survives a faulty save, and follows references and removals", async () => {
  const project = createProject({
    ...pointContract("first"),
    ...pointContract("second"),
    "schemas/second/point.json": { title: "Place", type: "array", items: { $ref: "../../common/point.json" } },
    "common/point.json": POINT,
  });
  const child = project.start("generate --watch");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const until = async (text: string): Promise<string> => {
    await vi.waitFor(() => expect(output).toContain(text), { timeout: 60_000, interval: 20 });
    const seen = output;
    output = "";
    return seen;
  };
  await until("Watching schemas");

  project.write({ "schemas/first/point.json": "{ oops" });
  await until("Found");
  expect(project.read("generated/first/typescript/types.ts")).toContain("x: number");

  project.write({ "saved.tmp": withField("label") });
  renameSync(project.path("saved.tmp"), project.path("schemas/first/point.json"));
  expect(await until("generated/first/typescript: wrote")).not.toContain("second");
  expect(project.read("generated/first/typescript/types.ts")).toContain("label?: string");

  project.write({ "common/point.json": withField("colour") });
  expect(await until("generated/second/typescript: wrote")).not.toContain("first");

  rmSync(project.path("schemas/first"), { recursive: true });
  await until("tercet.sum: removed");
  expect(existsSync(project.path("generated/first"))).toBe(false);

  child.kill("SIGINT");
  expect((await once(child, "close"))[0]).toBe(0);
});

test("under --json, all its runs make one value", async () => {
  const child = createProject(pointContract("shapes")).start("generate --watch --json");
  let stdout = "";
  child.stdout.on("data", (chunk) => (stdout += chunk));
  await once(child.stderr, "data");
  child.kill("SIGTERM");
  await once(child, "close");
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, runs: [{ ok: true, outputs: [{ contract: "shapes" }] }] });
});
