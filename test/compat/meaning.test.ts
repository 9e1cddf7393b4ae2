import { describe, expect, test } from "vitest";
import { compareEditions } from "../../generator/compat/compare.js";
import { compare, edition, INTEGER, object, outline, ref, STRING, tagged } from "./comparing.js";

const OPEN = { "x-open": true };
const INPUT = { "x-direction": "input" };
const OUTPUT = { "x-direction": "output" };
const [SECRET, PRIVATE] = ["secret", "private"].map((level) => ({ ...STRING, "x-sensitive": level }));
const INT64 = { ...INTEGER, format: "int64" };
const NUMBER = { type: "number" };
const form = (title: string, fields: Record<string, unknown>, required: string[] = []) =>
  object(fields, required, { title });
const [A, B] = [form("First", { a: STRING }, ["a"]), form("Second", { b: STRING }, ["b"])];
const job = (transitions: object, guards: object[] = []) =>
  object({ state: { enum: ["a", "b"] }, n: INTEGER }, ["state", "n"], {
    "x-lifecycle": { field: "state", transitions, guards },
  });
const FEW = { id: "few", rule: "self.n < 3" };
const BOTH_WAYS = { a: ["b"], b: ["a"] };

const failing = (old: unknown, next: unknown) => {
  const report = compare(old, next);
  return { ...report, changes: report.changes.filter(({ verdict }) => verdict !== "compatible") };
};

// prettier-ignore
describe("a value that both accept means something else", () => {
  test.each<[string, unknown, unknown, string, unknown]>([
    ["a changed default", object({ n: { ...INTEGER, default: 1 } }), object({ n: { ...INTEGER, default: 2 } }), "/n default", undefined],
    ["a changed default in a branch", { oneOf: [tagged("a"), tagged("b", { n: { default: 1 } })] }, { oneOf: [tagged("b", { n: { default: 2 } }), tagged("a")] }, "/n default", undefined],
    ["an int64 input as a number", object({ n: INT64 }, [], INPUT), object({ n: NUMBER }, [], INPUT), "/n rounding", 2n ** 53n + 1n],
    ["the same in a list and a union", { type: "array", items: INT64, ...INPUT }, { type: "array", items: { anyOf: [NUMBER, STRING] }, ...INPUT }, "/* rounding", 2n ** 53n + 1n],
    ["a number output as an int64", { ...NUMBER, ...OUTPUT }, { ...INT64, ...OUTPUT }, " rounding", 2n ** 53n + 1n],
    ["a variant that a new one comes before", { anyOf: [A, B], ...INPUT }, { anyOf: [form("Third", { a: STRING }), A, B], ...INPUT }, " variant", { a: "" }],
    ["an enum that is opened where another variant takes the rest", { anyOf: [form("First", { a: { enum: ["x"] } }, ["a"]), form("Second", { b: {} })] }, { anyOf: [form("First", { a: { enum: ["x"], ...OPEN } }, ["a"]), form("Second", { b: {} })] }, " variant", { a: "" }],
    ["a key that lets an old reader take another variant", { anyOf: [A, B] }, { anyOf: [A, form("Second", { b: STRING, a: STRING }, ["b"])] }, " variant", { a: "", b: "" }],
  ])("%s", (_, old, next, change, example) => {
    const report = failing(old, next);
    expect(outline(report)).toEqual([`breaking Subject${change}`]);
    expect(report.changes[0]!.example).toEqual(example);
    expect(report.problems).toMatchObject([{ rule: "version" }]);
  });

  test("variants that are swapped", () => {
    const [celsius, kelvin] = ["Celsius", "Kelvin"].map((title) => form(title, { degrees: NUMBER }));
    expect(compare({ anyOf: [celsius, kelvin], ...INPUT }, { anyOf: [kelvin, celsius], ...INPUT }).changes).toMatchObject([
      { verdict: "breaking", message: "a value that an old writer sends as the variant Celsius is the variant Kelvin to the new reader" },
    ]);
  });

  test("an inherited default is reported at its base", () => {
    const paged = (size: number) => ({ allOf: [ref("Page")], properties: { q: STRING }, $defs: { Page: object({ size: { default: size } }) } });
    expect(outline(compare(paged(1), paged(2)))).toEqual(["breaking Page/size default"]);
  });
});

