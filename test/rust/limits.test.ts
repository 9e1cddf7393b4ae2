import { beforeAll, describe, expect, test } from "vitest";
import { createRandom } from "../../generator/samples/random.js";
import { runJobs, withBuilds } from "../../generator/verify/build/index.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { evaluateJob } from "../../generator/verify/in-process.js";
import type { Job, Operation, Outcome } from "../../generator/verify/trial.js";
import { hasCargo } from "../support/toolchains.js";

// A limit gives the same verdict only if the counts are equal. So each message is padded, a step or a value at a time,
// until the evaluator refuses it, and Rust has to accept the last one before that and refuse the next.

const LIMITS = { maxSteps: 30_000, maxMemory: 300_000, weighedFrom: 0 };

const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const string = { type: "string" };
const listOf = (items: object) => ({ type: "array", items });
const mapOf = (value: object) => ({ type: "object", additionalProperties: value });
const record = (properties: object) => ({ type: "object", properties });
const many = <Item>(count: number, item: (index: number) => Item) => Array.from({ length: count }, (_, at) => item(at));
const rule = (text: string) => ({
  ...record({ list: listOf({}), map: mapOf({}), text: string }),
  "x-rules": [{ id: "r", rule: `(${text}) || true` }],
});

const PATTERNS = [
  "^(?:([a-zé😀])(?!\\1))+$",
  "(a+)+\\1b",
  "^(?:(é)|(b{1,2}?))+\\1(?!\\2c)(?<=\\b\\w*|é)c?$",
  "(?<=\\1(.+))😀(a*)*$",
  "(?=(.{2,3}))\\1(?<!\\1b)",
];
const RULES = [
  "self.list.all(a, self.list.exists(b, a == b))",
  "self.map.all(a, self.map.exists(b, self.map[a] == self.map[b]))",
  "self.list.all(a, {'é': 1, 'b': self.text}.exists(k, k == a) || size([a, self.map]) > 0)",
  "self.list.all(a, size(canonical({'a': a, 'b': self.map})) > 0 && a in self.list)",
  "self.map.all(k, self.text.contains(k) || self.list.all(a, a != k))",
  "self.list.all(a, size(self.list.map(b, [a, b]).filter(p, p[0] != p[1]).distinct()) > 0)",
  "self.map.all(k, (self.text + k).split(k).exists(part, part.upperAscii() in self.map.map(m, m.trim())) || true)",
];

const SCHEMA = {
  ...record({
    ...Object.fromEntries(PATTERNS.map((pattern, index) => [`p${index}`, listOf({ anyOf: [{ pattern }, string] })])),
    ...Object.fromEntries(RULES.map((text, index) => [`r${index}`, rule(text)])),
    keys: { type: "object", patternProperties: { "(.)\\1": { type: "integer" } } },
    tree: ref("Tree"),
    wide: listOf({ anyOf: many(80, (index) => ({ type: "integer", minimum: index, maximum: index })) }),
    large: listOf(ref("Large")),
    mixed: mapOf({ anyOf: [{ type: "integer" }, ref("Large")] }),
    padding: ref("Padding"),
    zeros: listOf({ type: "integer" }),
    state: { enum: ["open", "shut"] },
    pairs: listOf({ type: "integer" }),
  }),
  required: ["state"],
  "x-lifecycle": {
    field: "state",
    transitions: { open: ["shut"], shut: [] },
    guards: [{ id: "g", rule: "self.pairs.all(a, self.pairs.exists(b, b >= a))" }],
  },
  $defs: {
    Tree: { anyOf: ["x", "y"].map((key) => record({ next: listOf(ref("Tree")), [key]: { pattern: "(.)\\1" } })) },
    Large: record(Object.fromEntries(many(40, (index) => [`f${index}`, string]))),
    // It spends a step on each four bytes of its text.
    Padding: {
      ...record({ text: string, inner: ref("Padding") }),
      "x-rules": [{ id: "r", rule: "canonical(self) != ''" }],
    },
  },
};

