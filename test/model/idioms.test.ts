import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { sharedFields } from "../../generator/model/shared-fields.js";
import { contractOf } from "../support/contracts.js";
import { closed, integer, outline, outlineOf, ref, string } from "./outline.js";

const open = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const typeOf = (schema, name) =>
  compile(contractFromText("t", JSON.stringify(schema))).types.find((type) => type.name === name);

test("a branch that is a tag and a reference holds the referred type", () => {
  const branch = (tag, more = {}) => ({ ...open({ kind: { const: tag }, ...more }), allOf: [ref("Call")] });
  const $defs = { Call: open({ id: string }) };
  expect(outline({ oneOf: [branch("call"), branch("retry"), branch("late", { by: integer })], $defs })).toEqual({
    T: "kind: Call(kind=call Call) Retry(kind=retry Call) Late(TLate)",
    TLate: '{ id: string, kind: "late", by: integer, ...any }',
    Call: "{ id: string, ...any }",
  });
});

test("a branch keeps a type of its own where its union masks more than the referred type", () => {
  const branch = (tag) => ({ ...open({ kind: { const: tag } }), allOf: [ref("Call")] });
  const masking = { if: { required: ["id"] }, then: { properties: { id: { "x-sensitive": "secret" } } } };
  const schema = { oneOf: [{ ...branch("a"), ...masking }, branch("b")], $defs: { Call: open({ id: string }) } };
  expect(outline(schema).T).toMatch(/^kind: A\(TA\) B/);
  expect(typeOf(schema, "TA").definition.fields[0].shape.heldAs).toEqual({ kind: "secret" });
});

test("serde's externally tagged enum has a variant for each name", () => {
  const oneOf = [{ enum: ["Empty", "Dot"] }, closed({ Circle: closed({ r: integer }) }), closed({ Text: string })];
  expect(outline({ oneOf })).toEqual({
    T: "untagged: Empty Dot Circle(Circle: TCircle) Text(Text: string)",
    TCircle: "{ r: integer }",
  });
});

test("equal inline types are one, and the comment of an alias keeps what was said differently", () => {
  const address = (description) => closed({ city: { ...string, description } });
  const schema = closed({
    to: address("Where it goes."),
    from: address("Where it was."),
    via: closed({ city: { ...string, minLength: 1 } }),
  });
  expect(outline(schema)).toMatchObject({ TTo: "{ city: string }", TFrom: "= TTo", TVia: "{ city: string }" });
  expect(typeOf(schema, "TFrom").notes.description).toBe("- `city`: Where it was.");
});

test("equal copies of a definition are one type, and unequal ones are not", () => {
  const file = (zip) => ({ ...closed({ to: ref("Addr") }), $defs: { Addr: closed({ zip: ref("Zip") }), Zip: zip } });
  expect(outlineOf(compile(contractOf({ "invoice.json": file(string), "shipment.json": file(string) })))).toMatchObject(
    {
      Addr: "{ zip: Zip }",
      InvoiceAddr: "= Addr",
      ShipmentAddr: "= Addr",
    },
  );
  expect(
    outlineOf(compile(contractOf({ "invoice.json": file(string), "shipment.json": file(integer) }))),
  ).toMatchObject({
    InvoiceAddr: "{ zip: InvoiceZip }",
    ShipmentAddr: "{ zip: ShipmentZip }",
  });
});

test("copies under one $id are one type of that name", () => {
  const node = { $id: "Node", ...closed({ kids: { type: "array", items: { $ref: "Node" } } }) };
  const types = outline(closed({ left: node, right: node, pick: { $ref: "Node" } }));
  expect(types.Node).toBe("{ kids: [Node] }");
  expect(types.TRight).toBe("= Node");
});

test.each([
  ["an enum or any string", { anyOf: [{ enum: ["a", "b"] }, string] }, "enum A B ..."],
  [
    "a named enum or any string",
    { anyOf: [ref("Known"), string], $defs: { Known: { enum: ["a", "b"] } } },
    "enum A B ...",
  ],
  ["one word or a pattern", { anyOf: [{ const: "auto" }, { ...string, pattern: "px$" }] }, "string"],
  ["suggested values", { ...string, _enum: ["step", "pause"] }, "enum Step Pause ..."],
  [
    "titled constants",
    {
      oneOf: [
        { const: 1, title: "Low" },
        { const: 2, title: "Very high" },
      ],
    },
    "enum Low VeryHigh",
  ],
  ["x-enum-varnames", { enum: [10, 20], "x-enum-varnames": ["LOW", "high_up"] }, "enum LOW HighUp"],
  ["x-ms-enum", { enum: [1, 2], "x-ms-enum": { values: [{ value: 2, name: "Two" }] } }, "enum V1 Two"],
  ["a catch-all pattern", { type: "object", patternProperties: { "^(.*)$": integer } }, "{string: integer}"],
  ["uint", { ...integer, format: "uint" }, "uint64"],
  [
    "item types",
    { anyOf: [string, { type: "array", items: string }] },
    "untagged: String(string) StringArray([string])",
  ],
])("%s", (_, schema, expected) => {
  expect(outline(schema).T).toBe(expected);
});

test("descriptions come from other tools' keywords too", () => {
  const { notes, definition } = typeOf(
    { enum: ["a", "b"], markdownDescription: "Both.", enumDescriptions: ["One.", "Two."] },
    "T",
  );
  expect([notes, ...definition.members.map((member) => member.notes)].map(({ description }) => description)).toEqual([
    "Both.",
    "One.",
    "Two.",
  ]);
});

test("an integer is exact only if its bounds let it be wide", () => {
  const isExact = (more) => typeOf({ ...integer, format: "int64", ...more }, "T").definition.shape.exact;
  expect([{}, { maximum: 100 }, { minimum: 0 }, { maximum: 100, minimum: -1e18 }].map(isExact)).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

test("definitions may be grouped in folders", () => {
  const definitions = {
    requests: { User: closed({ a: string }) },
    replies: { v1: { User: closed({ b: string }), Tag: string } },
  };
  expect(Object.keys(outline({ definitions }))).toEqual(["RepliesV1User", "RequestsUser", "T", "Tag"]);
});

test("types that extend a base and fix its tag get a union, unless the author wrote one", () => {
  const extend = (base, properties) => ({ allOf: [ref(base), open(properties)] });
  const $defs = {
    Message: open({ seq: integer, type: string }),
    Request: extend("Message", { type: { const: "request" }, command: string }),
    Event: extend("Message", { type: { const: "event" } }),
    Launch: extend("Request", { command: { const: "launch" } }),
    Pause: extend("Request", { command: { enum: ["pause"] } }),
  };
  expect(outline({ $defs })).toMatchObject({
    AnyMessage: "type: Event(Event) Request(AnyRequest) Unknown(AnyMessageUnknown)",
    AnyRequest: "command: Launch(Launch) Pause(Pause) Unknown(AnyRequestUnknown)",
  });
  const shared = sharedFields(typeOf({ $defs }, "AnyMessage").definition);
  expect(shared.map(({ key, shape }) => `${key}: ${shape.kind}`)).toEqual(["seq: integer", "type: string"]);
  expect(outline({ oneOf: [ref("Launch"), ref("Pause")], $defs }).AnyRequest).toBeUndefined();
});
