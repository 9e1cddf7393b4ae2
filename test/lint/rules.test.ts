import { expect, test } from "vitest";
import { LINT_RULES, lintContract } from "../../generator/lint/index.js";
import { createProject } from "../support/project.js";
import { contractOf } from "../support/contracts.js";

const string = { type: "string" };
const object = (properties: object, more: object = {}) => ({ type: "object", properties, ...more });
const versioned = { version: "1.1", history: { "1.0": "First." } };
const message = (more: object = {}) => ({
  title: "Message",
  oneOf: [object({ type: { const: "a" }, schema_version: string }, { required: ["type"], ...more })],
});
const draft7 = { $schema: "http://json-schema.org/draft-07/schema#", definitions: { B: string } };
const conditions = (count: number) => ({
  type: "object",
  allOf: Array.from({ length: count }, (_, at) => ({
    if: { minProperties: at },
    then: { properties: { a: { const: at } } },
  })),
});

const door = object(
  { at: { ...string, format: "date-time" }, state: { enum: ["open", "shut"] } },
  { required: ["state"] },
);
const ruled = (rule: string) => ({ ...door, "x-rules": [{ id: "r", rule }] });
const guarded = (guard: object) => ({
  ...door,
  "x-lifecycle": { field: "state", transitions: { open: ["shut"] }, guards: [{ id: "g", rule: "true", ...guard }] },
});

/** A rule, a schema that breaks it, the text that the finding points at, the schema mended, and any settings. */
const CASES: [string, object, string, object, object?][] = [
  ["date-time-as-text", ruled("self.at < self.at"), "self.at <", ruled("timestamp(self.at) < timestamp(self.at)")],
  ["impossible-comparison", ruled("self.state != 'shot'"), "'shot'", ruled("self.state != 'shut'")],
  ["impossible-comparison", ruled("self.state in ['open', 'opne']"), "'opne'", ruled("self.state in ['open']")],
  ["impossible-comparison", guarded({ rule: "to != 'shot'" }), "'shot'", guarded({ rule: "to != 'shut'" })],
  ["unused-guard", guarded({ from: ["shut"] }), "{", guarded({ from: ["open"] })],
  [
    "unreachable-variant",
    {
      anyOf: [
        object({ a: string, b: string }),
        { title: "Short", ...object({ a: string, b: string }, { required: ["a"] }) },
      ],
    },
    "{",
    {
      anyOf: [
        { title: "Short", ...object({ a: string, b: string }, { required: ["a"] }) },
        object({ a: string, b: string }),
      ],
    },
  ],
  [
    "misspelt-keyword",
    { ...string, maxLenght: 1 },
    '"maxLenght"',
    { ...string, maxLength: 1, "x-vendor": 1, markdownDescription: "" },
  ],
  [
    "misspelt-keyword",
    { ...draft7, type: "array", prefixItems: [true] },
    '"prefixItems"',
    { type: "array", prefixItems: [true] },
  ],
  [
    "undeclared-required",
    object({ name: string }, { required: ["nmae"] }),
    '"nmae"',
    object(
      { a: object({ name: string }) },
      { anyOf: [{ required: ["a"] }, { properties: { a: { required: ["name"] } } }] },
    ),
  ],
  [
    "unsatisfiable",
    object({ a: { type: "integer", minimum: 2, maximum: 1 } }, { required: ["a"] }),
    '"a": {',
    object({ a: false }),
  ],
  [
    "overlapping-one-of",
    { oneOf: [string, { enum: ["a", 1] }] },
    "{",
    { type: "string", oneOf: [{ maxLength: 1 }, { minLength: 2 }] },
  ],
  ["invalid-example", { ...string, examples: ["a", 2] }, "2", { ...string, examples: ["a"] }],
  ["invalid-default", { ...string, default: null }, "null", { ...string, default: "" }],
  ["any-fallback", conditions(30), "{", conditions(3)],
  ["missing-type", { properties: { a: string } }, "{", object({ a: string })],
  ["name-clash", { $defs: { Maybe: string } }, '"Maybe"', { $defs: { Maybe: { ...string, "x-name": "Perhaps" } } }],
  ["name-clash", object({ max_wait: string, maxWait: string }), '"maxWait"', object({ max_wait: string })],
  ["name-clash", { enum: ["a-b", "a_b"] }, "{", { enum: ["a-b", "a_b"], "x-values": { a_b: { name: "Other" } } }],
  [
    "since-on-required",
    object({ a: { "x-since": "1.1" } }, { required: ["a"] }),
    '"x-since"',
    object({ a: { "x-since": "1.1" } }),
    { version: "1.1" },
  ],
  [
    "since-on-required",
    {
      ...message({ properties: { type: { const: "a" }, b: { $ref: "#/$defs/B" } }, required: ["type", "b"] }),
      $defs: { B: { "x-since": "1.1" } },
    },
    '"b"',
    {
      ...message({ properties: { type: { const: "a" }, b: { $ref: "#/$defs/B" } } }),
      $defs: { B: { "x-since": "1.1" } },
    },
    { ...versioned, envelope: { root: "Message", policy: "strict" } },
  ],
  ["unasserted-format", { ...string, format: "datetime" }, '"datetime"', { ...string, format: "date-time" }],
  ["foreign-type-keyword", { ...string, "x-go-type": "uuid.UUID" }, '"x-go-type"', string],
  ["ignored-nullable", { ...string, nullable: "true" }, '"nullable"', { ...string, nullable: true }],
  [
    "ignored-ref-sibling",
    { ...draft7, $ref: "#/definitions/B", maxLength: 1 },
    '"maxLength"',
    { ...draft7, $ref: "#/definitions/B", description: "A." },
  ],
  ["non-linear-pattern", { ...string, pattern: "^(.)\\1$" }, '"^(.)', { ...string, pattern: "^(a+)+$" }],
  [
    "closed-object",
    message({ additionalProperties: false }),
    '"additionalProperties"',
    message(),
    { ...versioned, envelope: { root: "Message", policy: "tolerant" } },
  ],
  [
    "since-on-required",
    object({ a: { "x-since": "1.1" } }, { required: ["a"] }),
    '"x-since"',
    object({ a: { "x-since": "1.1" } }),
    versioned,
  ],
  ["unknown-version", object({ a: { "x-since": "1.2" } }), '"1.2"', object({ a: { "x-since": "1.1" } }), versioned],
];

