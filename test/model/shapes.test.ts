import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { closed, integer, outline, ref, string } from "./outline.js";

const tagged = (kind, more = {}) => closed({ kind: { const: kind }, ...more });

test.each([
  [
    "optional and nullable stay apart",
    closed({ a: string, b: { type: ["string", "null"] }, c: { anyOf: [integer, { type: "null" }] } }, ["b"]),
    { T: "{ a?: string, b: string | null, c?: integer | null }" },
  ],
  [
    "a map has no fields",
    { type: "object", additionalProperties: integer, propertyNames: { enum: ["a", "b"] } },
    { T: "{TKey: integer}", TKey: "enum A B" },
  ],
  [
    "keys by pattern keep their type",
    { type: "object", patternProperties: { "^x": integer }, additionalProperties: false },
    { T: "{string: integer}" },
  ],
  [
    "a tuple knows what may be left off",
    { type: "array", prefixItems: [string, integer], minItems: 1, items: false },
    { T: "(string, integer?)" },
  ],
  ["constants in branches are one enum", { oneOf: [{ const: "on" }, { const: "off" }] }, { T: "enum On Off" }],
  [
    "a mixed enum splits by type",
    { enum: ["a", "b", 1, null] },
    { T: "TValue | null", TValue: "untagged: Integer(1) String(TValueString)", TValueString: "enum A B" },
  ],
  ["an open enum may grow", { enum: ["a", "unknown"], "x-open": true }, { T: "enum A UnknownValue ..." }],
  [
    "a tagged union names its branches by tag",
    { oneOf: [tagged("dot"), tagged("line", { to: integer })] },
    { T: "kind: Dot(TDot) Line(TLine)", TDot: '{ kind: "dot" }', TLine: '{ kind: "line", to: integer }' },
  ],
  [
    "an open union has a variant for the unknown",
    { oneOf: [tagged("a"), tagged("b")], "x-open": true },
    {
      T: "kind: A(TA) B(TB) Unknown(TUnknown)",
      TA: '{ kind: "a" }',
      TB: '{ kind: "b" }',
      TUnknown: "{ kind: string, ...any }",
    },
  ],
  [
    "branches that only require keys make no union",
    { ...closed({ a: string, b: string }, []), anyOf: [{ required: ["a"] }, { required: ["b"] }] },
    { T: "{ a?: string, b?: string }" },
  ],
  [
    "properties without a type let other JSON through",
    { properties: { a: string } },
    { T: "untagged: Object(TObject) Other(any)", TObject: "{ a?: string, ...any }" },
  ],
  ["keywords that describe nothing inside make no union", { additionalProperties: true, items: true }, { T: "any" }],
  [
    "allOf merges, and narrows a shared field",
    {
      allOf: [ref("Base"), { properties: { a: { const: "x" }, b: integer } }],
      unevaluatedProperties: false,
      $defs: { Base: { type: "object", properties: { a: string }, required: ["a"] } },
    },
    { Base: "{ a: string, ...any }", T: '{ a: "x", b?: integer }' },
  ],
  [
    "a condition adds optional fields",
    { type: "object", if: { required: ["a"] }, then: { properties: { a: string } }, unevaluatedProperties: false },
    { T: "{ a?: string }" },
  ],
  [
    "a field that a condition may leave free holds anything else too",
    { type: "object", if: { required: ["b"] }, then: { properties: { a: string } } },
    { T: "{ a?: TA, ...any }", TA: "untagged: String(string) Other(any)" },
  ],
  [
    "further limits keep the referred type",
    { ...closed({ a: { ...ref("Id"), maxLength: 3 }, b: ref("Same") }), $defs: { Id: string, Same: ref("Id") } },
    { Id: "string", Same: "= Id", T: "{ a: Id, b: Same }" },
  ],
  [
    "only cycles by value are boxed",
    closed({ next: { $ref: "#" }, all: { type: "array", items: { $ref: "#" } } }, []),
    { T: "{ next?: &T, all?: [T] }" },
  ],
  [
    "a list inside itself gets a name",
    closed({ a: { type: "array", items: { $ref: "#/properties/a" } } }),
    { T: "{ a: TA }", TA: "[TA]" },
  ],
  [
    "an opaque or listed sensitive scalar gets a type",
    closed({
      a: { ...string, "x-opaque": true },
      b: { ...string, "x-sensitive": "secret" },
      c: { type: "array", items: { ...string, "x-sensitive": "secret" } },
    }),
    { T: "{ a: TA, b: string, c: [TCItem] }", TA: "string", TCItem: "string" },
  ],
])("%s", (_, schema, expected) => {
  expect(outline(schema)).toEqual(expected);
});

