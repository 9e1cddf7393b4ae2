import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext, runInThisContext } from "node:vm";
import { sValidator } from "@hono/standard-validator";
import { buildSync } from "esbuild";
import { Hono } from "hono";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { createRandom } from "../../generator/samples/random.js";
import { HEADER_PATTERN } from "../../generator/targets/header.js";
import { typescript } from "../../generator/targets/typescript/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { randomSchema } from "../support/random-schema.js";
import { generate, summary } from "./contracts.js";

const ref = (name: string): object => ({ $ref: `#/$defs/${name}` });
const record = (properties: object, required: string[] = []): object => ({ type: "object", properties, required });
const text = { type: "string" };

const SHOP = {
  $defs: {
    Message: { oneOf: [ref("Ping"), ref("Placed")] },
    Ping: record({ type: { const: "ping" }, schema_version: text, note: text }, ["type", "schema_version"]),
    Placed: record({ type: { const: "placed" }, schema_version: text, order: ref("Order") }, [
      "type",
      "schema_version",
      "order",
    ]),
    Order: record(
      {
        id: ref("OrderId"),
        colour: ref("Colour"),
        size: { type: "integer", default: 2 },
        total: { type: "integer", format: "int64" },
        placed_at: { type: "string", format: "date-time" },
        lines: { type: "array", items: { type: "array", items: { type: ["integer", "null"] } } },
        labels: { type: "object", additionalProperties: text },
      },
      ["id", "colour"],
    ),
    Closer: record({ by: text }, ["by"]),
    Ticket: {
      ...record({ state: { enum: ["open", "closed"] }, closings: { type: "integer" }, note: text }, [
        "state",
        "closings",
      ]),
      "x-lifecycle": {
        field: "state",
        transitions: { open: ["closed"], closed: [] },
        context: ref("Closer"),
        guards: [{ id: "staff", rule: "['staff'].exists(role, role == context.by)", message: "Only staff." }],
        effects: [{ remove: ["note"], set: { closings: "self.closings + 1" } }],
      },
    },
    OrderId: { ...text, "x-opaque": true },
    UserId: { ...text, "x-opaque": true },
    Colour: { enum: ["blue", "dark-red"], "x-open": true },
    Pair: { type: "array", prefixItems: [text, { type: "number" }, { type: "boolean" }], minItems: 1, items: false },
    Shape: {
      "x-open": true,
      oneOf: [
        record({ kind: { const: "circle" }, radius: { type: "number" } }, ["kind", "radius"]),
        record({ kind: { const: "square" }, side: { type: "number" } }, ["kind", "side"]),
      ],
    },
  },
};

const SHOP_SETTINGS = {
  version: "1.2",
  envelope: { root: "Message", versionField: "schema_version", policy: "tolerant" },
  constants: { LIMITS: { sizes: [1, 2] } },
} as const;

const NASTY = "*/ throw 1; /* {{x}} \u2028 @internal @ts-nocheck </script> `${x}` \\";
const KEYS = ["__proto__", "constructor", "value", "new", "", "a b", "$ref", "1", NASTY];
const GLOBALS = ["Error", "Array", "Record", "Set", "RegExp", "Uint8Array", "Check", "Entry", "Compatible", "Infinity"];

const HOSTILE = {
  $defs: {
    ...Object.fromEntries(GLOBALS.map((name) => [name, record({ items: { type: "array", items: ref("Object") } })])),
    Object: { enum: [NASTY, "__proto__", "a", "b", "c", "d", "e"], description: NASTY, deprecated: true },
    Keys: {
      ...record(Object.fromEntries(KEYS.map((key) => [key, { ...text, description: NASTY, default: NASTY }]))),
      additionalProperties: { type: "integer" },
    },
    KeysSchema: { ...text, pattern: "^/\\*[*/\\]\\n]+\\*/$", "x-message": NASTY },
    ContractError: { ...text, pattern: "(/\\*)\\1" },
  },
};

const HOSTILE_SETTINGS = { version: "1.0", constants: { default: 1, Error: 2, parseKeys: 3, runtime: NASTY } };

