import { describe, expect, test } from "vitest";
import { compareEditions } from "../../generator/compat/compare.js";
import { reordered } from "../support/reorder.js";
import { compare, edition, INTEGER, object, outline, ref, STRING, tagged } from "./comparing.js";

const CLOSED = { additionalProperties: false };
const OPEN = { "x-open": true };
const INPUT = { "x-direction": "input" };
const OUTPUT = { "x-direction": "output" };
const withRule = (rule: string) =>
  object({ a: INTEGER, b: INTEGER }, ["a", "b"], { "x-rules": [{ id: "order", rule }] });
const job = (transitions: object, more: object = {}) =>
  object({ state: { enum: ["a", "b"] }, n: INTEGER }, ["state", "n"], {
    "x-lifecycle": { field: "state", transitions, ...more },
  });
const needing = (key: string, more: object = {}) => object({ [key]: STRING, ...more }, [key]);
const when = (tag: string, payload: object) => ({ if: tagged(tag), then: { properties: { payload } } });

// prettier-ignore
describe("no change on the wire", () => {
  const point = object({ x: INTEGER, y: INTEGER }, ["x"]);
  test.each<[string, unknown, unknown]>([
    ["a description", STRING, { ...STRING, description: "Text." }],
    ["an inlined reference", object({ p: ref("Point") }, [], { $defs: { Point: point } }), object({ p: point })],
    ["an extracted definition", object({ p: point }), object({ p: ref("Point") }, [], { $defs: { Point: point } })],
    ["a split into allOf", point, { allOf: [object({ x: INTEGER }, ["x"]), object({ y: INTEGER })] }],
    ["a split that keeps it closed", { ...point, ...CLOSED }, { allOf: [object({ x: INTEGER }, ["x"]), object({ y: INTEGER })], unevaluatedProperties: false }],
    ["a base type", point, { $defs: { Base: object({ x: INTEGER }, ["x"]) }, allOf: [ref("Base")], properties: { y: INTEGER } }],
    ["a pattern respelt", { ...STRING, pattern: "^[0-9]+$" }, { ...STRING, pattern: "^\\d\\d*$" }],
    ["a bound respelt", { ...INTEGER, minimum: 1 }, { ...INTEGER, exclusiveMinimum: 0 }],
    ["a list of types as a union", { type: ["object", "null"], properties: { a: STRING } }, { anyOf: [object({ a: STRING }), { type: "null" }] }],
    ["an enum as a union", { enum: ["a", "b"] }, { oneOf: [{ const: "a" }, { const: "b" }] }],
    ["a field moved into the branches", { properties: { id: STRING }, oneOf: [tagged("a"), tagged("b")] }, { oneOf: [tagged("a", { id: STRING }), tagged("b", { id: STRING })] }],
    ["a record split into branches", object({ a: STRING, b: STRING }, [], { anyOf: [{ required: ["a"] }, { required: ["b"] }] }), { anyOf: [needing("a", { b: STRING }), needing("b", { a: STRING })] }],
    ["variants reordered that share no value", { anyOf: [needing("a"), STRING] }, { anyOf: [STRING, needing("a")] }],
    ["a default moved to the field's type", object({ a: { ...STRING, default: "x" } }), object({ a: ref("A") }, [], { $defs: { A: { ...STRING, default: "x" } } })],
    ["a secret's mark moved to its type", object({ a: { ...STRING, "x-sensitive": "secret" } }), object({ a: ref("A") }, [], { $defs: { A: { ...STRING, "x-sensitive": "secret" } } })],
    ["a direction that is dropped", { ...STRING, ...INPUT }, STRING],
    ["a recursive type unrolled", object({ next: { $ref: "#" } }), object({ next: object({ next: { $ref: "#" } }) })],
    ["a rule respelt", withRule("self.a <= self.b"), withRule("self.b >= self.a")],
    ["a newer draft", { $schema: "http://json-schema.org/draft-04/schema#", type: "number", minimum: 0, exclusiveMinimum: true }, { type: "number", exclusiveMinimum: 0 }],
  ])("%s", (_, old, next) => {
    for (const literal of [false, true]) {
      expect(compare(old, next, literal)).toMatchObject({ bump: "none", changes: [], problems: [] });
    }
  });

  test("a reordered copy", () => {
    const old = edition({ oneOf: [tagged("a", { x: { enum: [1, 2] } }), tagged("b", { y: { type: ["null", "string"] } })] });
    expect(compareEditions({ old, new: edition(reordered(old.contract)) })).toMatchObject({ changes: [], sourceBreaks: [] });
  });
});

