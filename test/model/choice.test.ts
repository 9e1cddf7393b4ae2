import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractFromText } from "../../generator/load/index.js";
import { createRandom } from "../../generator/samples/random.js";
import { closed, integer, ref, string } from "./outline.js";

const KEYS = ["a", "b", "c"];
const record = (properties, required = []) => ({ type: "object", properties, required });
const modelOf = (schema) => compile(contractFromText("t", JSON.stringify(schema)));

/** The rule as the docs give it, on the schema as it is written. */
function strays(schema, value) {
  if (typeof value !== "object") return 0;
  if (Array.isArray(value)) return value.reduce((sum, item) => sum + strays(schema.items ?? {}, item), 0);
  return Object.entries(value).reduce((sum, [key, member]) => {
    const declared = schema.properties?.[key];
    return sum + (declared === undefined ? 1 + strays({}, member) : strays(declared, member));
  }, 0);
}

test("a value lands in the valid branch with the fewest undeclared keys, the earliest of equals", () => {
  const random = createRandom(12);
  const some = () => KEYS.filter(() => random.chance(0.5));
  const inner = (depth) =>
    depth === 0 || random.chance(0.4)
      ? random.pick([integer, {}])
      : random.chance(0.3)
        ? { type: "array", items: inner(depth - 1) }
        : object(depth - 1);
  const object = (depth) => {
    const keys = [...new Set([random.pick(KEYS), ...some()])];
    const shape = record(
      Object.fromEntries(keys.map((key) => [key, inner(depth)])),
      keys.filter(() => random.chance(0.15)),
    );
    return random.chance(0.15) ? { ...shape, additionalProperties: false } : shape;
  };
  const member = (depth) =>
    depth === 0 || random.chance(0.4) ? 1 : random.chance(0.2) ? [value(depth - 1)] : value(depth - 1);
  const value = (depth) => Object.fromEntries(some().map((key) => [key, member(depth)]));

  let contested = 0;
  for (let round = 0; round < 150; round++) {
    const $defs = Object.fromEntries(["P", "Q", "R", "S"].map((name) => [name, object(2)]));
    const model = modelOf({ anyOf: Object.keys($defs).map(ref), $defs });
    const evaluator = createEvaluator(model);
    for (let turn = 0; turn < 30; turn++) {
      const data = value(2);
      const valid = model.types
        .filter((type) => type.name in $defs && evaluator.is(type, data))
        .map(({ name }) => name);
      if (valid.length === 0) continue;
      const [best] = valid.toSorted((x, y) => strays($defs[x], data) - strays($defs[y], data));
      contested += Number(best !== valid[0]);
      expect(evaluator.variants(model.root, data), JSON.stringify({ $defs, data })).toEqual({ [`T.${best}`]: 1 });
    }
  }
  expect(contested).toBeGreaterThan(300);
});

test.each([
  ["closed records", { anyOf: [closed({ a: string }, []), closed({ a: string, b: string }, [])] }],
  ["a oneOf", { oneOf: [record({ a: string }), record({ b: string })] }],
  ["a record before its base", { anyOf: [record({ a: string, b: string }, ["b"]), record({ a: string })] }],
  ["a record after a free-form object", { anyOf: [{ type: "object" }, record({ a: string })] }],
])("%s need no contest", (_, schema) => {
  expect(modelOf(schema).root.definition.choice.contest).toEqual([]);
});