const STRICTEST = {
  target: "ES2022",
  lib: ["ES2022"],
  module: "NodeNext",
  types: [],
  noEmit: true,
  declaration: true,
  allowImportingTsExtensions: true,
  allowUnreachableCode: false,
  strict: true,
  erasableSyntaxOnly: true,
  isolatedDeclarations: true,
  exactOptionalPropertyTypes: true,
  noFallthroughCasesInSwitch: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noPropertyAccessFromIndexSignature: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
};

const dir = mkdtempSync(join(tmpdir(), "tercet-typescript-"));

beforeAll(async () => {
  writeFiles(join(dir, "shop"), await generate(SHOP, SHOP_SETTINGS));
  writeFiles(join(dir, "frozen"), await generate(SHOP, {}, { readonly: true, importExtension: ".ts" }));
  writeFiles(join(dir, "hostile"), await generate(HOSTILE, HOSTILE_SETTINGS));
  const contract = loadContract(packagePath("schemas/publishing"));
  const output = { target: "typescript" };
  writeFiles(join(dir, "publishing"), await typescript({ contract, model: compile(contract), output }));
  const random = createRandom(5);
  for (let index = 0; index < 25; index++) {
    writeFiles(join(dir, `random${index}`), await generate(randomSchema(random), {}, { readonly: index % 2 === 0 }));
  }
  writeFiles(dir, [
    { path: "package.json", text: '{ "type": "module" }' },
    { path: "tsconfig.json", text: JSON.stringify({ compilerOptions: STRICTEST }) },
  ]);
  copyFileSync(packagePath("test/typescript/consumer.ts.txt"), join(dir, "consumer.ts"));
  copyFileSync(packagePath("node_modules/@standard-schema/spec/dist/index.d.ts"), join(dir, "standard-schema.d.ts"));
});

afterAll(() => rmSync(dir, { recursive: true, force: true }));

function bundle(source: string): string {
  const stdin = { contents: source, resolveDir: dir };
  const options = { bundle: true, write: false, minify: true, format: "iife", globalName: "bundled" } as const;
  return buildSync({ stdin, ...options }).outputFiles[0]!.text;
}

