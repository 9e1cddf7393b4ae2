import { expect, test } from "vitest";
import { evaluatorOf, summary } from "./contracts.js";

test.each([
  ["few keys", Array.from({ length: 8 }, (_, index) => `k${index}`)],
  ["keys of many lengths", Array.from({ length: 40 }, (_, index) => `${"😀".repeat(index % 7)}k${index}`)],
  ["many keys of one length", Array.from({ length: 90 }, (_, index) => `k${index + 100}`)],
])("a record with %s checks each by its own schema", (_, keys) => {
  const properties = Object.fromEntries(keys.map((key, index) => [key, { const: index }]));
  const { parse } = evaluatorOf({ type: "object", properties, required: [keys[3]], additionalProperties: false });
  const whole = Object.fromEntries(keys.map((key, index) => [key, index]));
  const issuesOf = (value) => summary(parse(JSON.stringify(value)));

  expect(parse(JSON.stringify(whole)).ok).toBe(true);
  for (const key of keys) expect(issuesOf({ ...whole, [key]: -1 })).toBe(`validation_error, /${key} const`);
  expect(issuesOf({ ...whole, [keys[3]]: undefined })).toBe(`validation_error, /${keys[3]} required`);
  for (const key of ["", "x".repeat(keys[0].length), "x".repeat(99)])
    expect(issuesOf({ ...whole, [key]: 0 })).toBe(`validation_error, /${key} additionalProperties`);
});
