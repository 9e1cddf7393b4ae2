import { compareEditions } from "../../generator/compat/compare.js";
import type { Edition } from "../../generator/compat/edition.js";
import { DIRECTIONS, opposite, writerOf } from "../../generator/compat/sides.js";
import { FaultError } from "../../generator/load/fault.js";
import { canonical, isObject, valueAt, type Json, type JsonObject } from "../../generator/load/json.js";
import { createOracle } from "../../generator/samples/oracle.js";
import { createRandom, type Random } from "../../generator/samples/random.js";
import { replaced, subvaluesOf } from "../../generator/samples/subvalues.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { accepts, edition } from "./comparing.js";

export interface Trial {
  /** One for each direction, with and without `literal`. */
  verdicts: string[];
  /** How many samples put a `compatible` to the test. */
  tested: number;
  contradictions: string[];
}

/** Compares a random schema with a mutation of it, and tries samples on whatever is called compatible. */
export function tryMutation(seed: number): Trial {
  const random = createRandom(seed);
  const schema = randomSchema(random, { depth: random.between(1, 3) });
  const old = edition(schema);
  const sides = { old, new: mutationOf(old, random) };
  const trial: Trial = { verdicts: [], tested: 0, contradictions: [] };
  const samples = Object.values(sides).flatMap(({ model, sampler }) =>
    Array.from({ length: 12 }, () => [
      sampler().valid(model.root!),
      sampler().invalid(model.root!),
      randomValue(random),
    ]),
  );
  const values = samples.flat().filter((value) => value !== undefined);

  for (const literal of [true, false]) {
    const report = compareEditions(sides, { literal });
    for (const direction of DIRECTIONS) {
      trial.verdicts.push(report[direction]);
      if (report[direction] !== "compatible") continue;
      const [writer, reader] = [sides[writerOf(direction)], sides[opposite(writerOf(direction))]];
      const sent = values.filter((value) => accepts(writer, value)).filter(literal ? () => true : isDeclaredBy(writer));
      trial.tested += sent.length;
      const refused = sent.find((value) => !accepts(reader, value));
      if (refused === undefined) continue;
      const texts = Object.values(sides).map(({ contract }) => contract.files[0]!.text);
      trial.contradictions.push(
        `seed ${seed}, ${direction}, literal ${literal}: ${canonical(refused)}\n${texts.join("\n")}`,
      );
    }
  }
  return trial;
}

/** Every key is under the `properties` of a schema that applies. It owes nothing to the solver. */
function isDeclaredBy({ contract, model }: Edition): (value: Json) => boolean {
  const holds = createOracle(contract, contract.schemas);
  return (document) =>
    subvaluesOf(document, model.root!.schemas, holds).every(
      ({ value, parts }) =>
        !isObject(value) || Object.keys(value).every((key) => parts.some(({ properties }) => properties?.has(key))),
    );
}

/** Drops, adds, nudges or swaps one keyword of one subschema. */
function mutationOf({ contract }: Edition, random: Random): Edition {
  const root = contract.files[0]!.value;
  for (;;) {
    const { path } = random.pick(contract.schemas.filter(({ place }) => place.file === contract.files[0])).place;
    const found = valueAt(root, path);
    const subject: JsonObject = isObject(found) ? found : {};
    const { $defs: _, $dynamicAnchor: __, ...fresh } = randomSchema(random, { depth: 1 });
    const entries = Object.entries(subject);
    const [keyword, value] = entries.length === 0 ? ["title", null] : random.pick(entries);
    const others = Object.fromEntries(entries.filter(([key]) => key !== keyword));
    const mutated = random.pick<() => Json>([
      () => others,
      () => ({ ...subject, ...Object.fromEntries(random.shuffled(Object.entries(fresh)).slice(0, 1)) }),
      () => ({ ...subject, [keyword]: typeof value === "number" ? value + random.pick([-1, 1]) : value }),
      () => ({ ...subject, [keyword]: Array.isArray(value) ? value.slice(1) : value }),
      () => ({ ...others, [keyword === "anyOf" ? "oneOf" : keyword === "oneOf" ? "anyOf" : keyword]: value }),
      () => ({ ...others, allOf: [{ [keyword]: value }] }),
      () => fresh,
    ])();
    try {
      if (canonical(mutated) !== canonical(found!)) return edition(replaced(root, path, mutated));
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
    }
  }
}
