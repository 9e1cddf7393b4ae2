import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { inferSchema } from "../../generator/infer/index.js";
import { layOut } from "../../generator/infer/layout.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical, type JsonObject } from "../../generator/load/json.js";
import { createRandom } from "../../generator/samples/random.js";
import { createProject } from "../support/project.js";
import { randomValue } from "../support/random-schema.js";

/** Infers a schema, and makes sure that it loads as written and accepts every sample. */
async function infer(samples: string[], tag?: string): Promise<JsonObject> {
  const schema = await inferSchema([{ name: "a.jsonl", chunks: [Buffer.from(samples.join("\n"))] }], {
    name: "Thing",
    tag,
  });
  const model = compile(contractFromText("thing", layOut(schema)));
  const evaluator = createEvaluator(model);
  const type = model.types.find(({ name }) => name === "Thing")!;
  expect(
    samples.filter((sample) => !evaluator.parse(type, sample).ok),
    layOut(schema),
  ).toEqual([]);
  return schema;
}

test("the command prints a schema laid out as by hand", () => {
  const project = createProject({
    "a.json": {
      id: "0b9d6c1e-5f43-4a7b-9c28-3e1f7a5d8b60",
      at: "2026-01-02T03:04:05Z",
      from: { city: "A" },
      to: { city: "B" },
      note: null,
    },
    "b.json": {
      id: "1b9d6c1e-5f43-4a7b-9c28-3e1f7a5d8b60",
      from: { city: "C" },
      to: { city: "D" },
      note: "x",
      tags: [],
    },
  });
  expect(project.run("infer a.json b.json --name Trip").stdout).toBe(`{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "Trip",
  "type": "object",
  "properties": {
    "id": { "type": "string", "format": "uuid" },
    "at": { "type": "string", "format": "date-time" },
    "from": { "$ref": "#/$defs/From" },
    "to": { "$ref": "#/$defs/From" },
    "note": { "type": ["string", "null"] },
    "tags": { "type": "array" }
  },
  "required": ["id", "from", "to", "note"],
  "$defs": {
    "From": {
      "type": "object",
      "properties": { "city": { "type": "string" } },
      "required": ["city"]
    }
  }
}
`);
});

test("formats and widths are those that the contract would accept", async () => {
  const { properties } = await infer([
    '{"day":"2023-02-30","big":9007199254740993,"huge":18446744073709551615,"vast":1e30,"$ref":"x:y","__proto__":1}',
    '{"day":"2023-02-01","big":-1,"huge":1,"vast":1,"$ref":"x:y","__proto__":2}',
  ]);
  expect(properties).toMatchObject({ big: { format: "int64" }, huge: { format: "uint64" }, vast: { type: "number" } });
  expect([(properties as JsonObject).day, (properties as JsonObject).$ref]).toEqual([
    { type: "string" },
    { type: "string" },
  ]);
});

test("a tag gives a union with a named branch for each value", async () => {
  const schema = await infer(
    ['{"x":1,"kind":"key-up"}', '{"kind":"key_up","x":{"kind":"other"}}', '{"kind":"click"}', '{"kind":2}'],
    "kind",
  );
  expect(schema.oneOf).toHaveLength(4);
  expect(schema.$defs).toMatchObject({ ClickThing: { properties: { kind: { const: "click" } }, required: ["kind"] } });
  await expect(infer(['{"kind":"a"}', "{}"], "kind")).rejects.toThrow(/^a\.jsonl:2: with --tag/);
  await expect(infer(["{}", "{"])).rejects.toThrow(/^a\.jsonl:2: /);
});

test("every sample is accepted, whatever the samples", async () => {
  await infer(["[".repeat(120) + "]".repeat(120)]);
  await infer([`${'{"a":'.repeat(120)}1${"}".repeat(120)}`]);
  for (let seed = 0; seed < 40; seed++) {
    const random = createRandom(seed);
    await infer(Array.from({ length: random.between(1, 30) }, () => canonical(randomValue(random, 4))));
  }
});