describe("a project that vendors generated TypeScript", () => {
  test("compiles under the strictest options, and not its mistakes", () => {
    const tsc = spawnSync(process.execPath, [packagePath("node_modules/typescript/bin/tsc"), "--project", dir]);
    expect(`${tsc.stdout}${tsc.stderr}`).toBe("");
    expect(tsc.status).toBe(0);
  });

  test("compiles without strict", () => {
    const use = `import { parseOrder } from "./shop/index.js";
      const result = parseOrder("{}");
      export const said: string = result.ok ? result.value.id : result.error.code;`;
    const compilerOptions = { target: "ES2022", module: "NodeNext", types: [], noEmit: true, strict: false };
    const loose = { compilerOptions, include: ["loose.ts", "shop", "publishing"] };
    writeFiles(dir, [
      { path: "loose.ts", text: use },
      { path: "tsconfig.loose.json", text: JSON.stringify(loose) },
    ]);
    const project = join(dir, "tsconfig.loose.json");
    const tsc = spawnSync(process.execPath, [packagePath("node_modules/typescript/bin/tsc"), "--project", project]);
    expect(`${tsc.stdout}${tsc.stderr}`).toBe("");
  });

  test("runs with no module, no eval and nothing of Node", () => {
    const options = { contextCodeGeneration: { strings: false } };
    const consumer = runInNewContext(`${bundle('export * from "./consumer.ts"')}; bundled`, { TextDecoder }, options);
    const { shop, hostile, ping, order } = consumer;

    expect(shop.encodeMessage(ping)).toBe('{"note":"hello","schema_version":"1.2","type":"ping"}');
    expect(shop.encodeOrder(order)).toBe('{"colour":"dark-red","id":"o-1","size":2}');
    expect(consumer.describe(shop.parseMessage(Buffer.from(shop.encodePing(ping))).value)).toBe("hello");
    expect(consumer.area(shop.parseShape('{"kind":"star"}').value)).toBe("unknown: star");
    expect(shop.LIMITS).toEqual({ sizes: [1, 2] });
    expect(shop.toDate("2026-01-01T01:00:00+01:00").toISOString()).toBe("2026-01-01T00:00:00.000Z");

    const future = '{"type":"ping","schema_version":"2.0","n":1}';
    expect(shop.parseMessage(future).error.code).toBe("incompatible_version");
    expect(shop.peekEnvelope(future)).toEqual({ type: "ping", schema_version: "2.0" });
    expect(["[", '["a"]', "null"].map((input) => shop.peekEnvelope(input))).toEqual([{}, {}, {}]);
    expect(["1.9", "2.0", "1.02"].map((version) => shop.isCompatible(version))).toEqual([true, false, false]);

    const standard = shop.OrderSchema["~standard"];
    expect(standard.validate(order)).toEqual({ value: order });
    expect(standard.validate({ ...order, lines: [["x"]], labels: { "0/~": 1 } }).issues).toMatchObject([
      { path: ["labels", "0/~"] },
      { path: ["lines", 0, 0] },
    ]);

    expect(JSON.parse(hostile.encodeKeys(hostile.makeKeys()))).toEqual(
      Object.fromEntries(KEYS.map((key) => [key, NASTY])),
    );
    expect(hostile.validateKeysSchema("x").error.issues[0].message).toBe(NASTY);
    expect(hostile.isKeysSchema("/*]\n*/")).toBe(true);
    expect(hostile.KeysStandardSchema["~standard"].vendor).toBe("tercet");
    expect([hostile.default_CONSTANT, hostile.Error_CONSTANT, hostile.parseKeys]).toEqual([1, 2, 3]);
    expect([hostile.parseKeysType("{}").ok, hostile.isCompatibleType({})]).toEqual([true, true]);
  });

  test("gives Hono a Standard Schema", async () => {
    const { OrderSchema } = runInThisContext(
      `(() => { ${bundle('export * from "./shop/index.ts"')}; return bundled; })()`,
    );
    const app = new Hono().post("/orders", sValidator("json", OrderSchema), (c) => c.json(c.req.valid("json")));
    const post = async (body: object): Promise<unknown[]> => {
      const headers = { "content-type": "application/json" };
      const response = await app.request("/orders", { method: "POST", headers, body: JSON.stringify(body) });
      return [response.status, await response.json()];
    };
    expect(await post({ id: "o-1", colour: "blue" })).toEqual([200, { id: "o-1", colour: "blue" }]);
    expect(await post({ id: "o-1" })).toMatchObject([400, { error: [{ path: ["colour"], message: "is required" }] }]);
  });

  test("makes a transition on a copy, and checks the value, then the context, the edge and the guards", () => {
    const { transitionTicket } = runInNewContext(`${bundle('export * from "./shop/index.ts"')}; bundled`, {
      TextDecoder,
    });
    const ticket = Object.freeze({ state: "open", closings: 1, note: "n" });
    expect(transitionTicket(ticket, "closed", { by: "staff" }).value).toEqual({ state: "closed", closings: 2 });
    expect(summary(transitionTicket({ ...ticket, note: NaN }, "closed", {}))).toBe("validation_error, /note type");
    expect(summary(transitionTicket(ticket, "open", {}))).toBe("validation_error, /by required");
    expect(summary(transitionTicket(ticket, "open", { by: "staff" }))).toMatch(/^transition_refused, .*x-lifecycle$/);
    expect(summary(transitionTicket(ticket, "closed", { by: "guest" }))).toMatch(/^transition_refused, .*guard:staff$/);
  });

  test("bundles only what it imports", () => {
    const small = bundle('export { parsePair } from "./shop/index.ts"');
    expect(small).not.toMatch(/schema_version|radius|~standard/);
    expect(small.length).toBeLessThan(12_500);
  });

  test("gets a header on each file, only the runtime that it needs, and the chosen import extension", async () => {
    const files = await generate(text, {}, { importExtension: "" });
    for (const file of files) expect(file.text.split("\n")[0], file.path).toMatch(HEADER_PATTERN);
    const { text: runtime } = files.find(({ path }) => path === "runtime/index.ts")!;
    expect(runtime.match(/(?<=^export function )(parse|holds|sha256|transition|automaton|isMultipleOf)\b/gm)).toEqual([
      "parse",
    ]);
    expect(files.filter((file) => file.text.includes('.js"'))).toEqual([]);
    expect(readFileSync(join(dir, "hostile/types.ts"), "utf8")).not.toMatch(/^ *\/?\*.*@(internal|ts-nocheck)/m);
  });
});
