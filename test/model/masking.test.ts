import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractFromText } from "../../generator/load/index.js";
import { integer, ref, string } from "./outline.js";

const mark = { "x-sensitive": "secret" };
const token = { ...string, ...mark };
const record = (properties, more = {}) => ({ type: "object", properties, ...more });
const always = (schema) =>
  Object.fromEntries([
    ["if", true],
    ["then", schema],
  ]);

function load(schema) {
  const root = record({ v: schema, kept: integer }, { $defs: { Plain: record({ t: string }) } });
  const model = compile(contractFromText("t", JSON.stringify(root)));
  return { model, evaluator: createEvaluator(model) };
}

test.each([
  ["under then", { ...string, ...always(mark) }, "S", undefined],
  [
    "deep under then",
    record({ c: record({ t: string, u: string }) }, always({ properties: { c: { properties: { t: mark } } } })),
    { c: { t: "S", u: "u" } },
    { c: { u: "u" } },
  ],
  ["in a declared type's use", { ...ref("Plain"), ...always({ properties: { t: mark } }) }, { t: "S" }, undefined],
  ["under contains", { type: "array", items: string, contains: mark }, ["S"], undefined],
  ["under unevaluatedItems", { type: "array", contains: integer, unevaluatedItems: token }, ["S", 1], undefined],
  ["by a pattern", { type: "object", patternProperties: { "^s": token } }, { s: "S", n: 1 }, { n: 1 }],
  [
    "by a pattern alone",
    { type: "object", patternProperties: { s: mark }, additionalProperties: string },
    { s: "S" },
    {},
  ],
  [
    "under dependentSchemas",
    { type: "object", dependentSchemas: { a: { additionalProperties: token } } },
    { a: "S" },
    undefined,
  ],
  ["as a key", { type: "object", propertyNames: token }, { S: 1 }, undefined],
  ["in a branch without a type", { anyOf: [mark, integer] }, "S", undefined],
  ["in a branch that comes apart", { anyOf: [{ ...mark, properties: { a: string } }] }, "S", undefined],
  ["in a later branch", { anyOf: [string, token] }, "S", undefined],
  ["in another branch only", { oneOf: [token, integer] }, 1, 1],
  [
    "in another string branch only",
    {
      oneOf: [
        { ...token, minLength: 5 },
        { ...string, maxLength: 4 },
      ],
    },
    "ok",
    "ok",
  ],
])("redaction follows x-sensitive %s", (_, schema, value, redacted) => {
  const { model, evaluator } = load(schema);
  expect(evaluator.redact(model.root, { v: value, kept: 1 })).toEqual({ v: redacted, kept: 1 });
});

test("undeclared keys are masked beside a secret, and where another branch marks them", () => {
  const { model } = load({
    anyOf: [record({ a: string }, { required: ["a"] }), record({ t: token }, { required: ["t"] })],
  });
  const masking = model.types.filter(({ definition }) => definition.sensitiveExtra && definition.extra.heldAs);
  expect(masking.map(({ name }) => name)).toEqual(["T", "TVA", "TVT"]);
});

test.each([
  ["sensitive keys", { propertyNames: token }],
  ["a conditional mark", always(mark)],
])("a path stops at a map with %s", (_, more) => {
  const { model, evaluator } = load({ type: "object", additionalProperties: integer, ...more });
  expect(evaluator.validate(model.root, { v: { S: "" } }).error.issues).toMatchObject([
    { path: "/v", keyword: "type" },
  ]);
});

test("a path stops at a map that only a condition further out marks", () => {
  const counts = { type: "object", additionalProperties: integer };
  const marks = always({ properties: { m: mark, l: { items: mark } } });
  const { model, evaluator } = load(record({ m: counts, open: counts, l: { type: "array", items: counts } }, marks));
  const { issues } = evaluator.validate(model.root, { v: { m: { S: "" }, open: { k: "" }, l: [{ S: "" }] } }).error;
  expect(issues.map(({ path }) => path)).toEqual(["/v/l/0", "/v/m", "/v/open/k"]);
});

test("a path inside a sensitive record goes on as far as a map", () => {
  const counts = { type: "object", additionalProperties: integer };
  const { model, evaluator } = load(record({ p: string, m: counts, l: { type: "array", items: counts } }, mark));
  const { issues } = evaluator.validate(model.root, { v: { p: 1, m: { S: "" }, l: [{}, { S: "" }] } }).error;
  expect(issues.map(({ path }) => path)).toEqual(["/v/l/1", "/v/m", "/v/p"]);
});
