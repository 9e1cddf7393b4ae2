import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";
import { surveyContract } from "../../generator/samples/survey.js";
import { createRandom } from "../../generator/samples/random.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { samplingFrom, samplingOf, times } from "../support/sampling.js";

const INTEGER = { type: "integer" };
const list = (minItems: number, items: Json) => ({ type: "array", minItems, items });
const text = (minLength: number) => ({ type: "string", minLength });
const record = (properties: JsonObject, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});

/** `length` definitions, each made of references to the next. */
function chain(length: number, link: (next: JsonObject) => Json, last: Json): JsonObject {
  const links = Array.from({ length }, (_, index) => [`D${index}`, link({ $ref: `#/$defs/D${index + 1}` })]);
  return Object.fromEntries([...links, [`D${length}`, last]]);
}

describe("a type whose values are too large", () => {
  test.each<[string, Json, string]>([
    ["nested lists", list(1000, list(1000, list(1000, INTEGER))), "at least 2,002,002,001 bytes"],
    ["long strings", list(100_000, text(1e6)), "at least 100,000,300,001 bytes"],
    ["a repeated constant", list(1e5, { const: "x".repeat(1000) }), "at least 100,300,001 bytes"],
    ["counts past any integer", list(1e300, list(1e300, INTEGER)), "and maxBytes is 16,777,216"],
    ["many keys", { type: "object", minProperties: 1e9 }, "at least 5,000,000,001 bytes"],
    ["contains", { type: "array", contains: INTEGER, minContains: 1e9 }, "at least 2,000,000,001 bytes"],
    [
      "records that double",
      { $ref: "#/$defs/D0", $defs: chain(40, (next) => record({ a: next, b: next }), INTEGER) },
      "and maxBytes is",
    ],
    ["itself", record({ next: { $ref: "#" } }), "It accepts no value"],
    ["a million values that would fit", list(1000, list(1000, INTEGER)), "too large to sample"],
    ["parts that add up", { allOf: [list(1000, true), { items: text(1e5) }] }, "too large, or too hard"],
    ["back-references", { type: "string", pattern: "^(a{1000})(\\1{1000})(\\2{1000})$" }, "too large, or too hard"],
    [
      "a repeated example",
      list(1e5, { type: "string", pattern: "^(?=x{20000})", examples: ["x".repeat(20_000)] }),
      "too large, or too hard",
    ],
  ])("is given up, with the reason, for %s", (_, schema, reason) => {
    const { sampler, type, evaluator } = samplingOf(schema);
    expect(times(100, () => sampler.valid(type))).toEqual(times(100, () => undefined));
    expect(sampler.obstacle(type)).toContain(reason);
    expect(evaluator.validate(type, sampler.invalid(type))).toMatchObject({ error: { code: "validation_error" } });
    expect(sampler.mutated(type).length).toBeLessThan(1000);
  });

  test("is judged by the contract's own maxBytes, to the byte", () => {
    const under = (maxBytes: number) =>
      samplingFrom(contractFromText("subject", canonical(record({ a: text(50) })), { settings: { maxBytes } }));
    const [fits, tooSmall] = [under(58), under(57)];
    expect(canonical(fits.sampler.valid(fits.type)!)).toHaveLength(58);
    expect(tooSmall.sampler.obstacle(tooSmall.type)).toBe(
      "Its smallest value takes at least 58 bytes, and maxBytes is 57.",
    );
  });
});

test.each<[string, Json]>([
  ["an optional field", record({ id: INTEGER, big: list(1000, list(1000, INTEGER)) }, ["id"])],
  ["a branch", { anyOf: [list(1e4, text(1e5)), INTEGER] }],
  ["one of two types", { ...list(1e9, INTEGER), type: ["array", "null"] }],
  [
    "a negation that is reached in very many ways",
    {
      ...INTEGER,
      not: { $ref: "#/$defs/D0" },
      $defs: chain(40, (next) => ({ allOf: [next, next] }), { minimum: -5000 }),
    },
  ],
])("what is too large is passed over in %s", (_, schema) => {
  const { sampler, type, evaluator } = samplingOf(schema);
  expect(times(50, () => evaluator.is(type, sampler.valid(type)))).toEqual(times(50, () => true));
});

test("no valid value is smaller than the smallest size", () => {
  let compared = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = createRandom(seed);
    const contract = contractFromText("subject", canonical(randomSchema(random)));
    const model = compile(contract);
    const evaluator = createEvaluator(model);
    const fewest = surveyContract(contract, model, random).fewestBytes(model.root!.schemas);
    for (const value of times(40, () => randomValue(random, 2)).filter((each) => evaluator.is(model.root!, each))) {
      expect(Buffer.byteLength(canonical(value)), `seed ${seed}`).toBeGreaterThanOrEqual(fewest);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(200);
});
