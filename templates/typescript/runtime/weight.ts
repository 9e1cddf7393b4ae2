import { type Input, isContainer } from "./json.js";
import type { Limits } from "./limits.js";
import { type Refusal, refusalAtRoot } from "./result.js";
import { keysIn } from "./run.js";

/**
 * The bytes that a large type adds to each value (or only to each object), from some place to so many levels below it,
 * and to the object at that place if it has members.
 */
export type Weight = [bytes: number, levels: number, objectsOnly: boolean, table: number];

/** What the language that needs most holds for each value, and for each object besides. */
const VALUE_BYTES = 90;
const OBJECT_BYTES = 640;

/** Refuses a value that Rust or Go could not hold, so that all languages give one verdict. */
export function tooHeavy(
  limits: Limits,
  root: Weight | undefined,
  value: unknown,
  length: number,
): Refusal | undefined {
  // The bound on the length holds for UTF-16 units as it does for bytes.
  if (length < limits.weighedFrom || weigh(value, root, 0, limits) <= limits.maxMemory) return undefined;
  return refusalAtRoot("limit_exceeded", "maxMemory", "must not take so much memory to hold");
}

/** `level` counts from where `weight` began. It stops counting once it is past the limit. */
function weigh(value: Input, weight: Weight | undefined, level: number, limits: Limits): number {
  const isObject = isContainer(value) && !Array.isArray(value);
  let total = value === undefined ? 0 : isObject ? VALUE_BYTES + OBJECT_BYTES : VALUE_BYTES;
  if (weight !== undefined && (isObject || !weight[2])) total += weight[0];
  const inherited = weight !== undefined && level < weight[1] ? weight : undefined;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && total <= limits.maxMemory; index++)
      total += weigh(value[index], inherited, level + 1, limits);
  }
  if (!isObject) return total;
  const keys = keysIn(value);
  if (weight !== undefined && level === 0 && keys.length > 0) total += weight[3];
  for (const key of keys) {
    if (total > limits.maxMemory) break;
    const own = Object.hasOwn(limits.weights, key) ? limits.weights[key] : undefined;
    total +=
      own === undefined
        ? weigh(value[key], inherited, level + 1, limits)
        : weigh(value[key], heavier(own, inherited, level + 1), 0, limits);
  }
  return total;
}

function heavier(own: Weight, inherited: Weight | undefined, level: number): Weight {
  if (inherited === undefined) return own;
  return [Math.max(own[0], inherited[0]), Math.max(own[1], inherited[1] - level), own[2] && inherited[2], own[3]];
}