// prettier-ignore
describe("minor", () => {
  test.each<[string, unknown, unknown, string]>([
    ["an optional field", object({ a: STRING }), object({ a: STRING, b: INTEGER }), "/b field-added"],
    ["the first field of an empty record", object({ o: object({}) }), object({ o: object({ a: STRING }) }), "/o/a field-added"],
    ["a field of a free-form output", { type: "object", ...OUTPUT }, object({ a: STRING }, [], OUTPUT), "/a field-added"],
    ["a field of a variant that its own key tells apart", { anyOf: [needing("a"), needing("b")] }, { anyOf: [needing("a"), needing("b", { c: STRING })] }, "/c field-added"],
    ["the same in a oneOf", { oneOf: [needing("a"), needing("b")] }, { oneOf: [needing("a"), needing("b", { c: STRING })] }, "/c field-added"],
    ["a field with a default", object({ a: STRING }), object({ a: STRING, b: { ...INTEGER, default: 1 } }), "/b field-added"],
    ["a variant that comes last on an input", { anyOf: [needing("a"), needing("b")], ...INPUT }, { anyOf: [needing("a"), needing("b"), needing("c")], ...INPUT }, " branch-added"],
    ["a small integer input as a number", { ...INTEGER, ...INPUT }, { type: "number", ...INPUT }, " type"],
    ["opening an input", { enum: ["a"], ...INPUT }, { enum: ["a"], ...INPUT, ...OPEN }, " opened"],
    ["a first lifecycle", object({ state: { enum: ["a", "b"] }, n: INTEGER }, ["state", "n"]), job({ a: ["b"], b: [] }), "/state transition-added"],
    ["a field of a closed input", object({}, [], { ...CLOSED, ...INPUT }), object({ a: STRING }, [], { ...CLOSED, ...INPUT }), "/a field-added"],
    ["a field that a sibling branch has", { oneOf: [tagged("a"), tagged("b", { id: STRING })] }, { oneOf: [tagged("a", { id: INTEGER }), tagged("b", { id: STRING })] }, "/id field-added"],
    ["a field that another condition has",
      { allOf: [when("a", object({ x: STRING })), when("b", object({ id: STRING }))] },
      { allOf: [when("a", object({ x: STRING, id: INTEGER })), when("b", object({ id: STRING }))] }, "/payload/id field-added"],
    ["a member of an open enum", { enum: ["a"], ...OPEN }, { enum: ["a", "b"], ...OPEN }, " member-added"],
    ["a branch of an open union", { oneOf: [tagged("a"), tagged("b")], ...OPEN }, { oneOf: [tagged("a"), tagged("b"), tagged("c", { n: INTEGER })], ...OPEN }, " branch-added"],
    ["a looser input", { ...STRING, maxLength: 5, ...INPUT }, { ...STRING, maxLength: 9, ...INPUT }, " max-length"],
    ["a tighter output", { ...STRING, maxLength: 9, ...OUTPUT }, { ...STRING, maxLength: 5, ...OUTPUT }, " max-length"],
    ["a required field of an output", object({}, [], OUTPUT), object({ a: STRING }, ["a"], OUTPUT), "/a field-added"],
    ["closing an output", object({ a: STRING }, [], OUTPUT), object({ a: STRING }, [], { ...CLOSED, ...OUTPUT }), " closed"],
  ])("%s", (_, old, next, change) => {
    const report = compare(old, next);
    expect(outline(report)).toEqual([`compatible Subject${change}`]);
    expect(report).toMatchObject({ bump: "minor", problems: [] });
  });
});

