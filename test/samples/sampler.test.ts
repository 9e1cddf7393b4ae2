import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { STRING_FORMATS } from "../../generator/checks/patterns/formats.js";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractFromText, findContracts, loadContract } from "../../generator/load/index.js";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";
import { createSampler } from "../../generator/samples/index.js";
import { samplingFrom, samplingOf, times } from "../support/sampling.js";

function validSamples(schema: Json, count = 20): (Json | undefined)[] {
  const { sampler, type } = samplingOf(schema);
  return times(count, () => sampler.valid(type));
}

function conditional(subject: Json, consequence: Json): Json {
  return Object.fromEntries([
    ["if", subject],
    ["then", consequence],
  ]);
}

const ORDER: Json = {
  type: "object",
  properties: {
    id: { type: "string", pattern: "^ord_[a-z0-9]{8}$" },
    contact_email: { type: "string" },
    state: { enum: ["open", "paid"] },
    total: { type: "integer", minimum: 1, maximum: 500 },
    tags: { type: "array", items: { type: "string", maxLength: 9 }, uniqueItems: true, maxItems: 3 },
    payment: { oneOf: [{ type: "null" }, { type: "string", format: "uuid" }, { type: "number", multipleOf: 0.25 }] },
  },
  required: ["id", "state"],
  additionalProperties: false,
};

