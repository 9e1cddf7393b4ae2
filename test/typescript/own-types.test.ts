import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject } from "../support/project.js";
import { summary } from "./contracts.js";

const text = (format) => ({ type: "string", format });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const record = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const Money = record({ cents: { type: "integer" } });
/** Only the contract that owns the type knows of its secret. */
const BANK = { $defs: { Money: record({ ...Money.properties, card: text("password") }, ["cents"]) } };

const ORDER = {
  title: "Order",
  ...record(
    {
      at: text("date-time"),
      day: { ...text("date"), type: ["string", "null"] },
      blobs: { type: "array", items: text("byte") },
      id: text("int64"),
      price: text("decimal"),
      total: ref("Money"),
      rates: { type: "object", additionalProperties: text("decimal") },
      pair: { type: "array", prefixItems: [{ type: "integer" }], items: false },
      parent: { $ref: "#", description: "The order before." },
    },
    ["at"],
  ),
  $defs: { Money, Cat: record({ kind: { const: "cat", default: "cat" } }, []) },
};

const TYPES = {
  "date-time": "Date",
  date: "Date",
  byte: "Uint8Array",
  int64: "bigint",
  decimal: {
    type: "../../../price.js#Price",
    decode: "../../../price.js#toPrice",
    encode: "../../../price.js#fromPrice",
  },
  Money: "../../bank/typescript/index.js#Money",
};

const PRICE = `export class Price { constructor(readonly text: string) {} }
export function toPrice(text: string): Price { if (text.includes("e")) throw new Error(text); return new Price(text); }
export function fromPrice(price: Price): string { return price.text; }`;

const MAIN = `import { makeMoney } from "./generated/bank/typescript/index.js";
import { type Cat, type Order, makeCat, makeOrder, withExtra } from "./generated/shop/typescript/index.js";
import { Price } from "./price.js";
export * from "./generated/shop/typescript/index.js";
export { encodeMoney as encodeAtBank } from "./generated/bank/typescript/index.js";
export const built: Order = withExtra(
  makeOrder({ at: new Date(0), id: 5n, price: new Price("1.50"), total: makeMoney({ cents: 1 }), blobs: [new Uint8Array([104, 105])] }),
  { trace: "t", id: "ignored" },
);
export const tagged: Cat & { kind: "cat" } = makeCat();
// @ts-expect-error A misspelt field still fails.
makeOrder({ at: new Date(0), prise: new Price("1") });`;

function shop(types, more = {}) {
  return createProject({
    "schemas/bank/money.json": BANK,
    "schemas/bank/contract.json": { outputs: [{ target: "typescript" }] },
    "schemas/shop/order.json": { ...ORDER, ...more },
    "schemas/shop/contract.json": { outputs: [{ target: "typescript", types }] },
    "price.ts": PRICE,
    "main.ts": MAIN,
    "package.json": { type: "module" },
    "tsconfig.json": {
      compilerOptions: { strict: true, module: "NodeNext", target: "ES2022", noEmit: true, types: [] },
    },
  });
}

test("a program holds its own types, and the JSON is checked", async () => {
  const project = shop(TYPES);
  expect((await project.run("generate")).status).toBe(0);
  const tsc = spawnSync(process.execPath, [
    packagePath("node_modules/typescript/bin/tsc"),
    "--project",
    project.path("."),
  ]);
  expect(`${tsc.stdout}`).toBe("");
  buildSync({ entryPoints: [project.path("main.ts")], bundle: true, format: "esm", outfile: project.path("main.mjs") });
  const api = await import(pathToFileURL(project.path("main.mjs")).href);

  const sent = '{"at":"1970-01-01T00:00:00Z","blobs":["aGk="],"id":"5","price":"1.50","total":{"cents":1},"trace":"t"}';
  expect(api.encodeOrder(api.built)).toBe(sent);
  expect(api.parseOrder(sent).value).toEqual(api.built);
  expect(api.validateOrder(JSON.parse(sent)).value).toEqual(api.built);
  expect(api.validateOrder(api.built).value).toEqual(api.built);
  expect([api.built, JSON.parse(sent)].map(api.isOrder)).toEqual([true, false]);

  const { at, day } = api.parseOrder('{"at":"2026-01-01T01:00:00+01:00","day":"2026-02-03"}').value;
  expect([at.toISOString(), day.toISOString()]).toEqual(["2026-01-01T00:00:00.000Z", "2026-02-03T00:00:00.000Z"]);
  expect(api.encodeOrder({ at, day: null })).toBe('{"at":"2026-01-01T00:00:00Z","day":null}');
  expect(summary(api.validateOrder({ at, id: 2n ** 63n }))).toBe("validation_error, /id format");
  expect(summary(api.validateOrder({ at: new Date(NaN) }))).toBe("validation_error, /at type");
  const refused = (more) => summary(api.validateOrder({ at: "2026-01-01T00:00:00Z", ...more }));
  expect(refused({ price: "1e3" })).toBe("validation_error, /price conversion");
  expect(refused({ rates: { private: "1e3" } })).toBe("validation_error, /rates conversion");

  const paid = '{"at":"2026-01-01T00:00:00Z","total":{"card":"4111","cents":1}}';
  const order = api.parseOrder(paid).value;
  expect([JSON.stringify(order).includes("4111"), order.total.card.reveal()]).toEqual([false, "4111"]);
  expect([api.encodeOrder(order), api.encodeAtBank(order.total)]).toEqual([paid, '{"card":"4111","cents":1}']);

  const { input } = api.OrderSchema["~standard"].jsonSchema;
  const verdicts = (ajv, target) => {
    const accepts = ajv.compile(input({ target }));
    const values = [{ pair: [1] }, { pair: [1, 2] }, { total: {} }, { parent: {} }, { id: "x" }];
    return values.map((value) => accepts({ at: "", ...value }));
  };
  const options = { strict: false, validateFormats: false };
  expect(verdicts(new Ajv2020(options), "draft-2020-12")).toEqual([true, false, false, false, false]);
  expect(verdicts(new Ajv(options), "draft-07")).toEqual([true, false, false, false, false]);
  expect(input({ target: "draft-2020-12" }).properties.parent.description).toBe("The order before.");
  expect(() => input({ target: "openapi-3.0" })).toThrow("draft-07");
});

test.each([
  [{ Mony: "./m.js#Money" }, {}, 'Did you mean "Money"?'],
  [{ uuid: "Date", byte: "Date" }, {}, "There is no conversion from byte to Date."],
  [{ Money: "a b; alert(1)" }, {}, "There is no conversion from Money"],
  [
    { "date-time": "Date" },
    { "x-rules": [{ id: "sum", rule: "sha256(self.at) != ''" }] },
    'the rule "sum" of Order hashes',
  ],
])("%j is a located fault", async (types, more, message) => {
  const { status, stderr, stdout } = await shop(types, more).run("generate");
  expect(status).toBe(1);
  expect(stdout + stderr).toMatch(/contract\.json:\d+:\d+/);
  expect(stdout + stderr).toContain(message);
});

test("a hash of other fields leaves a mapping alone", async () => {
  const rules = [{ id: "sum", rule: "!has(self.id) || sha256(self.id) != ''" }];
  expect((await shop({ "date-time": "Date" }, { "x-rules": rules }).run("generate")).status).toBe(0);
});