// prettier-ignore
describe("major", () => {
  test.each<[string, unknown, unknown, string, unknown]>([
    ["a removed optional field", object({ a: STRING, b: STRING }), object({ a: STRING }), "/b field-removed", { b: null }],
    ["a removed required field", object({ a: STRING }, ["a"]), object({}), "/a field-removed", {}],
    ["a retyped field", object({ a: STRING }), object({ a: INTEGER }), "/a type", { a: "" }],
    ["a field that may be null", object({ a: STRING }), object({ a: { anyOf: [STRING, { type: "null" }] } }), "/a branch-added", { a: null }],
    ["a wider integer", INTEGER, { ...INTEGER, maximum: 2n ** 60n }, " type", 2n ** 53n],
    ["a required field", object({}), object({ a: STRING }, ["a"]), "/a field-added", {}],
    ["a field made required", object({ a: STRING }), object({ a: STRING }, ["a"]), "/a now-required", {}],
    ["a field of a closed object", object({}, [], CLOSED), object({ a: STRING }, [], CLOSED), "/a field-added", { a: "" }],
    ["a key of a free-form object that gains a type", { type: "object", ...INPUT }, object({ size: INTEGER }, [], INPUT), "/size field-added", { size: null }],
    ["opening an enum", { enum: ["a"] }, { enum: ["a"], ...OPEN }, " opened", ""],
    ["closing an enum", { enum: ["a"], ...OPEN }, { enum: ["a"] }, " closed", ""],
    ["opening a union", { oneOf: [tagged("a"), tagged("b")] }, { oneOf: [tagged("a"), tagged("b")], ...OPEN }, " opened", { kind: "" }],
    ["closing a union", { oneOf: [tagged("a"), tagged("b")], ...OPEN }, { oneOf: [tagged("a"), tagged("b")] }, " closed", { kind: "" }],
    ["opening an object", object({ a: STRING }, [], CLOSED), object({ a: STRING }), " opened", { b: null }],
    ["closing an object", object({ a: STRING }), object({ a: STRING }, [], CLOSED), " closed", { b: null }],
    ["a field in a map", { additionalProperties: STRING }, { additionalProperties: STRING, properties: { n: { ...STRING, minLength: 1 } } }, "/n field-added", { n: "" }],
    ["a tighter limit in a list", { items: object({ n: { maximum: 9 } }) }, { items: object({ n: { maximum: 5 } }) }, "/*/n maximum", [{ n: 6 }]],
    ["a looser limit on what both read", { ...STRING, maxLength: 1 }, { ...STRING, maxLength: 2 }, " max-length", "aa"],
    ["a tighter pattern", { ...STRING, pattern: "^[a-z]+$" }, { ...STRING, pattern: "^[a-y]+$" }, " pattern", "z"],
    ["a format", STRING, { ...STRING, format: "uuid" }, " format", ""],
    ["a rule", object({ a: INTEGER, b: INTEGER }, ["a", "b"]), withRule("self.a < self.b"), " rule", { a: 0, b: 0 }],
    ["a member of a closed enum", { enum: ["a"] }, { enum: ["a", "b"] }, " member-added", "b"],
    ["a removed member", { enum: ["a", "b"], ...INPUT }, { enum: ["a"], ...INPUT }, " member-removed", "b"],
    ["a removed branch", { oneOf: [tagged("a"), tagged("b")] }, { oneOf: [tagged("a")] }, " branch-removed", { kind: "b" }],
    ["branches that start to overlap", { anyOf: [INTEGER, { minimum: 5 }] }, { oneOf: [INTEGER, { minimum: 5 }] }, " union", 5],
    ["a removed transition", job({ a: ["b"], b: ["a"] }), job({ a: ["b"], b: [] }), "/state transition-removed", undefined],
  ])("%s", (_, old, next, change, witness) => {
    const report = compare(old, next);
    expect(outline(report)).toEqual([`breaking Subject${change}`]);
    expect(report.changes[0]!.witness).toEqual(witness);
    expect(report).toMatchObject({ bump: "major", problems: [{ rule: "version" }] });
  });

  test("a renamed field", () => {
    const { changes, bump } = compare(object({ body: STRING }), object({ text: STRING }));
    expect(bump).toBe("major");
    expect(changes[0]!.message).toBe('the optional field "body" was removed, or renamed to "text"');
  });

  test("a removed type", () => {
    const report = compare({ $defs: { A: STRING, B: INTEGER } }, { $defs: { A: STRING } });
    expect(outline(report)).toEqual(["breaking B type-removed"]);
    expect(report.backward).toBe("breaking");
  });
});