describe("valid samples", () => {
  test("depend on the seed alone", () => {
    const run = (seed: number): unknown[] => {
      const { sampler, type } = samplingOf(ORDER, seed);
      return times(5, () => [sampler.valid(type), sampler.invalid(type), sampler.mutated(type)]);
    };
    expect(run(3)).toEqual(run(3));
    expect(run(3)).not.toEqual(run(4));
  });

  test("reach every branch, with and without optional fields, and suit their names", () => {
    const orders = validSamples(ORDER, 100) as JsonObject[];
    expect(new Set(orders.map(({ payment }) => typeof payment))).toEqual(
      new Set(["undefined", "object", "string", "number"]),
    );
    expect(orders.find((order) => order.contact_email)!.contact_email).toMatch(/^\w+@example\.com$/);
  });

  test.each<[string, Json]>([
    ...[...STRING_FORMATS.keys()].map((format): [string, Json] => [format, { type: "string", format }]),
    ["lookaheads", { type: "string", pattern: "^(?=.*[A-Z])(?=.*\\d)(?=.*[!?]).{8,}$" }],
    ["a reference", { type: "string", pattern: "^([a-z]{3})-\\1$" }],
    [
      "two patterns and a length",
      { type: "string", allOf: [{ pattern: "^ab" }, { pattern: "yz$" }], minLength: 30, maxLength: 30 },
    ],
    ["a format and a pattern", { type: "string", format: "uri", pattern: "^git\\+ssh://.*\\.git$" }],
    ["a narrow range", { type: "number", exclusiveMinimum: 0.001, exclusiveMaximum: 0.002 }],
    ["two steps", { type: "integer", allOf: [{ multipleOf: 7 }, { multipleOf: 11 }], minimum: 5000 }],
    ["a wide bound", { type: "integer", exclusiveMinimum: 2n ** 63n }],
    ["many distinct items", { type: "array", items: { type: "integer" }, uniqueItems: true, minItems: 500 }],
    ["many distinct strings", { type: "array", items: { type: "string" }, uniqueItems: true, minItems: 2000 }],
    [
      "contains",
      { type: "array", prefixItems: [{ type: "null" }], contains: { const: 5 }, minContains: 2, maxContains: 2 },
    ],
    ["named keys", { type: "object", propertyNames: { pattern: "^[A-Z]{2}$" }, minProperties: 12 }],
    ["awkward keys", { type: "object", required: ["__proto__", "constructor"] }],
    [
      "exclusive keys",
      { type: "object", properties: { a: true, b: true }, oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    ],
    ["keywords that only another type escapes", { required: ["a"], maxProperties: 0 }],
    ["a negation", { type: "integer", not: { minimum: -5000 } }],
    [
      "endless branches",
      {
        anyOf: [
          { type: "array", items: { $ref: "#" }, minItems: 3 },
          { type: "array", maxItems: 0 },
        ],
      },
    ],
    [
      "a chain of conditions",
      {
        type: "object",
        required: ["a"],
        dependentSchemas: { a: { required: ["b"], properties: { b: { const: 1 } } } },
        allOf: [
          conditional({ required: ["b"] }, { required: ["c"] }),
          conditional({ required: ["c"] }, { required: ["d"] }),
        ],
      },
    ],
  ])("are found for %s", (_, schema) => {
    const { sampler, type, evaluator } = samplingOf(schema);
    expect(times(5, () => evaluator.is(type, sampler.valid(type)))).toEqual(times(5, () => true));
  });

  test.each<Json>([
    { type: "string", minLength: 3, maxLength: 2 },
    { type: "object", properties: { a: { $ref: "#" }, b: { $ref: "#" } }, required: ["a", "b"] },
    { type: "array", minItems: 1e9 },
  ])("are given up for %j", (schema) => {
    expect(validSamples(schema, 1)).toEqual([undefined]);
  });

  test("vary an example when a rule is hard to meet", () => {
    const samples = validSamples({
      type: "object",
      properties: { text: { type: "string" }, copy: { type: "string", minLength: 40 }, count: { type: "integer" } },
      required: ["text", "copy", "count"],
      "x-rules": [{ id: "same", rule: "self.text == self.copy" }],
      examples: [{ text: "x".repeat(40), copy: "x".repeat(40), count: 1 }],
    }) as JsonObject[];
    expect(new Set(samples.map(({ text }) => text))).toEqual(new Set(["x".repeat(40)]));
    expect(new Set(samples.map(({ count }) => count)).size).toBeGreaterThan(5);
  });
});

describe("near misses", () => {
  test("break one constraint each, and every one in time", () => {
    const { sampler, type, evaluator } = samplingOf(ORDER);
    const issues = times(400, () => evaluator.validate(type, sampler.invalid(type))).map((result) =>
      result.ok ? [] : result.error.issues,
    );
    expect(new Set(issues.map(({ length }) => length))).toEqual(new Set([1]));
    expect([...new Set(issues.map(([issue]) => issue!.keyword))].sort()).toEqual(
      "additionalProperties enum format maxItems maxLength maximum minimum multipleOf oneOf pattern required type uniqueItems".split(
        " ",
      ),
    );
  });

  test("break rules too", () => {
    const { sampler, type, evaluator } = samplingOf({
      type: "object",
      properties: { low: { type: "integer" }, high: { type: "integer" } },
      required: ["low", "high"],
      "x-rules": [{ id: "order", rule: "self.low <= self.high" }],
    });
    expect(times(40, () => evaluator.validate(type, sampler.invalid(type)))).toContainEqual({
      ok: false,
      error: expect.objectContaining({ issues: [expect.objectContaining({ keyword: "rule:order", path: "" })] }),
    });
  });

  test("don't exist for a type that takes anything", () => {
    const { sampler, type } = samplingOf({});
    expect(sampler.invalid(type)).toBeUndefined();
  });
});

test("mutated bytes meet every verdict", () => {
  const { sampler, type, evaluator } = samplingOf(ORDER);
  const results = times(1000, () => evaluator.parse(type, sampler.mutated(type)));
  expect(new Set(results.map((result) => (result.ok ? "valid" : result.error.code)))).toEqual(
    new Set(["valid", "invalid_json", "limit_exceeded", "validation_error"]),
  );
});

describe("versions", () => {
  function messages(policy: "strict" | "tolerant"): ReturnType<typeof samplingFrom> {
    const branch = (tag: string): JsonObject => ({
      type: "object",
      properties: { type: { const: tag }, v: { type: "string" }, note: { type: "string", "x-since": "1.1" } },
      required: ["type", "v"],
    });
    const schema = { "x-name": "Message", oneOf: [branch("ping"), { ...branch("pong"), "x-since": "1.1" }] };
    const settings = {
      version: "1.1",
      history: { "1.0": "First." },
      envelope: { root: "Message", versionField: "v", policy },
    };
    return samplingFrom(contractFromText("messages", canonical(schema), { settings }));
  }

  test("a strict message holds nothing newer than it declares", () => {
    const { sampler, type } = messages("strict");
    const samples = times(200, () => sampler.valid(type)) as JsonObject[];
    expect(new Set(samples.map((sample) => `${sample.v} ${sample.type}${"note" in sample ? " note" : ""}`))).toEqual(
      new Set(["1.0 ping", "1.1 ping", "1.1 ping note", "1.1 pong", "1.1 pong note"]),
    );
  });

  test("tolerant messages include newer minors, and near misses unsupported versions and unknown tags", () => {
    const { sampler, type, evaluator } = messages("tolerant");
    expect((times(100, () => sampler.valid(type)) as JsonObject[]).some(({ v }) => v !== "1.0" && v !== "1.1")).toBe(
      true,
    );
    const results = times(200, () => evaluator.validate(type, sampler.invalid(type)));
    expect(new Set(results.map((result) => !result.ok && result.error.code))).toEqual(
      new Set(["validation_error", "incompatible_version", "unknown_message_type"]),
    );
  });
});

test.each(findContracts(join(import.meta.dirname, "../../schemas")))("every type of %s has samples", (path) => {
  const contract = loadContract(path);
  const model = compile(contract);
  const sampler = createSampler(contract, model, 1);
  const evaluator = createEvaluator(model);
  expect(model.types.filter((type) => !evaluator.is(type, sampler.valid(type))).map(({ name }) => name)).toEqual([]);
});

test.each<[string, Json]>([
  ["a list", [2, 3]],
  ["an object", { b: 2, a: 3 }],
])("a message has no enum member that is newer than its version, even if that is %s", (_, member) => {
  const size = { enum: [[1], member], "x-values": { [canonical(member)]: { since: "1.1" } } };
  const properties = { type: { const: "ping" }, v: { type: "string" }, size };
  const schema = { "x-name": "Message", oneOf: [{ type: "object", properties, required: ["type", "v", "size"] }] };
  const envelope = { root: "Message", versionField: "v", policy: "tolerant" as const };
  const settings = { version: "1.1", history: { "1.0": "First." }, envelope };
  const { sampler, type } = samplingFrom(contractFromText("messages", canonical(schema), { settings }));
  const messages = times(60, () => sampler.valid(type) as JsonObject);
  const sizesIn = (version: string): Set<string> =>
    new Set(messages.filter(({ v }) => v === version).map((message) => canonical(message.size!)));
  expect(sizesIn("1.0")).toEqual(new Set(["[1]"]));
  expect(sizesIn("1.1")).toEqual(new Set(["[1]", canonical(member)]));
});
