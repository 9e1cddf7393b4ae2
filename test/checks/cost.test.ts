import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { evaluatorOf, summary } from "../typescript/contracts.js";

const string = { type: "string" };
const listOf = (items) => ({ type: "array", items });
const withRule = (rule) => ({
  type: "object",
  properties: {
    text: string,
    ids: listOf(string),
    lines: listOf({ type: "object", properties: { id: string, tags: listOf(string) } }),
    notes: { type: "object", additionalProperties: string },
  },
  "x-rules": [{ id: "r", rule }],
});
const isMetered = (schema) => compile(contractFromText("t", JSON.stringify(schema))).root.entry.meter !== undefined;

test.each([
  ["self.lines.all(l, l.id in self.ids)", false],
  ["self.lines.all(l, size(l.id) < size(self.text) && l.id != self.text)", false],
  ["self.lines.all(l, l.tags.all(t, t != l.id && t in self.ids))", false],
  ["self.ids.all(i, self.text.startsWith(i))", false],
  ["size(canonical(self)) < 100", false],
  ["self.ids.all(i, self.text.contains(i))", true],
  ["self.ids.all(i, self.lines.exists(l, l.id == i))", true],
  ["self.ids.all(i, size(self.notes[i]) > 0)", true],
  ["self.lines.all(l, l.tags.all(a, l.tags.all(b, a <= b)))", true],
])("%s has its steps counted: %s", (rule, counted) => {
  expect(isMetered(withRule(rule))).toBe(counted);
});

test("so has a union with two branches that recurse through lists, and not one with a single such branch", () => {
  const self = { $ref: "#" };
  const ofLists = [listOf(self), { type: "array", contains: self }];
  const ofRecords = ["a", "b"].map((key) => ({ type: "object", properties: { list: listOf(self) }, required: [key] }));
  const unions = [ofLists, ofLists.slice(1), ofRecords].map((branches) => ({ anyOf: [string, ...branches] }));
  expect(unions.map(isMetered)).toEqual([true, false, false]);
});

test("so has a list of a very wide union, and not one of a narrow union", () => {
  const union = (count) => ({
    anyOf: Array.from({ length: count }, (_, at) => ({
      type: "object",
      properties: { a: { minimum: at } },
      required: [`k${at}`],
    })),
  });
  expect([isMetered(listOf(union(10))), isMetered(listOf(union(200))), isMetered(union(200))]).toEqual([
    false,
    true,
    false,
  ]);
});

test("a value built by hand has the same limit, and a larger maxBytes raises it", () => {
  const schema = { type: "string", pattern: "^(?:([a-z])(?!\\1))+$" };
  const text = "ab".repeat(1e6);
  const { is, validate } = evaluatorOf(schema);
  expect([is(text), summary(validate(text)), is("ab")]).toEqual([false, "limit_exceeded, maxSteps", true]);
  expect(evaluatorOf(schema, { maxBytes: 32 << 20 }).is(text)).toBe(true);
});

test("a value too heavy to parse is not encoded either", () => {
  const properties = Object.fromEntries(Array.from({ length: 250 }, (_, at) => [`k${at}`, string]));
  const { encode } = evaluatorOf(listOf({ type: "object", properties }));
  const empties = (length) => Array.from({ length }, () => ({}));
  expect(encode(empties(90_000))).toHaveLength(270_001);
  expect(() => encode(empties(92_000))).toThrow("must not take so much memory");
});

test("a key of a sealed map stays out of paths, however many issues come before it", () => {
  const vault = { type: "object", additionalProperties: { type: "number" }, "x-sensitive": "private" };
  const { validate } = evaluatorOf(listOf({ type: "object", properties: { a: string, vault } }));
  const value = Array.from({ length: 300 }, (_, at) => ({ a: 1, vault: at === 99 ? { key: NaN } : {} }));
  expect(summary(validate(value))).toBe("validation_error, /99/vault type");
});

test("what a loop over keys spends does not depend on the order in which they were written", () => {
  const { parse } = evaluatorOf(withRule("self.notes.exists(k, k.matches('^(a+)+\\\\1$'))"));
  const costly = `"${"a".repeat(60)}!":""`;
  const verdicts = [`"aa":"",${costly}`, `${costly},"aa":""`].map((notes) => parse(`{"notes":{${notes}}}`).ok);
  expect(verdicts).toEqual([true, true]);
});

test("a long key is not repeated in a hundred paths", () => {
  const { parse } = evaluatorOf({ type: "object", additionalProperties: listOf(string) });
  const { issues } = parse(`{"${"é".repeat(200_000)}":[0,0,0,0,0]}`).error;
  expect(issues.map(({ path }) => path.slice(-3))).toEqual(["é/0", "é/1", "é/2"]);
});