const random = createRandom(1);
const text = () => many(random.between(0, 9), () => random.pick(["a", "a", "b", "c", "é", "😀"])).join("");
const value = () => random.pick([text(), 1, 2.5, null, [text(), []], { [text()]: text() }]);
const mapWith = (item: () => unknown, size = 12) => Object.fromEntries(many(size, () => [text(), item()]));
const tree = (depth: number): object => ({ x: text(), next: depth === 0 ? [] : many(2, () => tree(depth - 1)) });

interface Probe {
  keyword: string;
  operation: Operation;
  padded(size: number): string;
}

const padded = (keyword: string, parts: (size: number) => object): Probe => ({
  keyword,
  operation: "parse",
  padded: (size) => JSON.stringify({ state: "open", ...parts(size) }),
});
const inSteps = (parts: object) => padded("maxSteps", (size) => ({ ...parts, padding: { text: "abcd".repeat(size) } }));
const inMemory = (parts: object) => padded("maxMemory", (size) => ({ ...parts, zeros: many(size, () => 0) }));

const PROBES: Record<string, Probe> = {
  ...Object.fromEntries(PATTERNS.map((pattern, index) => [pattern, inSteps({ [`p${index}`]: many(25, text) })])),
  ...Object.fromEntries(
    RULES.map((source, index) => {
      const parts = { list: many(12, value), map: mapWith(value, index === 1 ? 45 : 12), text: many(9, text).join("") };
      return [source, inSteps({ [`r${index}`]: parts })];
    }),
  ),
  "a pattern on keys": inSteps({ keys: mapWith(() => 1) }),
  "a recursive union, which is remembered": inSteps({ tree: tree(4) }),
  "a union of many branches": inSteps({ wide: many(50, (index) => index) }),
  "the memory of large records": inMemory({ large: many(20, () => ({})), other: many(20, value) }),
  "the memory of boxed variants": inMemory({ mixed: mapWith(() => random.pick([1, {}])) }),
  "a guard": {
    keyword: "maxSteps",
    operation: "transition",
    padded: (size) =>
      `${JSON.stringify({ state: "open", pairs: many(Math.min(size, 999), (at) => at) })}\n"shut"\nnull`,
  },
};

describe.runIf(hasCargo)("Rust counts as the evaluator does", () => {
  const entry = { file: "limits", description: "limits", schema: JSON.stringify(SCHEMA), settings: {}, tests: [] };
  const [usual] = caseSubjects([entry], { samples: 0, seed: 1 }).subjects;
  const subject = { ...usual!, model: { ...usual!.model, limits: { ...usual!.model.limits, ...LIMITS } } };

  /** The last job that the evaluator accepts, and the next. */
  function boundaryOf({ operation, padded: input }: Probe): Job[] {
    const jobAt = (size: number): Job => ({
      subject,
      trial: { origin: "", type: subject.model.root!, operation, input: Buffer.from(input(size)) },
    });
    let [accepted, refused] = [0, LIMITS.maxSteps];
    while (refused - accepted > 1) {
      const middle = (accepted + refused) >> 1;
      if ("encoded" in evaluateJob(jobAt(middle))) accepted = middle;
      else refused = middle;
    }
    return [jobAt(accepted), jobAt(refused)];
  }

  const boundaries = new Map(Object.entries(PROBES).map(([name, probe]) => [name, boundaryOf(probe)]));
  let outcomes: Map<Job, Outcome>;
  beforeAll(() =>
    withBuilds([subject], { languages: ["rust"] }, async ([build]) => {
      expect(build!.findings).toEqual([]);
      outcomes = await runJobs(build!, [...boundaries.values()].flat());
    }),
  );

  test.each(Object.keys(PROBES))("%s", (name) => {
    const [last, next] = boundaries.get(name)!;
    const { keyword, padded: input } = PROBES[name]!;
    expect(outcomes.get(last!)).toHaveProperty("encoded");
    expect(outcomes.get(next!)).toMatchObject({ code: "limit_exceeded", issues: [{ path: "", keyword }] });
    expect([outcomes.get(last!), outcomes.get(next!)]).toEqual([evaluateJob(last!), evaluateJob(next!)]);
    // More than the padding was counted.
    expect(last!.trial.input.length).toBeLessThan(Buffer.byteLength(input(LIMITS.maxSteps - 50)));
  });
});
