import type { Contract } from "../load/contract.js";
import { canonical, isObject, type Json } from "../load/json.js";
import { type Edge, edgesOf } from "../load/schema.js";
import { listedVersions } from "../load/version.js";
import type { Model, NamedType } from "../model/model.js";
import { createSampler, type Sampler } from "../samples/index.js";
import { operationsFor, type Expectation, type Trial } from "./trial.js";

export interface Sampling {
  /** For each type. */
  samples: number;
  seed: number;
}

const KINDS = ["valid", "invalid", "mutated"] as const;

/** Valid samples, near misses and mutated bytes in turn. No verdict is expected of them, only agreement. */
export function* sampleTrials(
  contract: Contract,
  model: Model,
  types: NamedType[],
  { samples, seed }: Sampling,
): Generator<Trial> {
  if (samples === 0) return;
  const sampler = createSampler(contract, model, seed);
  const restamp = versionVarier(contract, model);
  for (const type of types) {
    for (let index = 0; index < samples; index++) {
      const kind = KINDS[index % KINDS.length]!;
      const value = kind === "mutated" ? undefined : sampler[kind](type);
      const origin = `sample ${index + 1} (${value === undefined ? "mutated" : kind}, seed ${seed})`;
      yield* trialsOf(model, type, origin, value === undefined ? sampler.mutated(type) : bytesOf(value));
      const restamped = kind === "valid" && value !== undefined ? restamp(value) : undefined;
      if (restamped !== undefined) yield* trialsOf(model, type, `${origin}, version changed`, bytesOf(restamped));
    }
    yield* transitionTrials(sampler, type, { samples, seed });
  }
}

/** Each edge of a lifecycle in turn, and then the same edge backwards, which it may well lack. */
function* transitionTrials(sampler: Sampler, type: NamedType, { samples, seed }: Sampling): Generator<Trial> {
  if (type.transition === undefined) return;
  const { context, lifecycle } = type.transition;
  const moves = edgesOf(lifecycle).flatMap((edge) => [edge, edge.toReversed() as Edge]);
  for (let index = 0; moves.length > 0 && index < Math.max(samples, moves.length); index++) {
    const [from, to] = moves[index % moves.length]!;
    const value = sampler.valid(type);
    if (!isObject(value)) continue;
    const lines = [{ ...value, [lifecycle.field]: from }, to, (context && sampler.valid(context)) ?? null];
    const origin = `sample ${index + 1} (transition, seed ${seed})`;
    yield { origin, type, operation: "transition", input: Buffer.from(lines.map(canonical).join("\n")) };
  }
}

/** One trial for each of the type's operations on a document. What the `label` expects is about parsing alone. */
export function trialsOf(
  model: Model,
  type: NamedType,
  origin: string,
  input: Uint8Array,
  label?: Expectation,
): Trial[] {
  return operationsFor(model, type)
    .filter((operation) => operation !== "transition")
    .map((operation) => ({ origin, type, operation, input, expected: operation === "parse" ? label : undefined }));
}

export function bytesOf(value: Json): Uint8Array {
  return Buffer.from(canonical(value));
}

/** Stamps successive messages with each listed version, so that every `x-since` and every migration is met. */
function versionVarier({ settings }: Contract, { envelope }: Model): (value: Json) => Json | undefined {
  const versions = listedVersions(settings);
  let turn = 0;
  return (value) =>
    envelope !== undefined && isObject(value) && Object.hasOwn(value, envelope.versionField)
      ? { ...value, [envelope.versionField]: versions[turn++ % versions.length]! }
      : undefined;
}
