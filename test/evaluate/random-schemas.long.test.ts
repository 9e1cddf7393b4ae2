import { expect, test } from "vitest";
import { readJson } from "../../generator/evaluate/index.js";
import { canonical, type Json } from "../../generator/load/json.js";
import { createRandom } from "../../generator/samples/random.js";
import { createAjvOpinion } from "../../generator/verify/ajv.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { samplingOf, times } from "../support/sampling.js";

const ROUNDS = Number(process.env.TERCET_ROUNDS ?? 100);
/** Ajv is wrong on these, or (formats) is not asked. */
const BEYOND_AJV = ["unevaluatedItems", "unevaluatedProperties", "$dynamicRef", "format"];

test("the evaluator gives Ajv's verdict on random schemas", () => {
  const verdicts: boolean[] = [];
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const random = createRandom(seed);
    const schema = randomSchema(random, { without: BEYOND_AJV });
    const { contract, type, sampler, evaluator } = samplingOf(schema, seed);
    const ajv = createAjvOpinion(contract);
    const values = [
      ...times(6, () => sampler.valid(type)),
      ...times(6, () => sampler.invalid(type)),
      ...times(12, () => randomValue(random)),
    ];
    for (const value of values.filter((found) => found !== undefined)) {
      const opinion = ajv(type.schemas, value);
      if (opinion === undefined) continue;
      verdicts.push(opinion);
      expect.soft(evaluator.is(type, value), `${canonical(value)} under ${canonical(schema)}`).toBe(opinion);
    }
  }
  expect(verdicts.filter((valid) => valid).length).toBeGreaterThan(ROUNDS * 4);
  expect(verdicts.filter((valid) => !valid).length).toBeGreaterThan(ROUNDS * 4);
});

test("whatever parses encodes to text that parses and encodes to itself, and every refusal has an issue", () => {
  let parsed = 0;
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const random = createRandom(-seed);
    const schema = randomSchema(random);
    const { type, sampler, evaluator } = samplingOf(schema, seed);
    const texts = times(10, () => Buffer.from(canonical(randomValue(random))));
    for (const input of [...texts, ...times(30, () => sampler.mutated(type))]) {
      const about = `${Buffer.from(input).toString()} under ${canonical(schema)}`;
      const result = evaluator.parse(type, input);
      if (!result.ok) {
        expect.soft(result.error.issues.length, about).toBeGreaterThan(0);
        const read = readJson(input);
        if (read.ok && !holdsWideInteger(read.value))
          expect.soft(evaluator.validate(type, read.value), about).toEqual(result);
        continue;
      }
      parsed++;
      const encoded = evaluator.encode(type, result.value);
      const again = evaluator.parse(type, encoded);
      expect.soft(again.ok && evaluator.encode(type, again.value), about).toBe(encoded);
    }
  }
  expect(parsed).toBeGreaterThan(ROUNDS * 5);
});

/** Parsing may round one, where validating a hand-built value may not. */
function holdsWideInteger(value: Json): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(holdsWideInteger)
    : typeof value === "bigint";
}
