import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractOf, faultsOf } from "../support/contracts.js";

test("every fault of every file is reported in one run, in reading order", () => {
  const faults = faultsOf({
    "a.json":
      '{\n  "type": "objcet",\n  "properties": { "b": { "$ref": "#/$defs/Itme" } },\n  "$defs": { "Item": { "minimum": "1" } }\n}',
    "b.json": '{\n  "type": "string"\n  "title": "B"\n}',
    "c.yaml": "type: object\nrequired: true\n",
    "contract.json": '{ "verison": "1.0" }',
  });
  expect(faults.map(({ where, fix }) => [where, fix])).toEqual([
    ["a.json:2:11", 'Did you mean "object"?'],
    ["a.json:3:34", 'Did you mean "#/$defs/Item"?'],
    ["a.json:4:35", 'Write it like "minimum": 0.'],
    ["b.json:3:3", "Put a comma after the value before it."],
    ["c.yaml:2:11", 'Write it like "required": ["id"].'],
    ["contract.json:1:3", 'Did you mean "version"?'],
  ]);
});

describe.each([
  ["a duplicate key", { "a.json": '{ "type": "string", "type": "null" }' }, '"type": "null"', /twice/],
  ["a duplicate YAML key", { "a.yml": "type: string\ntitle: A\ntitle: B\n" }, "title: B", /twice/],
  ["a column after an emoji", { "a.json": '{ "title": "😀", "minLength": -1 }' }, "-1", /whole number/],
  ["a bad pattern", { "a.json": { pattern: "(?i)a" } }, '"(?i)a"', /not a regular expression/],
  ["an anchor of another dialect", { "a.json": { pattern: "a\\Z" } }, '"a\\\\Z"', /different dialects/],
  ["a class of another dialect", { "a.json": { pattern: "[\\h]" } }, '"[', /different dialects/],
  ["a class in a class", { "a.json": { pattern: "[a-z&&[^b]]" } }, '"[', /different dialects/],
  ["a class that starts with ]", { "a.json": { pattern: "[^]]" } }, '"[', /different dialects/],
  ["a count without its least", { "a.json": { pattern: "a{,5}" } }, '"a{', /different dialects/],
  ["a reference to no group", { "a.json": { pattern: "a\\1" } }, '"a', /not a regular expression/],
  ["a YAML tag", { "a.yaml": "x-rules:\n  - id: a\n    rule: !self.a && true\n" }, "!self.a", /as a tag/],
  ["a lone YAML !", { "a.yaml": "x-rules:\n  - id: a\n    rule: ! self.a\n" }, "! self.a", /as a tag/],
  ["a misspelt x-sensitive", { "a.json": { type: "string", "x-sensitve": "secret" } }, '"x-sensitve"', /ignored/],
  ["a respelt x-sensitive", { "a.json": { type: "string", xSensitive: "secret" } }, '"xSensitive"', /ignored/],
  ["x-sensitive without its x", { "a.json": { type: "string", sensitive: "secret" } }, '"sensitive"', /ignored/],
  ["two letters swapped", { "a.json": { type: "string", "x-rulse": [] } }, '"x-rulse"', /ignored/],
  ["a package.json", { "a.json": { description: "A", name: "a" } }, '"name"', /not a JSON Schema/],
  ["a whole foreign file", { "a.json": { $ref: "b.yaml" }, "b.yaml": "on: push\n" }, "on: push", /not a JSON Schema/],
  ["a bad key pattern", { "a.json": { patternProperties: { "[": true } } }, '"["', /not a regular expression/],
  [
    "a circular reference",
    { "a.json": { $defs: { A: { $ref: "#/$defs/B" }, B: { allOf: [{ $ref: "#/$defs/A" }] } } } },
    '"#/$defs/A"',
    /circular/,
  ],
  ["a missing file", { "a.json": { $ref: "bb.json" }, "b.json": {} }, '"bb.json"', /no file/],
  ["a URL", { "a.json": { $ref: "https://example.com/a.json" } }, '"https:', /network/],
  ["a missing anchor", { "a.json": { $ref: "#nowhere" } }, '"#nowhere"', /anchor/],
  ["a reference to a string", { "a.json": { title: "A", $ref: "#/title" } }, '"#/title"', /not a schema/],
  [
    "an ambiguous ID",
    { "a.json": { $ref: "urn:x:y" }, "b.json": { $id: "urn:x:y" }, "c.json": { $id: "urn:x:y", type: "null" } },
    '"urn:x:y"',
    /ambiguous/,
  ],
  ["an unknown dialect", { "a.json": { $schema: "http://json-schema.org/draft-03/schema#" } }, '"http:', /dialect/],
  [
    "an old tuple in 2020-12",
    { "a.json": { $schema: "https://json-schema.org/draft/2020-12/schema", items: [true] } },
    "[",
    /one schema/,
  ],
  ["a property that is no schema", { "a.json": { properties: { a: "string" } } }, '"string"', /schemas/],
  ["a file that is no schema", { "a.json": "[1]" }, "[1]", /must be an object/],
  ["an empty file", { "a.json": "" }, "", /missing/],
  ["UTF-16", { "a.json": new Uint8Array(Buffer.from("\ufeff{}", "utf16le")) }, "", /not UTF-8/],
  ["a number that overflows", { "a.json": '{ "maximum": 1e999 }' }, "1e999", /can't hold/],
  ["a lone surrogate", { "a.json": '{ "const": "\\ud800" }' }, '"\\ud800"', /surrogate/],
  ["deep nesting", { "a.json": '{"not":'.repeat(100_000) }, '{"not"', /256 levels/],
  ["a YAML alias in itself", { "a.yaml": "&a\nnot: *a\n" }, "*a", /256 levels/],
  ["a version as a number", { "a.json": { "x-since": 1.1 } }, "1.1", /x-since/],
  [
    "a misspelt key of a rule",
    { "a.json": { "x-rules": [{ id: "a", rule: "true", mesage: "" }] } },
    '"mesage"',
    /Unknown key/,
  ],
  ["x-open on a string", { "a.json": { type: "string", "x-open": true } }, '"x-open"', /enum or a tagged union/],
  ["a note on no member", { "a.json": { enum: ["on"], "x-values": { off: {} } } }, '"off"', /not a member/],
  [
    "an unknown root",
    { "a.json": { title: "Message" }, "contract.json": { version: "1.0", envelope: { root: "Mesage" } } },
    '"Mesage"',
    /no type/,
  ],
  [
    "a closed message without the version field",
    {
      "a.json": {
        title: "Message",
        oneOf: [
          { type: "object", properties: { type: { const: "a" } }, required: ["type"], additionalProperties: false },
        ],
      },
      "contract.json": { version: "1.0", envelope: { root: "Message" } },
    },
    "{",
    /every message must have/,
  ],
  [
    "an untagged root",
    { "a.json": { title: "Message" }, "contract.json": { version: "1.0", envelope: { root: "Message" } } },
    '"Message"',
    /tagged union/,
  ],
])("%s", (_, files, at, message) => {
  test("is one located fault with a fix", () => {
    const faults = faultsOf(files);
    expect(faults).toHaveLength(1);
    expect(faults[0].at.slice(0, at.length)).toBe(at);
    expect(faults[0].message).toMatch(message);
    expect(faults[0].fix).not.toBe("");
  });
});

test("a chain of references past the limit is refused", () => {
  const $defs = Object.fromEntries(
    Array.from({ length: 5000 }, (_, at) => [`T${at}`, at === 0 ? {} : { $ref: `#/$defs/T${at - 1}` }]),
  );
  expect(faultsOf({ "a.json": { $defs } }).map(({ message }) => message)).toEqual([
    expect.stringMatching(/more than 256/),
  ]);
});

describe("migrations", () => {
  const message = {
    title: "Message",
    oneOf: [{ type: "object", properties: { type: { const: "note" } }, required: ["type"] }],
  };
  const fixture = { "fixtures/1.0/Message/valid/a.json": { type: "note", schema_version: "1.0" } };
  const messages = (migrations, more = fixture) =>
    faultsOf({
      "m.json": message,
      "contract.json": { version: "2.0", envelope: { root: "Message" }, migrations },
      ...more,
    }).map((fault) => fault.message);

  test("a major step needs a fixture", () => {
    expect(messages([{ from: "1.0", to: "2.0" }])).toEqual([]);
    expect(messages([{ from: "1.0", to: "2.0" }], {})).toEqual(["The major step from 1.0 has no fixture."]);
  });

  test("a cycle, a dead end and an unknown type are refused", () => {
    expect(messages([{ from: "1.1", to: "1.0" }])).toEqual(["Going from 1.1 to 1.0 would make a cycle."]);
    expect(messages([{ from: "1.0", to: "1.1" }])).toEqual(["No migration leads from 1.1 on to 2.0."]);
    expect(messages([{ from: "1.0", to: "2.0", steps: [{ type: "noet", remove: ["a"] }] }])).toEqual([
      "There is no type noet.",
    ]);
  });
});

describe("CEL", () => {
  const record = {
    type: "object",
    properties: {
      start: { type: "string" },
      count: { type: "integer" },
      tags: { type: "array", items: { type: "object", properties: { name: { type: "string" } } } },
    },
  };

  test.each([
    ['self.start == "a" && self.cuont > 1', "cuont", /no field "cuont"/],
    ["self.tags.all(t, t.nmae != '')", "nmae", /no field "nmae"/],
    ["self.count == 'a'", "self.count", /compare an integer and a string/],
    ["timestamp(self.start) < self.start", "timestamp", /timestamp and a string/],
    ["size(self.count) > 0", "self.count", /size needs/],
    ["self.count + 1", "self.count", /needs a boolean/],
    ["type(self.count) == int", "type", /subset/],
    ["self.tags.reverse().size() > 0", "reverse", /subset/],
    ["count > 1", "count", /Unknown name/],
    ["self.start.matches('[')", "'['", /regular expression/],
    ["self.count >", '"', /not valid CEL/],
  ])("%s is refused where it goes wrong", (rule, at, message) => {
    const faults = faultsOf({ "a.json": { ...record, "x-rules": [{ id: "r", rule }] } });
    expect(faults.map((fault) => [fault.at.slice(0, at.length), fault.message])).toEqual([
      [at, expect.stringMatching(message)],
    ]);
  });

  test("a lifecycle's states and fields are checked", () => {
    const lifecycle = {
      field: "state",
      transitions: { open: ["clsoed"] },
      effects: [{ set: { cuont: "1", start: "2" } }],
    };
    const properties = { ...record.properties, state: { enum: ["open", "closed"] } };
    const faults = faultsOf({ "a.json": { ...record, properties, required: ["state"], "x-lifecycle": lifecycle } });
    expect(faults.map(({ message }) => message)).toEqual([
      '"clsoed" is not a state.',
      'The schema declares no field "cuont".',
      'The field "start" needs a string, but this is an integer.',
    ]);
  });
});

test.each([
  ["other tools' keywords", { "a.json": { type: "string", "x-roles": [], "x-deprecated": true, "x-order": 1 } }],
  [
    "a near miss that the contract allows",
    { "a.json": { type: "string", "x-sensitve": 1 }, "contract.json": { lint: { "misspelt-keyword": false } } },
  ],
  ["a schema of annotations alone", { "a.json": { title: "Anything", "x-vendor": 1 } }],
])("%s is no fault", (_, files) => {
  expect(faultsOf(files)).toEqual([]);
});

test("a file that is no schema may hold schemas that others refer to, and is no type", () => {
  const files = { "a.json": { $ref: "b.json#/parts/Id" }, "b.json": { parts: { Id: { type: "string" } } } };
  expect(compile(contractOf(files)).types.map(({ name }) => name)).toEqual(["A"]);
});