test("a rule about a new field leaves old messages alone", () => {
  const rules = { "x-rules": [{ id: "order", rule: "!has(self.b) || self.a < self.b" }] };
  const report = compare(object({ a: INTEGER }), object({ a: INTEGER, b: INTEGER }, [], rules));
  expect(outline(report)).toEqual(["compatible Subject rule", "compatible Subject/b field-added"]);
});

test("--literal lets writers send undeclared keys", () => {
  const report = compare(object({ a: STRING }), object({ a: STRING, b: INTEGER }), true);
  expect(report).toMatchObject({ backward: "breaking", forward: "compatible", changes: [{ witness: { b: null } }] });
});

test("both directions are answered, whichever a type needs", () => {
  const report = compare({ ...INTEGER, maximum: 1, ...INPUT }, { ...INTEGER, maximum: 2, ...INPUT });
  expect(report).toMatchObject({ bump: "minor", backward: "compatible", forward: "breaking" });
});

describe("types that use each other", () => {
  const order = (id: object, name = "Id") => ({
    $defs: {
      [name]: id,
      Line: object({ id: ref(name), parts: { items: ref("Line") } }),
      Order: { allOf: [ref("Line")], properties: { lines: { items: ref("Line") } } },
    },
  });

  test("a change is reported once, where it is", () => {
    expect(outline(compare(order(STRING), order({ ...STRING, minLength: 1 })))).toEqual(["breaking Id min-length"]);
  });

  test("an alias neither repeats nor hides a change", () => {
    const aliased = (id: object) => ({ $defs: { Alias: ref("Id"), Id: id } });
    expect(outline(compare(aliased(STRING), aliased(INTEGER)))).toEqual(["breaking Id type"]);
  });

  test("a long cycle of types is proved one type at a time", () => {
    const ring = (more: Record<string, unknown>) => ({
      $defs: Object.fromEntries(
        Array.from({ length: 100 }, (_, n) => [
          `T${n}`,
          object({ next: ref(`T${(n + 1) % 100}`), ...(n === 0 && more) }),
        ]),
      ),
    });
    expect(outline(compare(ring({}), ring({ a: STRING })))).toEqual(["compatible T0/a field-added"]);
  });

  test("a renamed type is a source break only", () => {
    const report = compare(order(STRING), order(STRING, "Key"));
    expect(report).toMatchObject({ bump: "none", problems: [] });
    expect(report.sourceBreaks).toEqual([{ type: "Id", message: "the type was renamed from Id to Key" }]);
  });

  test("a type that is renamed and changed is found by its place", () => {
    expect(outline(compare(order(STRING), order(INTEGER, "Key")))).toEqual(["breaking Key type"]);
  });

  test("a change that is safe by itself can break a type that uses it", () => {
    const closed = (base: object) => ({ $defs: { Base: base }, allOf: [ref("Base")], unevaluatedProperties: false });
    const report = compare(closed(object({ a: STRING })), closed(object({ a: STRING, b: STRING })));
    expect(outline(report)).toEqual(["compatible Base/b field-added", "breaking Subject/b widened"]);
  });

  test("an input inside an output needs both directions", () => {
    const echo = (maxLength: number) =>
      object({ q: ref("Query") }, [], { ...OUTPUT, $defs: { Query: { ...STRING, maxLength, ...INPUT } } });
    expect(outline(compare(echo(1), echo(2)))).toEqual(["breaking Query max-length"]);
  });

  test("a union leaves the direction to its branches", () => {
    const calls = (maximum: number) => ({
      oneOf: [ref("Call"), tagged("reply")],
      $defs: { Call: { ...tagged("call", { n: { maximum } }), ...INPUT } },
    });
    expect(outline(compare(calls(1), calls(2)))).toEqual(["compatible Call/n maximum"]);
  });
});

