import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical } from "../../generator/load/json.js";
import { createRandom } from "../../generator/samples/random.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { faultsOf } from "../support/contracts.js";
import { createHolder } from "./holding.js";
import { outline, ref, string } from "./outline.js";

const tagged = (key, value, more = {}) => ({
  type: "object",
  properties: { [key]: { const: value } },
  required: [key],
  ...more,
});
const open = (...values) => ({ oneOf: values.map((value) => tagged("sub", value)), "x-open": true });

function holding(schema) {
  const model = compile(contractFromText("t", canonical(schema)));
  const holds = createHolder(model);
  return (value, name = "T") =>
    holds(
      model.types.find((type) => type.name === name),
      canonical(value),
    );
}

test.each([
  ["in each branch", { oneOf: [tagged("kind", "a", open("x")), tagged("kind", "b", open("y"))] }],
  ["in an open union", { oneOf: [tagged("kind", "a", open("x"))], "x-open": true }],
  ["in a product", { allOf: [open("x", "y"), { oneOf: [tagged("kind", "a"), tagged("kind", "b")] }] }],
  ["under unevaluatedProperties", { ...open("x"), unevaluatedProperties: false }],
])("the unknown members of an open union %s are kept", (_, schema) => {
  const holds = holding(schema);
  expect(holds({ kind: "a", sub: "new", more: 1 })).toBe(true);
  expect(holds({ kind: "b", sub: "new", more: 1 })).toBe(true);
});

test("a union inside a branch leaves the outer union its tag", () => {
  const outcome = { oneOf: [tagged("ok", true), tagged("ok", false)] };
  expect(outline({ oneOf: [tagged("kind", "ack", outcome), tagged("kind", "ping")] })).toMatchObject({
    T: "kind: Ack(TAck) Ping(TPing)",
    TAck: "ok: True(TAckTrue) False(TAckFalse)",
  });
});

test("the union inside a nullable refuses null", () => {
  const holds = holding({ oneOf: [tagged("kind", "a"), tagged("kind", "b"), { type: "null" }] });
  expect([holds(null), holds(null, "TValue"), holds({ kind: "b" }, "TValue")]).toEqual([true, false, true]);
});

test("a closed variant refuses the keys of another branch, for which it has no room", () => {
  const branch = (key) => ({ properties: { [key]: string }, required: [key] });
  const holds = holding({ ...record({ id: string }), oneOf: [branch("x"), branch("y")], unevaluatedProperties: false });
  expect([holds({ x: "" }, "TX"), holds({ x: "", y: "" }, "TX")]).toEqual([true, false]);
});

test("a wide integer that one branch admits fits the other", () => {
  const holds = holding({
    type: "integer",
    oneOf: [{ "x-opaque": true }, { type: "integer", maximum: 2n ** 53n + 1n }],
  });
  expect(holds(2n ** 64n - 1n)).toBe(true);
});

test("every type of a random schema holds the values that it accepts", () => {
  const random = createRandom(1);
  let held = 0;
  for (let round = 0; round < 40; round++) {
    const schema = canonical(randomSchema(random));
    const model = compile(contractFromText("t", schema));
    const holds = createHolder(model);
    const texts = Array.from({ length: 25 }, () => canonical(randomValue(random)));
    const results = model.types.flatMap((type) => texts.map((text) => holds(type, text)));
    expect(
      results.filter((result) => typeof result === "string"),
      schema,
    ).toEqual([]);
    held += results.filter((result) => result === true).length;
  }
  expect(held).toBeGreaterThan(300);
});

const chain = (length, link, last) =>
  Object.fromEntries(
    Array.from({ length }, (_, index) => [`D${index}`, index < length - 1 ? link(ref(`D${index + 1}`), index) : last]),
  );
const record = (properties) => ({ type: "object", properties });

test("unions that extend shared unions don't multiply without end", () => {
  const link = (next, index) => ({
    anyOf: ["a", "b"].map((key) => ({ ...next, properties: { [key + index]: string } })),
  });
  expect(Object.keys(outline({ $defs: chain(20, link, record({})) })).length).toBeLessThan(500);
});

test("unevaluatedProperties visits a shared subschema once", () => {
  const link = (next, index) =>
    Object.fromEntries([
      ["if", { required: [`a${index}`] }],
      ["then", next],
      ["else", next],
    ]);
  const holds = holding({ ...ref("D0"), unevaluatedProperties: false, $defs: chain(30, link, record({ z: string })) });
  expect([holds({ z: "" }), holds({ y: "" })]).toEqual([true, false]);
});

test("schemas that meet in exponentially many ways are a fault", () => {
  const start = record({ a: { allOf: [ref("Start"), ref("D0")] }, b: ref("Start") });
  const $defs = { Start: start, ...chain(20, (next) => record({ a: next, b: next }), record({})) };
  expect(faultsOf({ "t.json": { $defs } })).toMatchObject([{ message: expect.stringContaining("too many ways") }]);
}, 30_000);
