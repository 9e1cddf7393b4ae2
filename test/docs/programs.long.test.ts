// The pages' fragments of code, each set in a program. Those of docs/rust.md are doc tests of test/rust/consumer.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject, type Project } from "../support/project.js";
import { goEnv, hasGo } from "../support/toolchains.js";
import { snippet } from "./pages.js";

const fixture = (path: string) => JSON.parse(readFileSync(packagePath("schemas", `${path}.json`), "utf8"));
const heartbeat = fixture("sync/fixtures/1.5/Message/valid/heartbeat");
const quoted = (value: object): string => JSON.stringify(JSON.stringify(value));
const SYNC = '"./generated/sync/typescript/index.js"';

function projectWith(...contracts: string[]): Project {
  const project = createProject({ "package.json": { type: "module" } });
  symlinkSync(packagePath("node_modules"), project.path("node_modules"));
  for (const name of contracts) expect(project.run(["generate", packagePath("schemas", name)]).status).toBe(0);
  return project;
}

function outputOf(project: Project, program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project.dir, env: goEnv, encoding: "utf8" });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}

test("the TypeScript fragments type-check and run", () => {
  const project = projectWith("sync", "publishing");
  const open = { "x-open": true, oneOf: [{ $ref: "#/$defs/Circle" }, { $ref: "#/$defs/Dot" }] };
  const shape = (kind: string, more: object) => ({
    type: "object",
    properties: { kind: { const: kind }, ...more },
    required: ["kind", ...Object.keys(more)],
  });
  project.write({
    "shape.json": {
      ...open,
      $defs: { Circle: shape("circle", { radius: { type: "number" } }), Dot: shape("dot", {}) },
    },
    "parse.ts": `const frame = ${quoted(heartbeat)};
      ${snippet("docs/typescript.md", "parseMessage(frame)")}`,
    "open.ts": `import { parseShape, type Shape } from "./generated/shape/typescript/index.js";
      function radius(shape: Shape) { ${snippet("docs/typescript.md", "switch (shape.kind)")} }
      const result = parseShape('{"kind":"star"}');
      if (result.ok) radius(result.value);`,
    "hono.ts": `import { sValidator } from "@hono/standard-validator";
      import { Hono } from "hono";
      import { MessageSchema } from ${SYNC};
      const app = new Hono();
      ${snippet("docs/typescript.md", "sValidator")}
      const request = { method: "POST", headers: { "content-type": "application/json" }, body: ${quoted(heartbeat)} };
      console.log(await (await app.request("/messages", request)).text());`,
    "reply.ts": `import { randomUUID } from "node:crypto";
      import { encodeMessage, isMessageId, makeErrorMessage, parseMessage, peekEnvelope } from ${SYNC};
      const frame = ${quoted({ ...heartbeat, schema_version: "2.0" })};
      const socket = { send: (text: string) => console.log(JSON.parse(text).payload.in_reply_to) };
      ${snippet("docs/evolving.md", "peekEnvelope")}`,
    "transition.ts": `import { transitionPublishJob, type Approval, type PublishJob } from "./generated/publishing/typescript/index.js";
      const job: PublishJob = JSON.parse(${quoted({ ...fixture("publishing/fixtures/1.2/PublishJob/valid/minimal"), state: "reviewed" })});
      const approval: Approval = JSON.parse(${quoted(fixture("publishing/fixtures/1.2/Approval/valid/minimal"))});
      const now = approval.approved_at;
      approval.approved_payload_sha256 = "0".repeat(64);
      ${snippet("docs/contracts.md", "transitionPublishJob")}`,
    "main.ts": ["parse", "open", "hono", "reply", "transition"]
      .map((name) => `await import("./${name}.js");`)
      .join("\n"),
    "tsconfig.json": {
      compilerOptions: { module: "NodeNext", types: ["node"], strict: true, skipLibCheck: true, noEmit: true },
      files: ["main.ts"],
    },
  });
  expect(project.run("generate shape.json").status).toBe(0);
  expect(outputOf(project, "node_modules/.bin/tsc")).toBe("");
  const output = outputOf(project, process.execPath, "--import", "tsx", "main.ts");
  expect(output).toContain(`${heartbeat.payload.node_id}\n{"type":"heartbeat"}\n${heartbeat.message_id}\n`);
  expect(output).toContain("unknown shape star");
  expect(output).toContain("guard:approval-hash");
});

test("the library's example runs against the built package", () => {
  const project = createProject({
    "main.mjs": snippet("docs/commands.md", 'from "tercet"'),
    "orders.jsonl": '{"type":"order_placed","schema_version":"1.0","order_id":"ord_1","quantity":0}\n',
  });
  project.run("init");
  project.run("generate");
  mkdirSync(project.path("node_modules"));
  symlinkSync(packagePath(), project.path("node_modules/tercet"));
  expect(outputOf(project, process.execPath, "main.mjs")).toMatch(/^0 1\n.*validation_error/s);
});

test.runIf(hasGo)("the Go fragment builds and runs", () => {
  const project = projectWith("sync");
  project.write({
    "go.mod": `module example.com/page
      go 1.21
      require example.com/sync/protocol v0.0.0
      replace example.com/sync/protocol => ./generated/sync/go`,
    "main.go": `package main
      import ("errors"; "fmt"; "log/slog"; "example.com/sync/protocol")
      func touch(id any) { fmt.Println(id) }
      func reply(code any, issues any) error { return fmt.Errorf("%v", code) }
      func handle(frame []byte) error {
        ${snippet("docs/go.md", "ParseMessage(frame)")}
        return nil
      }
      func main() { fmt.Println(handle([]byte(${quoted(heartbeat)})), handle([]byte("{"))) }`,
  });
  expect(outputOf(project, "go", "run", ".")).toBe(`${heartbeat.payload.node_id}\n<nil> invalid_json\n`);
});
