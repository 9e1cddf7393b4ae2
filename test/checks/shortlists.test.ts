import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { expand } from "../../generator/checks/conjunction.js";
import { shortlistsOf } from "../../generator/checks/shortlists.js";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractFromText } from "../../generator/load/index.js";
import { createRandom } from "../../generator/samples/random.js";

const record = (op, required = ["op"]) => ({ type: "object", properties: op === undefined ? {} : { op }, required });
const branchesOf = (oneOf) => contractFromText("t", JSON.stringify({ oneOf })).schemas[0]!.oneOf!.map(expand);

test("an object is tried only on the branches that its member leaves", () => {
  const branches = branchesOf([
    record({ enum: ["and", "or"] }),
    record({ const: "not" }),
    record({ const: "in" }),
    record({ type: "string", not: { enum: ["and", "or", "in"] } }),
    record(undefined, ["property"]),
  ]);
  const { key, cases, otherwise, absent } = shortlistsOf(branches)!;
  const indexes = (list) => list.map((branch) => branches.indexOf(branch));
  expect([key, indexes(otherwise), indexes(absent)]).toEqual(["op", [3, 4], [4]]);
  expect(cases.map(({ values, branches: tried }) => `${values}: ${indexes(tried)}`)).toEqual([
    "and,or: 0,4",
    "not: 1,3,4",
    "in: 2,4",
  ]);
});

test("random unions with partial tags give Ajv's verdict, and a variant that takes the value", () => {
  const random = createRandom(3);
  const tags = ["a", "b", "c", "d", "e", 1, null];
  const some = () => [...new Set([random.pick(tags), random.pick(tags)])];
  const branch = () =>
    record(
      random.pick([
        ...Array.from({ length: 5 }, () => ({ const: random.pick(tags) })),
        { enum: some() },
        { not: { enum: some() } },
        { type: "string", not: { enum: some(), minLength: 2 } },
        undefined,
      ]),
      random.pick([["op"], ["op"], ["op"], ["op", "x"], ["op", "y"], ["x"]]),
    );
  const values = [...tags, "z", undefined].flatMap((op) =>
    [{}, { x: 1 }, { y: 1 }, { x: 1, y: 1 }].map((rest) => JSON.parse(JSON.stringify({ op, ...rest }))),
  );
  const ajv = new Ajv2020({ strict: false });
  let shortlisted = 0;
  let variants = 0;
  for (let round = 0; round < 120; round++) {
    const keyword = random.pick(["oneOf", "anyOf"]);
    const isNested = random.chance(0.3);
    const branches = Array.from({ length: random.between(3, 6) }, (_, index) =>
      isNested && index === 0 ? { [keyword]: [branch(), branch()] } : branch(),
    );
    if (shortlistsOf(branchesOf(branches)) !== undefined) shortlisted++;
    const schema = {
      [keyword]: branches.map((_, index) => ({ $ref: `#/$defs/B${index}` })),
      $defs: Object.fromEntries(branches.map((each, index) => [`B${index}`, each])),
    };
    const model = compile(contractFromText("Root", JSON.stringify(schema)));
    const evaluator = createEvaluator(model);
    const isValid = ajv.compile(schema);
    for (const value of values) {
      const label = JSON.stringify([value, schema]);
      expect(evaluator.validate(model.root!, value).ok, label).toBe(isValid(value));
      const [variant] = isValid(value) ? Object.keys(evaluator.variants(model.root!, value)) : [];
      const type = model.types.find(({ name }) => `Root.${name}` === variant);
      if (type === undefined) continue;
      variants++;
      expect(evaluator.is(type, value), label).toBe(true);
    }
  }
  expect(shortlisted).toBeGreaterThan(30);
  expect(variants).toBeGreaterThan(500);
});
