import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { withoutAlias } from "../../generator/model/references.js";
import { createRandom } from "../../generator/samples/random.js";
import { contractOf } from "../support/contracts.js";
import { randomSchema } from "../support/random-schema.js";
import { closed, integer, outline, outlineOf, ref, string } from "./outline.js";

test("a type is named by x-name, its key, a short unique title, or its place", () => {
  const record = (more) => ({ ...closed({ a: string }), ...more });
  const schema = {
    ...closed({
      titled: record({ title: "Postal address" }),
      long: record({ title: "x".repeat(41) }),
      one: record({ title: "Twin" }),
      two: record({ title: "Twin", maxProperties: 1 }),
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
    "shipping.json": { $defs: { Address: integer } },
  };
  expect(outlineOf(compile(contractOf(files)))).toEqual({
    BillingAddress: "string",
    ShippingAddress: "integer",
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
    "enum ALower AUpper LessEqual V1Dot5 V15 EmptyString Empty E V東",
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

test("placeholders, and titles that repeat a key, name nothing", () => {
  const schema = {
    ...closed({ status: { title: "Status", enum: ["a", "b"] }, tree: ref("__schema0") }),
    $defs: { __schema0: closed({ kids: { type: "array", items: ref("__schema0") } }), "Page<User[]>": string },
  };
  expect(Object.keys(outline(schema))).toEqual(["PageUserArray", "T", "TStatus", "TTree"]);
});

test("derived names don't stutter, and drop their middle when they grow long", () => {
  const map = (values) => ({ type: "object", additionalProperties: values });
  const nest = (keys) => keys.reduceRight((inner, key) => closed({ [key]: inner }), closed({ end: string }));
  const $defs = {
    Order: closed({ order_lines: closed({ a: string }), items: { type: "array", items: closed({ b: string }) } }),
    Content: map(map(closed({ c: string }))),
    Deployment: nest(["specification", "containers", "resources", "limitations", "memory"]),
  };
  const names = Object.keys(outline({ $defs }));
  expect(names).toEqual(expect.arrayContaining(["OrderLines", "OrderItem", "ContentValue"]));
  expect(names).toContain("DeploymentContainersResourcesLimitationsMemory");
});

test("names keep their script", () => {
  expect(
    outline({
      title: "注文",
      ...closed({ 住所: string, цена: integer, buyer: { title: "Покупатель", ...closed({}) } }),
    }),
  ).toEqual({
    Type注文: "{ 住所: string, цена: integer, buyer: Покупатель }",
    Покупатель: "{  }",
  });
});

/** The names of types, and of their fields, variants and members. */
function namesIn(schema) {
  return compile(contractFromText("t", JSON.stringify(schema))).types.flatMap((type) => {
    const { definition } = withoutAlias(type);
    const parts = definition.variants ?? definition.members ?? definition.fields ?? [];
    return [type.name, ...parts.map((part) => `${type.name}.${part.name ?? part.words.join("_")}`)];
  });
}

const MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs"];
const DATA = ["const", "enum", "default", "examples", "required", "type", "dependentRequired"];

/** The schema with new descriptions, looser limits and another order. */
function edited(schema, random) {
  if (Array.isArray(schema)) return schema.map((each) => edited(each, random));
  if (typeof schema !== "object" || schema === null) return schema;
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (DATA.includes(keyword)) return [keyword, value];
    if (keyword === "maxLength" || keyword === "maximum") return [keyword, value + 1];
    if (keyword === "anyOf" || keyword === "oneOf") return [keyword, random.shuffled(edited(value, random))];
    if (!MAPS.includes(keyword)) return [keyword, edited(value, random)];
    const children = Object.entries(value).map(([key, child]) => [key, edited(child, random)]);
    return [keyword, Object.fromEntries(random.shuffled(children))];
  });
  return Object.fromEntries(random.shuffled([...entries, ["description", `Text ${random.between(0, 999)}.`]]));
}

test("descriptions, limits, order and unrelated additions change no name", () => {
  const random = createRandom(15);
  let compared = 0;
  for (let round = 0; round < 150; round++) {
    const { $defs = {}, ...body } = randomSchema(random);
    const schema = { ...closed({ body }), $defs };
    const next = edited(schema, random);
    const status = () => ({ title: "Status", enum: ["on", "off"] });
    next.properties.status = status();
    next.$defs.Unrelated = closed({ status: status(), a: closed({ b: string }) });
    const [before, after] = [namesIn(schema), new Set(namesIn(next))];
    expect(
      before.filter((name) => !after.has(name)),
      JSON.stringify(schema),
    ).toEqual([]);
    compared += before.length;
  }
  expect(compared).toBeGreaterThan(1000);
});
