import { distinctValues } from "../../generator/checks/inference.js";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";
import type { Random } from "../../generator/samples/random.js";

export interface SchemaOptions {
  /** How deeply subschemas nest. */
  depth?: number;
  /** Keywords to leave out. */
  without?: string[];
}

// Schemas and values draw on the same few keys and scalars, so that keywords often meet and conflict.
const KEYS = ["a", "b", "c", "kind", "x-1", "é/~"];
const NUMBERS = [-3, -1, 0, 0.5, 1, 1.5, 2, 3, 4, 6, 10, 255, 256];
const STRINGS = ["", "a", "b", "ab", "abc", "x-1", "A1", "é", "😀😀", "2024-02-29", "a@example.com"];
const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS = ["^a", "b$", "^[a-c]+$", "^x-", "\\d", "^.{2}$", "^(?!a)", "^\\p{L}*$", "^(.)\\1$"];
const FORMATS = ["date", "date-time", "email", "uri", "uuid", "ipv4", "int32", "uint8", "int64", "colour"];
const DEFINITIONS = ["First", "Second"];

/** A small JSON value that the keywords of `randomSchema` have something to say about. */
export function randomValue(random: Random, depth = 2): Json {
  const inner = (): Json => randomValue(random, depth - 1);
  if (depth > 0 && random.chance(0.25)) return Array.from({ length: random.between(0, 4) }, inner);
  if (depth > 0 && random.chance(0.4)) return Object.fromEntries(some(random, KEYS, 0, 4).map((key) => [key, inner()]));
  return random.pick(random.pick<Json[]>([NUMBERS, NUMBERS, STRINGS, STRINGS, [null, true, false]]));
}

/** A well-formed 2020-12 schema over all the keywords that assert. It may be recursive, and may accept nothing. */
export function randomSchema(random: Random, { depth = 3, without = [] }: SchemaOptions = {}): JsonObject {
  /** `reachable`: what it may refer to without looping on one value. */
  function schema(left: number, reachable: string[]): JsonObject {
    const same = (): Json => subschema(left - 1, reachable);
    const inner = (): Json => subschema(left - 1, ["#", ...DEFINITIONS.map(pointerTo)]);
    const several = (make: () => Json): Json[] => Array.from({ length: random.between(1, 3) }, make);
    const keyed = (keys: string[], make: () => Json): JsonObject =>
      Object.fromEntries(some(random, keys, 1, 3).map((key) => [key, make()]));
    const count = (): number => random.between(0, 3);
    const number = (): number => random.pick(NUMBERS);
    const tagged = (tag: string): Json => ({
      type: "object",
      properties: { kind: { const: tag }, [random.pick(["a", "b"])]: inner() },
      required: ["kind"],
    });

    const flat: Record<string, Keywords> = {
      number: {
        minimum: number,
        maximum: number,
        exclusiveMinimum: number,
        exclusiveMaximum: number,
        multipleOf: () => random.pick([2, 3, 0.5]),
        format: () => random.pick(FORMATS),
      },
      string: {
        minLength: count,
        maxLength: () => count() + 1,
        pattern: () => random.pick(PATTERNS),
        format: () => random.pick(FORMATS),
      },
      array: { minItems: count, maxItems: () => count() + 1, uniqueItems: () => random.chance(0.9) },
      object: {
        required: () => some(random, KEYS, 1, 2),
        minProperties: count,
        maxProperties: () => count() + 1,
        dependentRequired: () => keyed(KEYS, () => some(random, KEYS, 1, 2)),
      },
    };
    const nested: Record<string, Keywords> = {
      array: { items: inner, prefixItems: () => several(inner), contains: inner, unevaluatedItems: inner },
      object: {
        properties: () => keyed(KEYS, inner),
        patternProperties: () => keyed(PATTERNS, inner),
        additionalProperties: inner,
        propertyNames: inner,
        dependentSchemas: () => keyed(KEYS, same),
        unevaluatedProperties: inner,
      },
    };
    const union = (): Json => (random.chance(0.25) ? ["a", "b", "ab"].map(tagged) : several(same));
    const applicators: Keywords = { allOf: () => several(same), anyOf: union, oneOf: union, not: same, if: same };

    const written = new Map<string, Json>();
    const draw = (keywords: Keywords, probability: number): void => {
      for (const [keyword, make] of Object.entries(keywords)) {
        if (!without.includes(keyword) && random.chance(probability)) written.set(keyword, make());
      }
    };
    const type = random.pick(left > 0 ? [...TYPES, "array", "array", "object", "object", "object", "object"] : TYPES);
    const kind = type === "integer" ? "number" : type;
    draw({ type: () => (random.chance(0.8) ? type : [...new Set([type, random.pick(TYPES)])]) }, 0.7);
    draw(
      { const: () => randomValue(random, 1), enum: () => distinctValues(several(() => randomValue(random, 1))) },
      0.04,
    );
    draw(flat[kind] ?? {}, 0.22);
    if (reachable.length > 0) draw({ $ref: () => random.pick(reachable) }, 0.12);
    if (reachable.includes("#")) draw({ $dynamicRef: () => "#node" }, 0.02);
    if (left > 0) {
      draw(nested[kind] ?? {}, 0.25);
      if (kind === "object") draw({ properties: nested.object!.properties! }, 0.6);
      draw(applicators, 0.12);
    }
    if (written.has("if"))
      draw(
        Object.fromEntries([
          ["then", same],
          ["else", same],
        ]),
        0.7,
      );
    if (written.has("contains")) draw({ minContains: count, maxContains: count }, 0.3);
    return Object.fromEntries(written);
  }

  function subschema(left: number, reachable: string[]): Json {
    return random.chance(0.12) ? random.chance(0.4) : schema(random.between(0, left), reachable);
  }

  const root = schema(depth, DEFINITIONS.map(pointerTo));
  const $defs = Object.fromEntries(
    DEFINITIONS.map((name, index) => [name, schema(depth - 1, DEFINITIONS.slice(index + 1).map(pointerTo))]),
  );
  const whole = { ...root, $defs };
  return canonical(whole).includes('"$dynamicRef"') ? { $dynamicAnchor: "node", ...whole } : whole;
}

type Keywords = Record<string, () => Json>;

function pointerTo(definition: string): string {
  return `#/$defs/${definition}`;
}

function some(random: Random, items: string[], least: number, most: number): string[] {
  return random.shuffled(items).slice(0, random.between(least, most));
}
