import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import type { Contract } from "../../generator/load/contract.js";
import { findFixtures, loadContract } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { contractOf } from "../support/contracts.js";

async function exported(contract: Contract) {
  const model = compile(contract);
  const files = await generateOutput({ contract, model, output: { target: "jsonschema" } });
  const schemas = Object.fromEntries(
    files.map(({ path, text }) => [path.replace(".schema.json", ""), JSON.parse(text)]),
  );
  const ajv = new Ajv2020({ logger: false, validateFormats: false });
  return { model, schemas, accepts: (name: string, value: unknown) => ajv.validate(schemas[name], value) };
}

test.each(["sync", "publishing"])(
  "Ajv loads each schema of %s by itself, and agrees on what JSON Schema can say",
  async (name) => {
    const contract = loadContract(`schemas/${name}`);
    const { model, accepts } = await exported(contract);
    const evaluator = createEvaluator(model);
    const verdicts = findFixtures(contract).flatMap(({ path, type }) => {
      const text = readFileSync(path, "utf8");
      const result = evaluator.parse(
        model.types.find((candidate) => candidate.name === type)!,
        text,
      );
      const isOursAlone =
        !result.ok &&
        result.error.issues.every(
          ({ keyword, path: at }) => /^(rule:|x-since|format)/.test(keyword) || /.\/schema_version$/.test(at),
        );
      return isOursAlone ? [] : [{ path, ours: result.ok, theirs: accepts(type, JSON.parse(text)) }];
    });
    expect(verdicts.filter(({ ours, theirs }) => ours !== theirs)).toEqual([]);
    expect(new Set(verdicts.map(({ ours }) => ours))).toEqual(new Set([true, false]));
  },
);

test("older drafts, open enums and open unions come out as plain 2020-12", async () => {
  const branch = (kind: string) => ({
    type: "object",
    properties: { kind: { enum: [kind] }, size: { $ref: "old.json" } },
    required: ["kind"],
  });
  const { schemas, accepts } = await exported(
    contractOf({
      "old.json": {
        $schema: "http://json-schema.org/draft-04/schema#",
        items: [{ minimum: 0, exclusiveMinimum: true }],
        additionalItems: false,
      },
      "new.json": {
        $defs: {
          Shape: { oneOf: [branch("a"), branch("b")], "x-open": true },
          Colour: { enum: ["red"], "x-open": true },
        },
      },
    }),
  );
  expect(schemas.Shape.type).toBe("object");
  expect(Object.keys(schemas.Shape.$defs)).toEqual(["Old"]);
  const shapes = [
    { kind: "a", size: [1] },
    { kind: "c", size: [0] },
    { kind: "a", size: [0] },
    { kind: "a", size: [1, 1] },
    { kind: 1 },
  ];
  expect(shapes.map((value) => accepts("Shape", value))).toEqual([true, true, false, false, false]);
  expect(["blue", 1].map((value) => accepts("Colour", value))).toEqual([true, false]);
});
