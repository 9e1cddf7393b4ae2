import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { ContractError } from "../../generator/evaluate/index.js";
import { createRandom } from "../../generator/samples/random.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { evaluatorOf, summary } from "./contracts.js";

const record = evaluatorOf({
  type: "object",
  properties: {
    id: { type: "string" },
    count: { type: "integer" },
    wide: { type: "integer", format: "int64" },
    ratio: { type: "number" },
    list: { type: "array" },
    secrets: { type: "object", additionalProperties: { type: "number" }, "x-sensitive": "secret" },
    next: { $ref: "#" },
  },
  required: ["id"],
});

function verdict(value: unknown, subject = record): string {
  const result = subject.validate(value);
  expect(subject.is(value)).toBe(result.ok);
  expect(summary(encoded(value, subject))).toBe(summary(result));
  return summary(result);
}

function encoded(value: unknown, subject) {
  try {
    return subject.parse(subject.encode(value));
  } catch (error) {
    return { ok: false, error };
  }
}

class Point {
  id = "a";
}

describe("a hand-built value", () => {
  test.each<[string, unknown]>([
    ["NaN", NaN],
    ["an infinity", -Infinity],
    ["a lone surrogate", "a\ud800"],
    ["a Date", new Date(0)],
    ["a Map", new Map()],
    ["a class instance", new Point()],
    ["an heir of another object", Object.create({ id: "a" })],
    ["a boxed string", Object("a")],
    ["a typed array", new Uint8Array(1)],
    ["a function", () => 1],
    ["a symbol", Symbol("a")],
    ["a bigint past 64 bits", 2n ** 64n],
    ["a bad key", { "\udc00": 1 }],
  ])("fails `type` at %s, and for that alone", (_, stray) => {
    expect(verdict(stray)).toBe("validation_error, type");
    expect(verdict({ id: stray })).toBe("validation_error, /id type");
    expect(verdict({ id: "a", ratio: stray })).toBe("validation_error, /ratio type");
    expect(verdict({ id: "a", next: stray })).toBe("validation_error, /next type");
    expect(verdict({ id: "a", other: { in: [stray] } })).toBe("validation_error, /other/in/0 type");
    expect(verdict({ count: "x", list: [1, stray] })).toBe("validation_error, /list/1 type");
  });

  test("treats an undefined property as absent, and a hole as no value", () => {
    expect(record.encode({ id: "a", count: undefined, other: { gone: undefined } })).toBe('{"id":"a","other":{}}');
    expect(verdict({ id: undefined })).toBe("validation_error, /id required");
    expect(verdict({ id: "a", list: Object.assign([], { 1: 0 }) })).toBe("validation_error, /list/0 type");
    const closed = evaluatorOf({ properties: { a: {} }, additionalProperties: false, maxProperties: 1 });
    expect(verdict({ a: 1, b: undefined }, closed)).toBe("ok");
    expect(verdict({ a: undefined, b: 1 }, closed)).toBe("validation_error, /b additionalProperties");
  });

  test("may hold a bigint only where its type has one", () => {
    expect(record.encode({ id: "a", wide: 5n, other: 2n ** 63n })).toBe(
      '{"id":"a","other":9223372036854775808,"wide":5}',
    );
    expect(verdict({ id: "a", count: 5n })).toBe("validation_error, /count type");
    expect(verdict({ id: "a", ratio: 5n })).toBe("validation_error, /ratio type");
    expect(verdict({ id: "a", ratio: 2n ** 60n })).toBe("validation_error, /ratio type");
    expect(verdict({ id: "a", wide: 2 ** 60 })).toBe("validation_error, /wide type");
  });

  test("may be a plain object of any realm, frozen, or without a prototype", () => {
    expect(verdict(runInNewContext('({ id: "a", list: [{}] })'))).toBe("ok");
    expect(verdict(Object.freeze({ id: "a" }))).toBe("ok");
    expect(verdict(Object.assign(Object.create(null), { id: "a" }))).toBe("ok");
  });

  test("is limited in depth, even where it shares an object or has a cycle", () => {
    const chain = (levels: number, end: object): object =>
      levels > 1 ? { id: "a", next: chain(levels - 1, end) } : end;
    const shared = { id: "a", list: [] };
    expect(verdict(chain(126, shared))).toBe("ok");
    expect(verdict({ ...chain(127, shared), other: shared })).toBe("limit_exceeded, maxDepth");

    const loop: unknown[] = [];
    loop.push(loop, loop);
    expect(verdict({ id: NaN, list: loop })).toBe("limit_exceeded, maxDepth");
    const self = { $ref: "#" };
    for (const schema of [{ uniqueItems: true }, { contains: self }, { not: { items: self } }, { const: [[]] }]) {
      expect(verdict(loop, evaluatorOf(schema))).toBe("limit_exceeded, maxDepth");
    }
  });

  test("doesn't throw through a getter or a proxy", () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    expect(verdict({ id: "a", next: proxy })).toBe("validation_error, /next type");
    const throwing = Object.defineProperty({}, "id", { enumerable: true, get: () => JSON.parse("") });
    expect(verdict(throwing)).toBe("validation_error, type");
  });

  test("is judged in full when a getter runs checks of its own", () => {
    for (const interrupt of [() => record.parse('{"id":"a"}'), () => record.is({ id: "a" }), () => record.is(1)]) {
      const lazily = (rest: object): object =>
        Object.defineProperty(rest, "id", { enumerable: true, get: () => (interrupt(), "a") });
      expect(verdict(lazily({}))).toBe("ok");
      expect(verdict(lazily({ other: NaN }))).toBe("validation_error, /other type");
      expect(verdict(lazily({ ratio: 5n }))).toBe("validation_error, /ratio type");
    }
  });

  test("is refused for a wrong field that isn't enumerable", () => {
    const pair = evaluatorOf({ properties: { a: { type: "string" } } });
    expect(verdict(Object.defineProperty({}, "a", { value: 1 }), pair)).toBe("validation_error, type");
  });

  test("shows no key of a sensitive map", () => {
    for (const stray of [NaN, "text", 5n]) {
      expect(verdict({ id: "a", secrets: { hunter2: stray } })).toBe("validation_error, /secrets type");
    }
  });

  test("is judged by its own members when Object.prototype is polluted", () => {
    const closed = evaluatorOf({
      properties: { id: { type: "string" } },
      required: ["id"],
      additionalProperties: false,
    });
    const pollution = { id: "inherited", admin: true, round: 1 };
    let seen;
    Object.assign(Object.prototype, pollution);
    try {
      seen = [closed.is({}), closed.is({ id: "a" }), summary(closed.parse("{}")), closed.encode({ id: "a" })];
    } finally {
      for (const key of Object.keys(pollution)) Reflect.deleteProperty(Object.prototype, key);
    }
    expect(seen).toEqual([false, true, "validation_error, /id required", '{"id":"a"}']);
  });

  test("is not encoded when it is invalid, or larger than maxBytes", () => {
    expect(() => record.encode({})).toThrow(ContractError);
    expect(() => record.encode({})).toThrow("validation_error: /id");
    const small = evaluatorOf({ type: "string" }, { maxBytes: 6 });
    expect(small.encode("éé")).toBe('"éé"');
    expect(() => small.encode("ééa")).toThrow("limit_exceeded");
  });

  test("is not changed by redaction", () => {
    const value = { id: "a", secrets: { key: 1 }, other: 1, next: { id: "b", secrets: {} } };
    const before = structuredClone(value);
    expect(record.redact(value)).toEqual({ id: "a", next: { id: "b" } });
    expect(value).toEqual(before);
  });

  test("under random schemas, gets the result of its text, and is refused once any part is not JSON", () => {
    const random = createRandom(11);
    const spoil = (value: unknown): unknown => {
      if (typeof value !== "object" || value === null || Object.keys(value).length === 0 || random.chance(0.2)) {
        return random.pick([NaN, "\ud800", new Date(0), { "\ud800": 1 }, [undefined], { a: NaN }]);
      }
      const key = random.pick(Object.keys(value));
      return Object.assign(structuredClone(value), { [key]: spoil(Reflect.get(value, key)) });
    };
    for (let round = 0; round < 100; round++) {
      const schema = randomSchema(random);
      const subject = evaluatorOf(schema);
      for (let trial = 0; trial < 20; trial++) {
        const value = randomValue(random);
        const label = JSON.stringify([schema, value]);
        expect(verdict(value, subject), label).toBe(summary(subject.parse(JSON.stringify(value))));
        expect(verdict(spoil(value), subject), label).not.toBe("ok");
      }
    }
  });
});

test("a record of hundreds of fields finds each of them", () => {
  const keys = Array.from({ length: 300 }, (_, index) => `k${index}`);
  const properties = Object.fromEntries(keys.map((key, index) => [key, { const: index }]));
  const { parse } = evaluatorOf({ properties, required: ["k0", "k299"], additionalProperties: false });
  expect(summary(parse('{"k299":299,"k7":7,"k0":0}'))).toBe("ok");
  expect(summary(parse('{"k0":0,"k7":8,"k300":1}'))).toBe(
    "validation_error, /k299 required, /k300 additionalProperties, /k7 const",
  );
});