test("every rule has a case", () => {
  expect(new Set(CASES.map(([rule]) => rule))).toEqual(new Set(Object.keys(LINT_RULES)));
});

test.each(CASES)("%s", (rule, broken, at, mended, settings = {}) => {
  const lint = (schema: object, lint = {}) =>
    lintContract(contractOf({ "a.json": schema, "contract.json": { ...settings, lint } }));
  expect(
    lint(broken).map((finding) => [
      finding.rule,
      finding.sourceLine.slice(finding.column - 1, finding.column - 1 + at.length),
    ]),
  ).toEqual([[rule, at]]);
  expect(lint(broken, { [rule]: false })).toEqual([]);
  expect(lint(mended)).toEqual([]);
});

test.each([
  [
    object({ n: { minimum: 1 } }, { examples: [{ n: 0 }] }),
    { message: "This example fails its own schema: /n must be at least 1." },
  ],
  [{ ...string, format: "idn-email" }, { fix: 'Add a "pattern", or say it in the description.' }],
])("a finding says what is wrong with %j", (schema, finding) => {
  expect(lintContract(contractOf({ "a.json": schema }))).toMatchObject([finding]);
});

test("the command prints findings for people, for programs and for GitHub", () => {
  const project = createProject({ "a.json": { ...string, format: "100%\n::x" } });
  const text = project.run("lint a.json");
  expect(text.status).toBe(1);
  expect(text.stdout).toMatch(/^a\.json:3:13: warning: .* \[unasserted-format\]\n/);
  expect(JSON.parse(project.run("lint a.json --json").stdout).findings).toMatchObject([
    { rule: "unasserted-format", file: "a.json", line: 3, column: 13 },
  ]);
  expect(project.run("lint a.json --format github").stdout).toMatch(
    /^::warning file=a\.json,line=3,col=13,title=unasserted-format::The format "100%25.*%0A/,
  );
  expect(project.run("lint a.json --disable unasserted-format").status).toBe(0);
  expect(project.run("lint a.json --disable unaserted-format")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "unasserted-format"?'),
  });
});

test("a misspelt rule in contract.json is a fault at its key", () => {
  const contract = contractOf({ "a.json": {}, "contract.json": '{\n  "lint": { "unaserted-format": false }\n}' });
  const message = 'There is no lint rule "unaserted-format".';
  const fault = { line: 2, column: 13, message, fix: 'Did you mean "unasserted-format"?' };
  expect(() => lintContract(contract)).toThrow(expect.objectContaining({ faults: [expect.objectContaining(fault)] }));
});