/** The rules that fail once the change is declared as a major one, and once it is accepted. */
function remedies(old: unknown, next: unknown) {
  const rulesUnder = (settings: object) =>
    compareEditions({ old: edition(old), new: edition(next, settings) }).problems.map(({ rule }) => rule);
  const accept = compare(old, next).changes.map(({ id }) => id);
  return { none: rulesUnder({}), major: rulesUnder({ version: "2.0" }), accepted: rulesUnder({ accept }) };
}

// prettier-ignore
describe("needs a review or a major bump", () => {
  const flat = (more: object) => object({ kind: { enum: ["a", "b"] }, r: INTEGER, w: INTEGER }, ["kind"], more);
  const split = (more: object) => ({ oneOf: [tagged("a", { r: INTEGER }), tagged("b", { w: INTEGER })], ...more });
  test.each<[string, unknown, unknown, string]>([
    ["a first default", object({ n: INTEGER }), object({ n: { ...INTEGER, default: 1 } }), "/n default"],
    ["a dropped default", object({ n: { ...INTEGER, default: 1 } }), object({ n: INTEGER }), "/n default"],
    ["the default of a required field", object({ n: { default: 1 } }, ["n"]), object({ n: { default: 2 } }, ["n"]), "/n default"],
    ["a string that becomes an open enum", STRING, { enum: ["a"], ...OPEN }, " undeclared"],
    ["a free-form object that becomes a record", { type: "object" }, object({ a: {} }), " undeclared"],
    ["more room in an open enum", { enum: ["a"], maxLength: 1, ...OPEN }, { enum: ["a"], maxLength: 2, ...OPEN }, " undeclared"],
    ["a branch that an open output loses", { ...split(OPEN), ...OUTPUT }, { oneOf: [tagged("a", { r: INTEGER })], ...OPEN, ...OUTPUT }, " undeclared"],
    ["a field that only one branch keeps", flat(INPUT), split(INPUT), " undeclared"],
    ["the same on an unmarked type", flat({}), split({}), " undeclared"],
    ["a variant of an output that gives up objects", { anyOf: [A, B], ...OUTPUT }, { anyOf: [form("First", { a: STRING, c: STRING }, ["a", "c"]), B], ...OUTPUT }, " variant"],
  ])("%s", (_, old, next, change) => {
    expect(outline(failing(old, next))).toEqual([`unproven Subject${change}`]);
    expect(remedies(old, next)).toEqual({ none: ["unproven"], major: [], accepted: [] });
  });
});

