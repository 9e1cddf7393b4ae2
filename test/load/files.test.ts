import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractOf } from "../support/contracts.js";

const clean =
  '{\n  "title": "Point",\n  "type": "object",\n  "properties": { "x": { "type": "integer", "maximum": 9223372036854775807 } }\n}\n';
const fingerprint = (files) =>
  compile(contractOf(files)).constants.find(({ name }) => name === "CONTRACT_FINGERPRINT").value;

test.each([
  ["a byte-order mark and CRLF", "point.json", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ["comments and trailing commas", "point.jsonc", `// A point.\n${clean.replace("} }", "}, /* y? */ },")}`],
  ["an upper-case extension", "POINT.JSON", clean],
  ["spaces and accents in its path", "géo métrie/le point.json", clean],
  [
    "YAML",
    "point.YML",
    "---\ntitle: Point # A point.\ntype: object\n\nproperties:\n  x: { type: integer, maximum: 9223372036854775807 }\n",
  ],
  [
    "YAML and CR alone",
    "point.yaml",
    "title: Point\rtype: object\rproperties:\r  x:\r    type: integer\r    maximum: 9223372036854775807\r",
  ],
])("a file with %s is the same contract", (_, path, text) => {
  expect(fingerprint({ [path]: text })).toBe(fingerprint({ "point.json": clean }));
  expect(fingerprint({ [path]: text.replace("807", "806") })).not.toBe(fingerprint({ "point.json": clean }));
});

test("references reach one shared type by path, by $id and through remotes", () => {
  const model = compile(
    contractOf({
      "contract.json": { remotes: { "https://example.com/vendor/": "vendor" } },
      "vendor/money.json": { title: "Money", type: "object", properties: { cents: { type: "integer" } } },
      "vendor/unused.json": { title: "Unused" },
      "é f/id.yaml": "$id: https://example.com/id\ntitle: Id\ntype: string\n",
      "order.json": {
        $id: "https://example.com/order",
        type: "object",
        properties: {
          byPath: { $ref: "é f/id.yaml" },
          escaped: { $ref: "./%C3%A9%20f/id.yaml" },
          byId: { $ref: "id" },
          price: { $ref: "vendor/money.json" },
        },
      },
      "fixtures/1.0/Order/valid/a.json": { type: 7 },
    }),
  );
  expect(model.types.map(({ name }) => name)).toEqual(["Id", "Money", "Order"]);
  expect(model.types[2].definition.fields.map(({ shape }) => shape.type.name)).toEqual(["Id", "Id", "Id", "Money"]);
});

test("a schema that lists itself among its own parts asks for the others", () => {
  const model = compile(contractOf({ "a.json": { allOf: [{ $ref: "#" }, { type: "string" }] } }));
  const evaluator = createEvaluator(model);
  expect(evaluator.is(model.root, "a")).toBe(true);
  expect(evaluator.parse(model.root, "1").error.issues).toEqual([
    { path: "", keyword: "type", message: "must be a string" },
  ]);
});

test("an annotation that its draft doesn't know is kept only if it is true or false", () => {
  const $schema = "http://json-schema.org/draft-07/schema#";
  const { schemas } = contractOf({ "a.json": { $schema, deprecated: "use b", not: { deprecated: true } } });
  expect(schemas.map(({ deprecated }) => deprecated)).toEqual([undefined, true]);
});
