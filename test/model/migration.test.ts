import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractOf, faultsOf } from "../support/contracts.js";
import { summary } from "../typescript/contracts.js";
import { string } from "./outline.js";

const record = (properties, required = []) => ({ type: "object", properties, required });
const message = (type, properties) => record({ type: { const: type }, v: string, ...properties }, ["type"]);
const SCHEMA = {
  oneOf: [
    message("note", {
      payload: record({ text: string, meta: record({ sent: string }), lines: { type: "array" } }),
      "a.b": string,
    }),
    message("ping", {}),
  ],
};

const filesWith = (steps, policy = "tolerant", more = {}) => ({
  "t.json": SCHEMA,
  "contract.json": {
    version: "2.2",
    envelope: { root: "T", versionField: "v", policy },
    migrations: [{ from: "1.5", to: "2.0", steps }],
    ...more,
  },
  "fixtures/1.5/T/valid/ping.json": { type: "ping", v: "1.5" },
});

function migrator(...args) {
  const { migrate } = createEvaluator(compile(contractOf(filesWith(...args))));
  return (value) => migrate(JSON.stringify(value));
}

test("a step reaches nested fields, and makes the objects on the way", () => {
  const migrate = migrator([
    {
      type: "note",
      remove: ["payload.sent", "old.key"],
      set: { "payload.meta.sent": "self.payload.sent", "a.b": "'x'" },
    },
  ]);
  expect(migrate({ type: "note", v: "1.5", "old.key": 1, payload: { sent: "now", text: "hi" } }).value).toEqual({
    type: "note",
    v: "2.2",
    "a.b": "x",
    payload: { text: "hi", meta: { sent: "now" } },
  });
  expect(summary(migrate({ type: "note", v: "1.5", payload: { sent: "now", meta: null } }))).toBe(
    "validation_error, /payload/meta/sent migration",
  );
});

test("a scalar can become an object in one step, and a key that a later step removes needs no declaration", () => {
  const migrate = migrator([
    { type: "note", remove: ["payload"], set: { "/payload/text": "self.payload", spare: "1" } },
    { remove: ["spare"] },
  ]);
  expect(migrate({ type: "note", v: "1.5", payload: "hi" }).value).toEqual({
    type: "note",
    v: "2.2",
    payload: { text: "hi" },
  });
});

test.each([
  [
    { type: "note", set: { "payload.txet": "''" } },
    'The schema declares no field "payload.txet".',
    'Did you mean "text"?',
  ],
  [{ type: "note", set: { sent: "''" } }, 'The schema declares no field "sent".', "Declare it under properties."],
  [
    { type: "note", set: { payload: "{'txet': ''}" } },
    'The schema declares no field "payload.txet".',
    'Did you mean "text"?',
  ],
  [{ set: { "payload.text": "''" } }, 'TPing declares no field "payload.text".', 'Give the step a "type" that does.'],
])("a step may not set what the new schema doesn't declare: %j", (step, message, fix) => {
  expect(faultsOf(filesWith([step]))).toMatchObject([
    { message, fix, where: expect.stringContaining("contract.json") },
  ]);
});

test("a later step excuses a key only if it removes it from the same messages", () => {
  const steps = [
    { type: "note", set: { spare: "1" } },
    { type: "ping", remove: ["spare"] },
  ];
  expect(faultsOf(filesWith(steps))).toMatchObject([{ message: 'The schema declares no field "spare".' }]);
});

test("a removal can't reach into a list", () => {
  const faults = faultsOf(filesWith([{ type: "note", remove: ["payload.lines.code"] }]));
  expect(faults).toMatchObject([{ message: '"payload.lines.code" leads into a list, which a path doesn\'t enter.' }]);
});

test.each([
  ["tolerant", ["1.0", "1.5", "1.9", "2.1", "2.7", "3.0"], ["2.2", "2.2", "2.2", "2.2", "2.7", undefined]],
  [
    "strict",
    ["1.0", "1.5", "1.9", "2.1", "2.7", "3.0"],
    [undefined, "2.2", undefined, undefined, undefined, undefined],
  ],
])("under %s, what parsed migrates", (policy, versions, results) => {
  const migrate = migrator([], policy);
  expect(versions.map((v) => migrate({ type: "ping", v }).value?.v)).toEqual(results);
  expect(summary(migrate({ type: "ping", v: "3.0" }))).toBe("incompatible_version, /v version");
});