describe("a number that rounds a wide integer", () => {
  const [wide, double] = [
    { ...INTEGER, format: "int64", ...INPUT },
    { type: "number", ...INPUT },
  ];

  test.each<[string, object, bigint]>([
    ["multipleOf", { multipleOf: 3 }, 2n ** 53n + 1n],
    ["multipleOf", { allOf: [{ multipleOf: 3 }] }, 2n ** 53n + 1n],
    ["exclusiveMaximum", { exclusiveMaximum: 2n ** 53n + 4n }, 2n ** 53n + 3n],
  ])("may then fail %s", (keyword, limit, witness) => {
    const { changes } = compare({ ...wide, ...limit }, { ...double, ...limit });
    expect(changes.filter(({ backward }) => backward !== "compatible")).toMatchObject([
      { verdict: "breaking", witness, refusal: { by: "new", keyword }, message: expect.stringContaining("rounding") },
    ]);
  });

  test.each<[string, object, object]>([
    ["both sides round", { ...double, multipleOf: 6 }, { ...double, multipleOf: 3 }],
    ["no integer is wide", { ...INTEGER, multipleOf: 3, ...INPUT }, { ...double, multipleOf: 3 }],
    ["every integer is a multiple", wide, { ...double, multipleOf: 0.01 }],
    ["the limit rounds too", { ...wide, maximum: 2n ** 60n + 1n }, { ...double, maximum: 2n ** 60n + 1n }],
  ])("refuses nothing if %s", (_, old, next) => {
    expect(compare(old, next).backward).toBe("compatible");
  });
});

test("rules that compare the same two fields are related", () => {
  const atMost = withRule("self.a <= self.b");
  expect(compare(atMost, withRule("!(self.b < self.a)")).changes).toEqual([]);
  expect(compare(withRule("self.a < self.b"), atMost)).toMatchObject({ backward: "compatible", forward: "breaking" });
  expect(compare(atMost, withRule("self.b <= self.a"))).toMatchObject({ backward: "breaking", forward: "breaking" });
});

test("a condition brings its fields, and takes them away", () => {
  const plain = object({ a: STRING });
  const conditional = { ...plain, if: { required: ["a"] }, then: { properties: { b: STRING } } };
  expect(outline(compare(plain, conditional))).toEqual(["compatible Subject if", "compatible Subject/b field-added"]);
  expect(outline(compare(conditional, plain))).toEqual(["compatible Subject if", "breaking Subject/b field-removed"]);
});

test("a long enum that is written as a union is decided", () => {
  const members = (length: number) => ({ oneOf: Array.from({ length }, (_, index) => ({ const: `c${index}` })) });
  expect(compare(members(600), members(601)).changes).toMatchObject([{ verdict: "breaking", witness: "c600" }]);
});

test("a dated field may be a renamed one", () => {
  const { changes } = compare(object({ a: STRING }), object({ b: { ...STRING, "x-since": "1.1" } }));
  expect(changes[0]!.message).toBe('the optional field "a" was removed, or renamed to "b"');
});

