import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { generate } from "../../generator/index.js";
import { loadContract } from "../../generator/load/index.js";
import { canonical } from "../../generator/load/json.js";
import { generateOutput } from "../../generator/targets/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { PYTHON, runTool } from "../../generator/verify/build/toolchain.js";
import { fixture, NOW } from "../contracts/jobs.js";
import { snippet } from "../docs/pages.js";
import { createProject } from "../support/project.js";
import { scratchFolder } from "../support/scratch.js";
import { hasPython, optionalProgram } from "../support/toolchains.js";
import { pythonLinters } from "./linters.js";

const dir = scratchFolder();
const site = join(dir, "site");

/** It stands for all of `requirements.txt`. */
const hasTools = hasPython && optionalProgram("mypy") !== undefined;

describe.runIf(hasTools)("a program that uses the generated Python", () => {
  beforeAll(async () => {
    cpSync("test/python/contracts", join(dir, "contracts"), { recursive: true });
    cpSync("test/python/consumer", site, { recursive: true });
    await generate({ path: join(dir, "contracts"), out: join(dir, "out") });
    const contract = loadContract("schemas/publishing");
    const publishing = await generateOutput({ contract, model: compile(contract), output: { target: "python" } });
    writeFiles(join(site, "publishing"), publishing);
    const options = ["--quiet", "--no-index", "--no-build-isolation", "--no-compile", "--target", site];
    await runTool(dir, PYTHON, ["-m", "pip", "install", ...options, "out/shop/python", "out/clashes/python"]);
    const [other] = readdirSync(join(dir, "out/shop")).filter((name) => name.startsWith("python-"));
    renameSync(join(dir, "out/shop", other!), join(site, "native"));
  });

  test("passes its tests, after installing with pip", async () => {
    expect(await runTool(site, PYTHON, ["-m", "pytest", "-q", "--tb=short"])).toMatch(/\b\d\d passed/);
    expect(readFileSync(join(site, "shop/py.typed"), "utf8")).toMatch(/^#/);
  });

  test("the fragments of the manual run", async () => {
    const job = fixture("PublishJob");
    const request = JSON.stringify({ job, context: { now: NOW } });
    const program = [
      `body = ${JSON.stringify(JSON.stringify(job))}`,
      snippet("docs/python.md", "parse_document"),
      snippet("docs/python.md", "FastAPI()"),
      "import json, fastapi.testclient",
      `print(fastapi.testclient.TestClient(app).post("/cancel", json=json.loads(${JSON.stringify(request)})).json()["state"])`,
    ];
    const [payload, state] = (await runTool(site, PYTHON, ["-c", program.join("\n")])).trim().split("\n");
    expect([payload, state]).toEqual([canonical(job.payload!), "cancelled"]);
  });

  test("passes mypy --strict, and the packages pass ruff", async () => {
    const packages = ["shop", "native", "clashes", "publishing"];
    await pythonLinters(site, packages)["ruff check"]!();
    await pythonLinters(site, [...packages, "test_values.py", "test_own_types.py"])["mypy --strict"]!();
  });
});

test.each([
  [{ "date-time": "UUID" }, "There is no conversion from date-time to UUID."],
  [{ "date-time": "Instant" }, '"Instant" is not the full name of something in Python.'],
  [{ "date-time": { type: "a.B", decode: "a.b; c", encode: "a.c" } }, '"a.b; c" is not the full name'],
])("%j is a fault in contract.json", async (types, message) => {
  const project = createProject({
    "shop/contract.json": { outputs: [{ target: "python", types }] },
    "shop/stamp.json": { type: "string", format: "date-time" },
  });
  await expect(generate({ path: project.path("shop"), out: project.path("out") })).rejects.toMatchObject({
    message: expect.stringMatching(new RegExp(`contract.json:\\d+:\\d+.*${message}`)),
  });
});
