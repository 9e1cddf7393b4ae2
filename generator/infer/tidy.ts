import { isObject, kindOf, type Json, type JsonObject } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Guess } from "./guess.js";
import type { ScalarJudge } from "./scalars.js";

/** An object nested deeper than this gets a definition, to keep the schema readable. */
const MAX_INLINE_DEPTH = 4;

export interface Tidied {
  schema: JsonObject;
  /** The objects that are used more than once, or nested deep. */
  definitions: [name: string, schema: JsonObject][];
}

/**
 * A guess as a person would write it: 2020-12, objects left open, what is used once written in place, and formats and
 * integer widths that all the samples have. `nameFor` turns quicktype's name for an object into that of its definition.
 */
export function tidy(root: Guess, samples: Json[], judge: ScalarJudge, nameFor: (title: string) => string): Tidied {
  const seen = new Map<Guess, Json[]>();
  for (const sample of samples) observe(root, sample, seen);
  const uses = new Map<Guess, number>();
  count(root, uses);
  const definitions = new Map<Guess, [string, JsonObject]>();

  function use(guess: Guess, depth: number): JsonObject {
    const named = guess.title !== undefined && (guess.properties !== undefined || guess.enum !== undefined);
    const deep =
      depth > (named ? MAX_INLINE_DEPTH : 4 * MAX_INLINE_DEPTH) &&
      (guess.items ?? guess.properties ?? guess.additionalProperties);
    if (!deep && !(named && uses.get(guess)! > 1)) return write(guess, depth);
    if (!definitions.has(guess)) {
      const definition: [string, JsonObject] = [nameFor(guess.title ?? "Nested"), {}];
      definitions.set(guess, definition);
      definition[1] = write(guess, 0);
    }
    return { $ref: `#/$defs/${definitions.get(guess)![0]}` };
  }

  function write(guess: Guess, depth: number): JsonObject {
    const values = seen.get(guess) ?? [];
    if (guess.anyOf !== undefined) return either(guess.anyOf.map((branch) => use(branch, depth)));
    switch (guess.type) {
      case undefined:
        return {};
      case "integer":
      case "number":
        return judge(values) ?? { type: "number" };
      case "string":
        return judge(values) ?? { type: "string", ...(guess.enum && { enum: guess.enum.toSorted() }) };
      case "array": {
        const items = use(guess.items!, depth + 1);
        return { type: "array", ...(Object.keys(items).length > 0 && { items }) };
      }
      case "object": {
        const members = Object.entries(guess.properties ?? {});
        const required = new Set(guess.required);
        return {
          type: "object",
          ...(members.length > 0 && {
            properties: Object.fromEntries(members.map(([key, each]) => [key, use(each, depth + 1)])),
          }),
          ...(required.size > 0 && { required: members.map(([key]) => key).filter((key) => required.has(key)) }),
          ...(guess.additionalProperties && { additionalProperties: use(guess.additionalProperties, depth + 1) }),
        };
      }
      default:
        return { type: guess.type };
    }
  }

  return { schema: write(root, 0), definitions: [...definitions.values()] };
}

/** Null goes last. Scalars, whose keywords don't touch each other's values, share one schema. */
function either(unordered: JsonObject[]): JsonObject {
  const branches = unordered.toSorted((a, b) => Number(a.type === "null") - Number(b.type === "null"));
  const detailed = branches.filter((branch) => Object.keys(branch).length > 1);
  const mergeable = branches.every((branch) => "type" in branch && !("enum" in branch)) && detailed.length <= 1;
  if (!mergeable) return { anyOf: branches };
  return { ...detailed[0], type: [...new Set(branches.map(({ type }) => type!))] };
}

/** Notes the scalars that reach each part of the guess. */
function observe(guess: Guess, value: Json, seen: Map<Guess, Json[]>): void {
  if (guess.anyOf !== undefined) {
    for (const branch of guess.anyOf) observe(branch, value, seen);
  } else if ((guess.type === "integer" ? "number" : guess.type) !== kindOf(value)) {
    return;
  } else if (Array.isArray(value)) {
    for (const item of value) observe(guess.items!, item, seen);
  } else if (isObject(value)) {
    for (const [key, member] of Object.entries(value)) {
      const inner = Object.hasOwn(guess.properties ?? {}, key) ? guess.properties![key] : guess.additionalProperties;
      if (inner) observe(inner, member, seen);
    }
  } else {
    remember(seen, guess, () => []).push(value);
  }
}

/** A union is written out wherever it is used, so each of its uses counts for its branches too. */
function count(guess: Guess, uses: Map<Guess, number>): void {
  const before = uses.get(guess) ?? 0;
  uses.set(guess, before + 1);
  if (before > (guess.anyOf === undefined ? 0 : 1)) return;
  const { anyOf = [], items, additionalProperties, properties = {} } = guess;
  for (const inner of [...anyOf, items, additionalProperties, ...Object.values(properties)])
    if (inner) count(inner, uses);
}
