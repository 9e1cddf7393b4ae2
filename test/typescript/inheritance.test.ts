import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { bundleOf, evaluatorOf, generate, summary } from "./contracts.js";

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const extend = (base, properties, required = []) => ({ allOf: [ref(base), { properties, required }] });
const text = { type: "string" };

const PROTOCOL = {
  $defs: {
    Request: {
      type: "object",
      properties: { seq: { type: "integer" }, command: text, body: {}, trace: text },
      required: ["seq", "command"],
    },
    Timed: extend("Request", { at: text }),
    Step: extend("Timed", { command: { const: "step" }, body: ref("Timed"), trace: false }, ["body"]),
    Ack: { allOf: [ref("Request"), { maxProperties: 3 }] },
    Labelled: { ...extend("Request", {}), additionalProperties: { type: ["string", "integer"] } },
  },
};

const CONSUMER = `import type { Ack, Step } from "./api/index.js";
export const ack: Ack = { seq: 1, command: "any", body: [1] };
export const step: Step = { seq: 1, command: "step", at: "noon", body: { seq: 2, command: "next" } };
// @ts-expect-error An inherited field is still required.
export const unnumbered: Ack = { command: "any" };
// @ts-expect-error A narrowed field keeps its own type.
export const other: Step = { ...step, command: "next" };
// @ts-expect-error A field that the extension forbids is gone.
step.trace;
`;

async function fileOf(schema, path) {
  return (await generate(schema)).find((file) => file.path === path).text;
}

test("an interface extends the type that it includes, without the fields that it changes", async () => {
  const files = await generate(PROTOCOL);
  expect(files.find(({ path }) => path === "types.ts").text.match(/(?<=^export interface ).*/gm)).toEqual([
    "Ack extends Request {}",
    "Labelled {",
    "Request {",
    'Step extends Omit<Timed, "command" | "body" | "trace"> {',
    "Timed extends Request {",
  ]);

  const dir = mkdtempSync(join(tmpdir(), "tercet-inheritance-"));
  try {
    const compilerOptions = { target: "ES2022", module: "NodeNext", types: [], noEmit: true, strict: true };
    writeFiles(join(dir, "api"), files);
    writeFiles(dir, [
      { path: "consumer.ts", text: CONSUMER },
      { path: "tsconfig.json", text: JSON.stringify({ compilerOptions }) },
    ]);
    const tsc = spawnSync(process.execPath, [packagePath("node_modules/typescript/bin/tsc"), "--project", dir]);
    expect([`${tsc.stdout}${tsc.stderr}`, tsc.status]).toEqual(["", 0]);
  } finally {
    rmSync(dir, { recursive: true });
  }
});

test("beside a type of yours called Omit, an interface that changes a field lists them all", async () => {
  const types = await fileOf({ $defs: { ...PROTOCOL.$defs, Omit: text } }, "types.ts");
  expect(types).toContain("export interface Step {\n  seq: number;");
});

test("a described schema that is repeated is written once, and each JSON Schema has it in place", async () => {
  const meta = { type: "object", description: "Whatever the sender wants to pass on, which no receiver reads." };
  const holder = (key) => ({ type: "object", properties: { meta, [key]: text } });
  const files = await generate({ $defs: { Left: holder("a"), Right: holder("b") } });
  expect(files.find(({ path }) => path === "schemas.ts").text.split(meta.description)).toHaveLength(2);
  const api = runInNewContext(`${bundleOf(files)}; api`);
  const { $schema: _, ...written } = api.RightSchema["~standard"].jsonSchema.input({ target: "draft-2020-12" });
  expect(JSON.parse(JSON.stringify(written))).toEqual(holder("b"));
});

test.each([
  text,
  { type: "integer", minimum: 1 },
  { type: ["string", "null"], "x-message": "Give a name." },
  { type: "string", const: "a" },
  { enum: [1, "a"] },
  { minLength: 2 },
  { type: "array", items: text },
  { type: "object", required: ["inner"] },
  { anyOf: [text, { type: "object", required: ["a"] }] },
  { not: text },
  {},
])("an absent member of %j is required, and has no other issue", (member) => {
  const { parse, validate } = evaluatorOf({ type: "object", properties: { member }, required: ["member"] });
  expect(summary(parse("{}"))).toBe("validation_error, /member required");
  expect(validate({ member: undefined }).error.issues).toEqual([
    { path: "/member", keyword: "required", message: "is required" },
  ]);
});
