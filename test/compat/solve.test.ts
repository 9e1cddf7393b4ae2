import { describe, expect, test } from "vitest";
import { findValue, provesNone } from "../../generator/solver/index.js";
import { contractFromText } from "../../generator/load/index.js";
import { jsonText, type Json } from "../../generator/load/json.js";
import { INTEGER, object, ref, STRING, tagged } from "./comparing.js";

/** A value of `a` that `b` refuses. Each may refer to itself as `A` or `B`. */
function difference(a: unknown, b: unknown) {
  const contract = contractFromText("Pair", jsonText({ $defs: { A: a, B: b, NotB: { not: ref("B") } } }));
  const [first, second, other] = ["A", "B", "NotB"].map((name) =>
    contract.declared.filter(({ parent }) => parent?.key === name),
  );
  return { answer: findValue(contract, [...first!, ...other!]), proved: provesNone(contract, first!, second!) };
}

const list = (items: unknown, more: object = {}) => ({ type: "array", items, ...more });
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

test("an unknown member of an open union passes unevaluatedProperties", () => {
  const open = { oneOf: [tagged("a")], "x-open": true, unevaluatedProperties: false };
  expect(difference(open, tagged("a"))).toMatchObject({ answer: { kind: "value" }, proved: false });
});

// prettier-ignore
describe("proves containment", () => {
  test.each<[string, unknown, unknown]>([
    ["an exclusive bound on integers", { ...INTEGER, exclusiveMinimum: 0 }, { minimum: 1 }],
    ["a range as a list", { ...INTEGER, minimum: 1, maximum: 3 }, { enum: [1, 2, 3] }],
    ["decimal multiples", { type: "number", multipleOf: 0.3 }, { multipleOf: 0.1 }],
    ["a common multiple", { ...INTEGER, allOf: [{ multipleOf: 4 }, { multipleOf: 6 }] }, { multipleOf: 12 }],
    ["a plain integer in int64", INTEGER, { ...INTEGER, format: "int64" }],
    ["an integer that a sibling widens", { ...INTEGER, format: "int64" }, { allOf: [INTEGER, { format: "int64" }] }],
    ["patterns that are spelt differently", { ...STRING, pattern: "^(a|b)+$" }, { pattern: "^[ab][ab]*$" }],
    ["a length that a pattern implies", { ...STRING, pattern: "^\\d{2,4}$" }, { minLength: 2, maxLength: 4 }],
    ["a length that a pattern skips", { ...STRING, pattern: "^(aa)*$", maxLength: 30001 }, { maxLength: 30000 }],
    ["a finite pattern", { ...STRING, pattern: "^(on|off)$" }, { enum: ["on", "off"] }],
    ["one format in another", { ...STRING, format: "uri" }, { format: "iri-reference" }],
    ["the same irregular pattern", { ...STRING, pattern: "^(.)\\1$", minLength: 1 }, { pattern: "^(.)\\1$" }],
    ["the length of a unique list", list({ enum: [1, 2, 3] }, { uniqueItems: true }), { maxItems: 3 }],
    ["items that can't repeat", list(false, { prefixItems: [STRING, INTEGER] }), { uniqueItems: true }],
    ["a count", list(INTEGER, { minItems: 2 }), { contains: { type: "number" }, minContains: 2 }],
    ["the size of a closed object", object({ a: {}, b: {} }, [], { additionalProperties: false }), { maxProperties: 2 }],
    ["keys by their names", { type: "object", propertyNames: { enum: ["a"] } }, { properties: { a: {} }, additionalProperties: false }],
    ["a union taken out of a field", object({ a: { type: ["string", "null"] } }, ["a"]), { anyOf: [object({ a: STRING }), object({ a: { type: "null" } })] }],
    ["a tagged anyOf as a oneOf", { anyOf: [tagged("a"), tagged("b")] }, { oneOf: [tagged("b"), tagged("a")] }],
    ["a condition as a dependency", { if: { required: ["a"] }, then: { required: ["b"] } }, { dependentRequired: { a: ["b"] } }],
    ["unevaluated keys", { allOf: [object({ a: STRING })], unevaluatedProperties: false }, object({ a: {} }, [], { additionalProperties: false })],
    ["a list unrolled once", object({ next: ref("A") }), object({ next: object({ next: ref("B") }) })],
    ["a type with no finite value", object({ next: ref("A") }, ["next"]), false],
    ["an open enum in its type", { enum: ["a"], "x-open": true }, STRING],
    ["the same rule", { ...INTEGER, minimum: 1, "x-rules": [{ id: "a", rule: "self > 3" }] }, { ...INTEGER, "x-rules": [{ id: "b", rule: "self > 3" }] }],
    ["a rule as a bound", { ...INTEGER, "x-rules": [{ id: "a", rule: "self > 3 && !(self in [4, 5])" }] }, { minimum: 6 }],
    ["keywords as a rule", object({ a: list({ ...STRING, pattern: "^x" }, { minItems: 1 }) }),
      object({ a: list(STRING) }, [], { "x-rules": [{ id: "a", rule: "has(self.a) ? size(self.a) > 0 && self.a.all(s, s.matches('x')) : true" }] })],
    ["a change beside many choices",
      object({ z: { ...STRING, maxLength: 1 } }, [], { allOf: upTo(40).map((n) => ({ anyOf: [{ required: [`a${n}`] }, { required: [`b${n}`] }] })) }),
      object({ z: { maxLength: 2 } }, [], { maxItems: 1, minProperties: 1, allOf: [{ properties: { z: STRING } }] })],
  ])("%s", (_, a, b) => {
    expect(difference(a, b)).toEqual({ answer: { kind: "none" }, proved: true });
  });
});

