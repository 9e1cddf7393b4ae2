import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractOf } from "../support/contracts.js";
import { closed, integer, outline, outlineOf, string } from "./outline.js";

test("a type is named by x-name, its key, a short unique title, or its place", () => {
  const record = (more) => ({ ...closed({ a: string }), ...more });
  const schema = {
    ...closed({
      titled: record({ title: "Postal address" }),
      long: record({ title: "x".repeat(41) }),
      one: record({ title: "Twin" }),
      two: record({ title: "Twin" }),
    }),
    $defs: {
      line_item: string,
      other: { ...string, "x-name": "Chosen" },
      "2d": string,
      Error: string,
      Maybe: string,
      JSONValue: string,
    },
  };
  expect(Object.keys(outline(schema))).toEqual([
    "Chosen",
    "Error",
    "JSONValue",
    "LineItem",
    "MaybeType",
    "PostalAddress",
    "T",
    "TLong",
    "TOne",
    "TTwo",
    "Type2D",
  ]);
});

test("equal names in two files are told apart by file, and the author's name beats a derived one", () => {
  const files = {
    "billing.json": { $defs: { Address: string, Order: closed({ line: closed({ a: string }) }), OrderLine: integer } },
    "shipping.json": { $defs: { Address: string } },
  };
  expect(outlineOf(compile(contractOf(files)))).toEqual({
    BillingAddress: "string",
    ShippingAddress: "string",
    Order: "{ line: OrderLineRecord }",
    OrderLine: "integer",
    OrderLineRecord: "{ a: string }",
  });
});

test("fields and members that differ only in spelling keep names of their own", () => {
  const keys = ["max_wait", "maxWait", "id", "$id", "extra", "1st", ""];
  expect(outline(closed(Object.fromEntries(keys.map((key) => [key, string])))).T.match(/\w+(?=:)/g)).toEqual([
    "max_wait_snake",
    "max_wait_camel",
    "id",
    "dollar_id",
    "extra_field",
    "n1_st",
    "empty",
  ]);
  expect(outline({ enum: ["a", "A", "<=", "1.5", "15", "", "empty", "é", "東"] }).T).toBe(
    "enum ALower AUpper LessEqual V1Dot5 V15 EmptyString Empty E U6771",
  );
});

test("a tag names its branch even where it is optional", () => {
  const branch = (kind) => closed({ kind: { const: kind } }, []);
  expect(outline({ anyOf: [branch("dot"), branch("line")] }).T).toBe("untagged: Dot(TDot) Line(TLine)");
});

test("reordering, or adding a name that clashes with nothing, renames nothing", () => {
  const branches = [
    closed({ a: string }),
    closed({ b: closed({ c: string }) }),
    closed({ a: integer }),
    { enum: ["x", "y"] },
    { type: "array", items: closed({ d: string }) },
  ];
  const definitions = Object.entries({
    Choice: { anyOf: branches },
    a_b: closed({ e: string }),
    aB: closed({ f: string }),
  });
  const reversed = [
    ...definitions.slice(1).toReversed(),
    ["Choice", { anyOf: branches.toReversed() }],
    ["Unrelated", string],
  ];
  const { Choice: before, ...named } = outline({ $defs: Object.fromEntries(definitions) });
  const { Choice: after, Unrelated: _, ...renamed } = outline({ $defs: Object.fromEntries(reversed) });
  expect(renamed).toEqual(named);
  expect(after.split(" ").toSorted()).toEqual(before.split(" ").toSorted());
});
