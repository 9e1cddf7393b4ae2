import { describe, expect, test } from "vitest";
import { WIDE } from "../../generator/solver/term.js";
import { compare, INTEGER, outline, STRING } from "./comparing.js";
import { editionsOf, EDITS, SHAPES } from "./large.js";

const SIZE = WIDE + 6;

describe.each(Object.entries(SHAPES).filter(([name]) => name !== "oneOf, untagged, open"))("many %s", (_, shape) => {
  test.each([
    ["major", "breaking"],
    ["minor", "compatible"],
  ] as const)("with a %s change to half of them", (bump, verdict) => {
    const { old, new: next } = editionsOf(shape, EDITS[bump], SIZE);
    expect(compare(old, next).changes.map((change) => change.verdict)).toEqual(Array(SIZE / 2).fill(verdict));
  });
});

test("a break that no difference describes is found in a large record", () => {
  const closed = (size: number) => ({
    allOf: [{ $ref: "#/$defs/Base" }],
    unevaluatedProperties: false,
    $defs: { Base: editionsOf(SHAPES["optional properties"]!, { old: STRING, new: STRING }, size).old },
  });
  expect(outline(compare(closed(SIZE), closed(SIZE + 1)))).toEqual([
    `compatible Base/key${SIZE} field-added`,
    `breaking Subject/key${SIZE} widened`,
  ]);
});

test("the last of 300 untagged branches is the one that a refusal speaks of", () => {
  const branches = (last: object) => ({
    anyOf: Array.from({ length: 300 }, (_, index) => ({
      type: "object",
      properties: { [`key${index}`]: index === 299 ? last : STRING },
      required: [`key${index}`],
    })),
  });
  expect(compare(branches(STRING), branches(INTEGER)).changes).toMatchObject([
    { verdict: "breaking", refusal: { path: "/key299", keyword: "type" } },
  ]);
});

// prettier-ignore
test.each<[string, object, object, string]>([
  ["too much text to write out", { minItems: 1e4, items: { ...STRING, minLength: 1e5 } }, { items: { minLength: 1e5 + 1 } }, "unproven"],
  ["many keys", { type: "object", minProperties: 5000 }, { maxProperties: 10 }, "breaking"],
  ["many matches", { contains: STRING, minContains: 5000 }, { contains: INTEGER, minContains: 5000 }, "breaking"],
])("a witness with %s", (_, old, next, verdict) => {
  const input = { type: "array", ...old, "x-direction": "input" };
  expect(compare(input, { ...input, ...next }).backward).toBe(verdict);
});
