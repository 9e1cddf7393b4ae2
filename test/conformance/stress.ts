import { DEFAULT_MAX_BYTES } from "../../generator/load/settings.js";
import type { Random } from "../../generator/samples/random.js";
import type { Case } from "../../generator/verify/case-files.js";

/** A schema, and a short valid value of it. */
interface Part {
  schema: object;
  least: string;
}

const NODE = { $ref: "#/$defs/Node" };

const SCALARS: Part[] = [
  { schema: { type: "integer" }, least: "0" },
  { schema: { type: "string", maxLength: 9 }, least: '""' },
  { schema: { type: "string", pattern: "^(.)\\1*$" }, least: '"a"' },
  { schema: { enum: ["a", "b", null] }, least: "null" },
  { schema: {}, least: '{"":0}' },
];

function recordOf(random: Random, prefix: string, more: object = {}): Part {
  const keys = Array.from({ length: random.pick([1, 4, 30, 300]) }, (_, index) => `${prefix}${index}`);
  const fields = keys.map((key): [string, Part] => [key, random.pick(SCALARS)]);
  const required = fields.slice(0, random.pick([0, 0, 1, fields.length]));
  const properties = { ...Object.fromEntries(fields.map(([key, { schema }]) => [key, schema])), ...more };
  return {
    schema: { type: "object", properties, required: required.map(([key]) => key) },
    least: `{${required.map(([key, { least }]) => `"${key}":${least}`)}}`,
  };
}

function itemOf(random: Random): Part {
  if (random.chance(0.2)) return random.pick(SCALARS);
  if (random.chance(0.4)) return recordOf(random, "k");
  const branches = Array.from({ length: random.pick([2, 5, 20]) }, (_, index) =>
    random.chance(0.8) ? recordOf(random, `b${index}k`) : random.pick(SCALARS),
  );
  return { schema: { anyOf: branches.map(({ schema }) => schema) }, least: branches.at(-1)!.least };
}

/**
 * A recursive type that holds a list and a map of items, with values that fill a message: one item repeated, a map of many
 * keys, and a list at the bottom of deep nesting. Some repeat a wrong item instead.
 */
export function stressCase(random: Random, index: number): Case {
  const item = itemOf(random);
  const reference = { $ref: "#/$defs/Item" };
  const list = { type: "array", items: reference, ...(random.chance(0.2) && { uniqueItems: true }) };
  const rules = random.pick([
    [],
    [],
    ["self.list.all(a, a in self.list)"],
    ["self.list.all(a, self.list.exists(b, a != b))"],
  ]);
  const holder = (extra: string) => ({
    type: "object",
    properties: {
      next: NODE,
      list,
      map: { type: "object", additionalProperties: reference },
      [extra]: { type: "string" },
    },
    "x-rules": rules.map((rule) => ({ id: "r", rule: `!has(self.list) || ${rule}` })),
  });
  const node = random.chance(0.5) ? holder("x") : { anyOf: ["x", "y", "z"].map(holder) };

  const room = DEFAULT_MAX_BYTES - 2000;
  const pick = (): string => (random.chance(0.65) ? item.least : random.pick(["{}", "true", "[]"]));
  const repeated = (text: string): string => `[${`${text},`.repeat(Math.floor(room / (text.length + 1)) - 1)}${text}]`;
  const keyed = (text: string): string =>
    `{${Array.from({ length: Math.floor(room / (text.length + 9)) }, (_, at) => `"${at.toString(36)}":${text}`)}}`;
  const values = {
    repeated: `{"list":${repeated(pick())}}`,
    wide: `{"map":${keyed(pick())}}`,
    deep: `${'{"next":'.repeat(120)}{"list":${repeated(pick())}}${"}".repeat(120)}`,
  };
  return {
    file: "stress",
    description: `schema ${index + 1}`,
    schema: JSON.stringify({ ...NODE, $defs: { Node: node, Item: item.schema } }),
    settings: {},
    tests: Object.entries(values).map(([shape, text]) => ({
      description: `a ${shape} value of schema ${index + 1}`,
      input: Buffer.from(text),
      expected: { valid: true },
    })),
  };
}