// prettier-ignore
describe("a weaker safeguard fails until it is accepted", () => {
  test.each<[string, unknown, unknown, string]>([
    ["a removed guard", job(BOTH_WAYS, [FEW]), job(BOTH_WAYS), "/state guard-removed"],
    ["a guard on fewer transitions", job(BOTH_WAYS, [FEW]), job(BOTH_WAYS, [{ ...FEW, to: ["a"] }]), "/state guard-removed"],
    ["a rewritten guard", job(BOTH_WAYS, [FEW]), job(BOTH_WAYS, [{ ...FEW, rule: "true" }]), "/state guard"],
    ["a guard rewritten as another", job(BOTH_WAYS, [FEW, { id: "any", rule: "true" }]), job(BOTH_WAYS, [{ ...FEW, rule: "true" }, { id: "any", rule: "true" }]), "/state guard-removed"],
    ["a new transition", job({ a: ["b"], b: [] }), job(BOTH_WAYS), "/state transition-added"],
    ["a secret that is no longer marked", object({ a: SECRET }), object({ a: STRING }), "/a sensitive"],
    ["a secret that is now private", object({ a: SECRET }), object({ a: PRIVATE }), "/a sensitive"],
    ["private items", { type: "array", items: PRIVATE }, { type: "array", items: STRING }, "/* sensitive"],
    ["a private field of a branch", { anyOf: [object({ a: PRIVATE }), STRING] }, { anyOf: [STRING, object({ a: STRING })] }, "/a sensitive"],
    ["a map that becomes free-form", { type: "object", additionalProperties: PRIVATE, ...INPUT }, INPUT, "/* sensitive"],
    ["a first direction", STRING, { ...STRING, ...OUTPUT }, " direction"],
    ["a direction that is turned round", { ...STRING, ...INPUT }, { ...STRING, ...OUTPUT }, " direction"],
  ])("%s", (_, old, next, change) => {
    expect(outline(failing(old, next))).toEqual([`unproven Subject${change}`]);
    expect(remedies(old, next)).toEqual({ none: ["safeguard"], major: ["safeguard"], accepted: [] });
  });

  test.each([
    ["a field", ref("Person"), "/b/name"],
    ["a list", { type: "array", items: ref("Person") }, "/b/*/name"],
  ])("a mark that is lost in %s counts, though another use of its type stays masked", (_, b, path) => {
    const masked = { "x-sensitive": "private" };
    const old = object({ a: { ...ref("Person"), ...masked }, b }, [], { $defs: { Person: object({ name: PRIVATE }) } });
    const { changes } = compare(old, object({ a: masked, b: {} }));
    expect(changes.filter(({ weakens }) => weakens).map((change) => change.path)).toEqual([path]);
  });

  test("a secret that is renamed has to keep its mark", () => {
    const weakened = (next) => compare(object({ a: SECRET }), object({ b: next })).changes.filter(({ weakens }) => weakens);
    expect([weakened(STRING).map(({ path }) => path), weakened(SECRET)]).toEqual([["/b"], []]);
  });

  test("a guard's spacing is no change", () => {
    expect(compare(job(BOTH_WAYS, [FEW]), job(BOTH_WAYS, [{ ...FEW, rule: "self.n<3" }])).changes).toEqual([]);
  });

  test("a type's mark is reported at the type alone", () => {
    const login = (token: object) => object({ a: ref("Token"), b: ref("Token") }, [], { $defs: { Token: token } });
    expect(outline(compare(login(SECRET!), login(STRING)))).toEqual(["unproven Token sensitive"]);
  });
});

test("a new direction excuses nothing in the same edit", () => {
  const old = object({ n: INTEGER });
  const next = object({ n: { ...INTEGER, maximum: 5 }, a: STRING }, ["a"], OUTPUT);
  expect(outline(compare(old, next))).toEqual([
    "unproven Subject direction",
    "breaking Subject/a field-added",
    "breaking Subject/n maximum",
  ]);
  expect(remedies(old, next).accepted).toEqual(["version"]);
});

test("a new secret changes the generated types, and nothing on the wire", () => {
  expect(compare(object({ a: STRING, b: STRING }), object({ a: SECRET, b: PRIVATE }))).toMatchObject({
    changes: [],
    sourceBreaks: [{ type: "Subject", message: "/a is now held in a Secret" }],
  });
});

test("maxBytes may grow where every document is an input, and shrink where every one is an output", () => {
  const calls = (mark: object) => ({
    oneOf: [ref("Call"), ref("Stop")],
    $defs: {
      Call: { ...tagged("call", { id: ref("Id") }), ...mark },
      Stop: { ...tagged("stop"), ...mark },
      Id: STRING,
    },
  });
  const bumps = (schema: object) =>
    [2000, 500].map(
      (maxBytes) =>
        compareEditions({ old: edition(schema, { maxBytes: 1000 }), new: edition(schema, { maxBytes }) }).bump,
    );
  expect([INPUT, OUTPUT, {}].map((mark) => bumps(calls(mark)))).toEqual([
    ["minor", "major"],
    ["major", "minor"],
    ["major", "major"],
  ]);
});

test("a branch that goes before a union's only one takes its values", () => {
  const [only, rival] = [form("Only", { a: STRING }), form("Rival", { b: STRING })];
  const { changes } = failing({ anyOf: [only], ...INPUT }, { anyOf: [rival, only], ...INPUT });
  expect(changes).toMatchObject([{ verdict: "breaking", example: {} }]);
});

test("the order of conditions decides no default", () => {
  const when = (kind, more) => ({ if: { required: [kind] }, then: object({ source: { ...STRING, ...more } }) });
  const allOf = [when("a", { default: "x" }), when("b", {})];
  expect(compare({ type: "object", allOf }, { type: "object", allOf: allOf.toReversed() }).changes).toEqual([]);
});
