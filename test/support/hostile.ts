import type { Case, CaseTest } from "../../generator/verify/case-files.js";
import type { Expectation } from "../../generator/verify/trial.js";

const tree = { $ref: "#/$defs/Tree" };
const branch = (last: string): object => ({
  type: "object",
  properties: { next: tree, [last]: { type: "integer" } },
  required: [last],
});

const SCHEMA = {
  type: "object",
  properties: {
    tree,
    set: { type: "array", uniqueItems: true },
    counts: { type: "object", additionalProperties: { type: "integer" } },
    numbers: { type: "array", items: { type: "integer" } },
    word: { type: "string", pattern: "^(a+)+$" },
  },
  // Each branch descends before it can fail, so without a memo the work doubles at each level.
  $defs: { Tree: { anyOf: [branch("x"), branch("y")] } },
};

const VALID: Expectation = { valid: true };

function refused(code: string, keyword: string, paths = [""]): Expectation {
  return { valid: false, code, issues: paths.map((path) => ({ path, keyword })) };
}

function trial(description: string, text: string, expected: Expectation): CaseTest {
  return { description, input: Buffer.from(text), expected };
}

/** Inputs that are meant to exhaust the stack, the memory or the time of a careless validator. */
export function hostileCase(): Case {
  const many = (count: number, item: (index: number) => string): string[] =>
    Array.from({ length: count }, (_, index) => item(index));
  const levels = (innermost: string): string =>
    `{"tree":${'{"next":'.repeat(125)}${innermost}${',"y":1}'.repeat(125)}}`;
  const records = many(100_000, (index) => `{"id":${index}}`);
  const wrongPaths = many(1_000_000, (index) => `/numbers/${index}`)
    .sort()
    .slice(0, 100);
  return {
    file: "hostile",
    description: "sizes",
    schema: JSON.stringify(SCHEMA),
    settings: {},
    tests: [
      trial("a million nested brackets", "[".repeat(1e6) + "]".repeat(1e6), refused("limit_exceeded", "maxDepth")),
      trial("a 17 MiB message", `{"word":"${"a".repeat(17 << 20)}"}`, refused("limit_exceeded", "maxBytes")),
      trial("127 levels of a recursive anyOf, valid", levels('{"y":1}'), VALID),
      trial("127 levels of a recursive anyOf, invalid", levels("{}"), refused("validation_error", "anyOf", ["/tree"])),
      trial("100,000 unique items", `{"set":[${records}]}`, VALID),
      trial(
        "100,000 items and one repeat",
        `{"set":[${records},{"id":5e4}]}`,
        refused("validation_error", "uniqueItems", ["/set"]),
      ),
      trial("an object of 100,000 keys", `{"counts":{${many(100_000, (index) => `"k${index}":${index}`)}}}`, VALID),
      trial(
        "a million wrong items",
        `{"numbers":[${many(1e6, () => '"x"')}]}`,
        refused("validation_error", "type", wrongPaths),
      ),
      trial(
        "^(a+)+$ on a near miss of a million letters",
        `{"word":"${"a".repeat(1e6)}!"}`,
        refused("validation_error", "pattern", ["/word"]),
      ),
    ],
  };
}
