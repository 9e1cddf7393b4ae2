import { synthesise } from "../checks/conjunction.js";
import { declaredKeys, memberSchemas } from "../checks/inference.js";
import { type Json, type JsonObject, valueAt } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { statedBy, boundsOf } from "../load/subschemas.js";
import type { Builder, Spot } from "./builder.js";
import { bulkOf, CHOICES_PER_VALUE, effortLeft } from "./effort.js";
import { word } from "./words.js";

/** An object for the parts. It keeps what it can of `attempt`, an earlier try. */
export function objectFor(builder: Builder, parts: Schema[], spot: Spot, attempt?: JsonObject): JsonObject | undefined {
  const { random, holds, envelope } = builder;
  const { min, max } = boundsOf(parts, "Properties");
  if (min > max) return undefined;
  const declared = declaredKeys(parts);
  builder.effort.spent += declared.length / CHOICES_PER_VALUE;
  const names = statedBy(parts, "propertyNames");
  const dependencies = statedBy(parts, "dependentRequired");
  const members = new Map<string, Json>();

  function memberFor(key: string): Json | undefined {
    if (!names.every((schema) => holds(schema, key))) return undefined;
    builder.effort.spent += bulkOf(key);
    const schemas = memberSchemas(parts, key);
    const earlier = attempt && valueAt(attempt, [key]);
    const kept = key === envelope?.versionField ? envelope.version : earlier;
    if (kept !== undefined && schemas.every((schema) => holds(schema, kept))) return kept;
    return builder.value(schemas, { ...spot, name: key, depth: spot.depth + 1 });
  }

  /** Adds the keys and those that they depend on, or none of them. */
  function add(keys: string[]): boolean {
    const wanted = new Set(keys);
    for (const key of wanted) for (const needs of dependencies) needs.get(key)?.forEach((other) => wanted.add(other));
    const missing = [...wanted].filter((key) => !members.has(key));
    if (members.size + missing.length > max) return false;
    const added: [string, Json][] = [];
    for (const key of missing) {
      const member = memberFor(key);
      if (member === undefined) return false;
      added.push([key, member]);
    }
    for (const [key, member] of added) members.set(key, member);
    return true;
  }

  const required = statedBy(parts, "required").flat();
  if (envelope?.required && spot.depth === 0) required.push(envelope.versionField);
  if (!add(required)) return undefined;

  if (attempt) for (const key of Object.keys(attempt)) add([key]);
  else {
    const share = Math.min(random.pick([0.3, 0.6, 0.9]), 12 / (spot.depth + 1) / declared.length);
    const chosen = declared.filter(() => random.chance(share));
    for (const key of random.shuffled(chosen)) if (builder.hasRoom(spot)) add([key]);
    for (let left = extraCount(builder, parts, declared); left > 0 && builder.hasRoom(spot); left--) {
      add([extraKey(builder, parts, members.size)]);
    }
  }
  if (members.size < min) for (const key of random.shuffled(declared)) if (members.size < min) add([key]);
  for (let misses = 0; members.size < min;) {
    const key = extraKey(builder, parts, members.size);
    if ((members.has(key) || !add([key])) && ++misses > 20 + members.size) return undefined;
    if (effortLeft(builder.effort) < 0) return undefined;
  }

  const order = new Set([...declared.filter((key) => members.has(key)), ...members.keys()]);
  return Object.fromEntries([...order].map((key) => [key, members.get(key)!]));
}

/** A map has a few entries; a record seldom has a key that it doesn't declare. */
function extraCount({ random }: Builder, parts: Schema[], declared: string[]): number {
  const patterned = parts.some(({ patternProperties }) => patternProperties?.size);
  if (!patterned && parts.some(({ additionalProperties }) => additionalProperties?.never)) return 0;
  if (declared.length === 0) return random.between(0, 3);
  return Number(random.chance(patterned ? 0.3 : 0.03));
}

/** A key that no `properties` declares, though it may turn out not to be allowed. */
export function extraKey(builder: Builder, parts: Schema[], taken: number): string {
  const { random } = builder;
  const plain = word(random) + (taken > 8 ? random.between(0, taken * 100) : "");
  const schemas = statedBy(parts, "propertyNames");
  const patterns = parts.flatMap(({ patternProperties }) => [...(patternProperties?.keys() ?? [])]);
  const pattern = patterns.length > 0 && random.chance(0.85) ? random.pick(patterns) : undefined;
  if (pattern === undefined && schemas.length === 0) return plain;
  const text = synthesise(parts[0]!, { type: ["string"], pattern });
  const key = builder.value([text, ...schemas], { name: "", depth: 0, variety: taken });
  return typeof key === "string" ? key : plain;
}