// prettier-ignore
describe("finds a small value", () => {
  test.each<[string, unknown, unknown, Json]>([
    ["a field that a rule takes for granted", object({ a: INTEGER }), object({ a: INTEGER }, [], { "x-rules": [{ id: "a", rule: "self.a == 1 || self.a != 1" }] }), {}],
    ["a fraction", { type: "number" }, INTEGER, 0.5],
    ["a narrow gap", { type: "number", exclusiveMinimum: 0.1 }, { minimum: 0.10001 }, 0.100005],
    ["past the safe integers", { ...INTEGER, format: "uint64" }, INTEGER, 2n ** 53n],
    ["a large double", { type: "number" }, { maximum: 1e300 }, 1.001e300],
    ["a multiple", { ...INTEGER, multipleOf: 4, minimum: 1 }, { multipleOf: 8 }, 4],
    ["a text of one pattern only", { ...STRING, pattern: "^[a-c]+$" }, { pattern: "^[ab]+$" }, "c"],
    ["a long text", STRING, { maxLength: 50_000 }, "a".repeat(50_001)],
    ["an unknown member", { enum: ["", "a"], "x-open": true }, { enum: ["", "a"] }, "b"],
    ["a repeat", list(INTEGER), { uniqueItems: true }, [0, 0]],
    ["a unique list", list({ ...INTEGER, minimum: 0 }, { uniqueItems: true }), { maxItems: 200 }, upTo(201)],
    ["items that have to make way", list(false, { prefixItems: [{ enum: [1, 2] }, { const: 1 }], uniqueItems: true }), { maxItems: 1 }, [2, 1]],
    ["a key of a pattern", { type: "object" }, { patternProperties: { "^x-": STRING } }, { "x-": null }],
    ["a key that objects inherit", object(JSON.parse('{"__proto__":{"const":1}}'), ["__proto__"]), false, JSON.parse('{"__proto__":1}')],
    ["a value of two branches", { anyOf: [INTEGER, { minimum: 5 }] }, { oneOf: [INTEGER, { minimum: 5 }] }, 5],
    ["an unknown tag", { oneOf: [tagged(""), tagged("b")], "x-open": true }, { oneOf: [tagged(""), tagged("b")] }, { kind: "a" }],
    ["deep in a recursive type", object({ next: ref("A") }), object({ next: object({ next: false }) }), { next: { next: {} } }],
  ])("%s", (_, a, b, value) => {
    expect(difference(a, b)).toEqual({ answer: { kind: "value", value }, proved: false });
  });
});

test("gives no value that running doesn't confirm", () => {
  const rule = (text: string) => ({ ...INTEGER, "x-rules": [{ id: "r", rule: text }] });
  expect(difference(rule("self + 1 > 4"), rule("self > 3"))).toEqual({ answer: { kind: "unknown" }, proved: false });
});

test("gives up on a question that is too hard", () => {
  // Eleven pigeons in ten holes.
  const [pigeons, holes] = [upTo(11), upTo(10)];
  const housed = pigeons.map((pigeon) => ({ anyOf: holes.map((hole) => ({ required: [`${pigeon} ${hole}`] })) }));
  const alone = holes.map((hole) => ({ oneOf: pigeons.map((pigeon) => ({ required: [`${pigeon} ${hole}`] })) }));
  expect(difference({ type: "object", allOf: [...housed, ...alone] }, false).answer).toEqual({ kind: "unknown" });
});