test.each([
  ['"minimum": 0', "integer"],
  ['"format": "uint8"', "uint8"],
  ['"format": "int64"', "int64"],
  ['"maximum": 9223372036854775807', "int64"],
  ['"minimum": 0, "maximum": 18446744073709551615', "uint64"],
  ['"maximum": 18446744073709551615', "wide"],
])("an integer with %s is %s", (keywords, width) => {
  expect(outline(`{ "type": "integer", ${keywords} }`)).toEqual({ T: width });
});

test("a wide constant without a type also comes as a double, so no integer type holds it", () => {
  expect(outline('{ "const": 9007199254740992 }')).toEqual({ T: "any" });
  expect(outline('{ "type": "integer", "const": 9007199254740992 }')).toEqual({ T: "int64" });
});

test("a product of unions past 64 variants becomes one record", () => {
  const choice = (name) => ({
    oneOf: ["a", "b", "c"].map((suffix) => ({ properties: { [name + suffix]: string }, required: [name + suffix] })),
  });
  expect(outline({ type: "object", allOf: ["p", "q"].map(choice) }).T.match(/\(/g)).toHaveLength(9);
  expect(outline({ type: "object", allOf: ["p", "q", "r", "s"].map(choice) }).T).toMatch(/^\{ pa\?: /);
});

test("a very large type is boxed, so that sizes can't double at each level", () => {
  const $defs = Object.fromEntries(
    Array.from({ length: 9 }, (_, at) => [
      `D${at}`,
      at === 0 ? string : closed({ l: ref(`D${at - 1}`), r: ref(`D${at - 1}`) }),
    ]),
  );
  expect(outline({ $defs })).toMatchObject({
    D6: "{ l: D5, r: D5 }",
    D7: "{ l: &D6, r: &D6 }",
    D8: "{ l: D7, r: D7 }",
  });
});

test("a very large value of a map is boxed, and an item of a list is not", () => {
  const Large = closed(Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`f${at}`, string])));
  const mapOf = (name: string) => ({ type: "object", additionalProperties: ref(name) });
  const holders = { A: mapOf("Large"), B: mapOf("Small"), C: { type: "array", items: ref("Large") } };
  const { A, B, C } = outline({ $defs: { Large, Small: closed({ a: string }), ...holders } });
  expect([A, B, C].map((text) => text!.match(/&?(?:Large|Small)/)![0])).toEqual(["&Large", "Small", "Large"]);
});

test("a long chain of types needs no deep stack", () => {
  const $defs = Object.fromEntries(
    Array.from({ length: 3000 }, (_, at) => [`N${at}`, closed({ next: ref(`N${(at + 1) % 3000}`) }, [])]),
  );
  expect(outline({ $defs }).N2999).toBe("{ next?: &N0 }");
});

test("a type doesn't claim the default of one that it narrows, which it may refuse", () => {
  const $defs = { Size: { ...integer, default: 5 }, Large: { ...ref("Size"), minimum: 10 } };
  const { types } = compile(contractFromText("Sizes", JSON.stringify({ $defs })));
  expect(Object.fromEntries(types.map(({ name, notes }) => [name, notes.default]))).toEqual({ Size: 5 });
});