describe("a lifecycle", () => {
  const steps = { a: ["b"], b: [] };

  test("is compared in an inline type too", () => {
    const report = compare(object({ job: job(steps) }), object({ job: job({ a: [], b: [] }) }));
    expect(outline(report)).toEqual(["breaking SubjectJob/state transition-removed"]);
  });

  test("has its context compared", () => {
    const needing = (keys: string[]) => job(steps, { context: object({ now: STRING }, keys) });
    expect(outline(compare(needing([]), needing(["now"])))).toEqual(["breaking SubjectContext/now now-required"]);
    expect(outline(compare(job(steps), needing([])))).toEqual(["unproven Subject/state context-added"]);
  });
});

describe("unproven", () => {
  const [old, next] = [withRule("self.a <= self.b"), withRule("self.a < self.b + 1")];

  test("fails the gate until its ID is accepted", () => {
    const { changes, problems } = compare(old, next);
    expect(changes).toMatchObject([{ verdict: "unproven", message: 'the rule "order" changed' }]);
    expect(problems).toMatchObject([{ rule: "unproven", fix: expect.stringContaining(changes[0]!.id) }]);

    const accepting = (schema: unknown) =>
      compareEditions({ old: edition(old), new: edition(schema, { accept: [changes[0]!.id] }) });
    expect(accepting({ description: "Moved down a line.", ...next })).toMatchObject({
      problems: [],
      changes: [{ accepted: true }],
    });
    expect(accepting(withRule("self.a - 1 < self.b")).problems).toMatchObject([{ rule: "unproven" }]);
  });

  test("a breaking change can't be accepted", () => {
    const accept = compare(STRING, INTEGER).changes.map(({ id }) => id);
    expect(compareEditions({ old: edition(STRING), new: edition(INTEGER, { accept }) }).problems).toMatchObject([
      { rule: "version" },
    ]);
  });

  test("a new guard and a changed effect", () => {
    const steps = { a: ["b"], b: [] };
    const more = { guards: [{ id: "few", rule: "self.n < 3" }], effects: [{ set: { n: "self.n + 1" } }] };
    expect(outline(compare(job(steps), job(steps, more)))).toEqual([
      "unproven Subject/state guard",
      "unproven Subject/state effects",
    ]);
  });
});

test("a refusal is the issue at the changed field, even if its key needs escaping", () => {
  const schema = (type: object) => object({ "a/b": type, "!": type }, ["a/b", "!"]);
  const { changes } = compare(schema(STRING), schema(INTEGER));
  expect(changes.map(({ path, refusal }) => [path, refusal?.path])).toEqual([
    ["/!", "/!"],
    ["/a~1b", "/a~1b"],
  ]);
});

test("a dropped condition is reported alike, wherever it stood among others with the same `if`", () => {
  const [kept, dropped] = [when("a", STRING), when("a", { maxLength: 3 })];
  const changesFrom = (allOf: object[]) => outline(compare({ allOf }, { allOf: [kept] }));
  expect(changesFrom([kept, dropped])).toEqual(["breaking Subject if"]);
  expect(changesFrom([dropped, kept])).toEqual(["breaking Subject if"]);
});

test("a dropped rule keeps its sampled witness when other rules change with it", () => {
  const ruled = (rules: Record<string, string>): object =>
    object({ a: INTEGER, b: INTEGER }, ["a", "b"], {
      "x-rules": Object.entries(rules).map(([id, rule]) => ({ id, rule, message: "must hold" })),
    });
  const old = ruled({ sum: "self.a + self.b > 10", double: "self.a * 2 != self.b + 0" });
  const next = ruled({ odd: "self.a * 2 != self.b + 1", sum: "self.a + self.b > 11" });
  expect(compare(old, next).changes.find(({ message }) => message.includes("dropped"))).toMatchObject({
    verdict: "breaking",
    witness: { a: 24, b: 48 },
  });
});
