import { expect, test } from "vitest";
import { expand } from "../../generator/checks/conjunction.js";
import { areApart } from "../../generator/checks/overlap.js";
import { contractFromText } from "../../generator/load/index.js";
import { jsonText } from "../../generator/load/json.js";

const text = (pattern: string) => ({ type: "string", pattern });
const range = (minimum: number | bigint, maximum: number | bigint) => ({ type: "number", minimum, maximum });
const needing = (key: string, schema: object, more = {}) => ({
  type: "object",
  properties: { [key]: schema },
  required: [key],
  ...more,
});
const CLOSED = { additionalProperties: false };

// prettier-ignore
test.each<[string, object, object, boolean]>([
  ["prefixes", text("^ab-\\d+"), text("^ac-\\d+"), true],
  ["a prefix of the other", text("^ab"), text("^abc"), false],
  ["an optional letter", text("^ab?c"), text("^ac"), false],
  ["a counted letter", text("^ab{0,2}c"), text("^ac"), false],
  ["alternatives", text("^ab|c"), text("^ac"), false],
  ["prefixes that any number passes", { pattern: "^a" }, { pattern: "^b" }, false],
  ["ranges", range(0, 4), range(5, 9), true],
  ["ranges that touch", range(0, 5), range(5, 9), false],
  ["ranges that rounding joins", range(0, 2n ** 60n), range(2n ** 60n + 1n, 2n ** 61n), false],
  ["tags", needing("kind", { const: "a" }), needing("kind", { enum: ["b", "c"] }), true],
  ["tags that meet", needing("kind", { enum: ["a", "c"] }), needing("kind", { enum: ["b", "c"] }), false],
  ["open tags", needing("kind", { const: "a" }), needing("kind", { enum: ["b"], "x-open": true }), false],
  ["keys of which one is forbidden", needing("a", {}, CLOSED), needing("b", {}), true],
  ["keys of open objects", needing("a", {}), needing("b", {}), false],
  ["a key that a pattern allows", needing("a", {}, { ...CLOSED, patternProperties: { b: {} } }), needing("b", {}), false],
])("%s", (_, a, b, apart) => {
  const branches = contractFromText("Pair", jsonText({ anyOf: [a, b] })).schemas[0]!.anyOf!.map(expand);
  expect([areApart(branches), areApart(branches.toReversed())]).toEqual([apart, apart]);
});
