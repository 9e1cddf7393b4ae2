import { createEvaluator } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { canonical, isObject, type Json } from "../load/json.js";
import { compareVersions } from "../load/version.js";
import type { Model, NamedType } from "../model/model.js";
import { awkwardBytes } from "./awkward.js";
import { MAX_STEPS } from "./builder.js";
import { surveyGround } from "./ground.js";
import { aimedChanges, generalChanges } from "./near-misses.js";
import { createRandom } from "./random.js";
import { replaced, sitesOf } from "./sites.js";
import { createBuilder } from "./values.js";
import { doubtfulVersion, supportedVersion } from "./versions.js";

/** The same seed and the same calls give the same documents. They may share parts with each other and with the schemas. */
export interface Sampler {
  /** A plausible document that the type accepts, unless none is found. */
  valid(type: NamedType): Json | undefined;
  /** A document that the type refuses, for one reason where that can be had, unless none is found. */
  invalid(type: NamedType): Json | undefined;
  /** Awkward bytes near a document of the type, of any verdict. */
  mutated(type: NamedType): Uint8Array;
}

const TRIES = 30;
/** About how many values a document may hold. */
const ROOMS = [12, 40, 40, 120];
const TOP = { name: "", depth: 0 };

/** Without `future`, valid messages keep to the released versions, though a tolerant reader takes later minors too. */
export function createSampler(contract: Contract, model: Model, seed: number, { future = true } = {}): Sampler {
  const { settings } = contract;
  const random = createRandom(seed);
  const evaluator = createEvaluator(model);
  const ground = surveyGround(contract, model, random);
  const { holds } = ground;
  /** How often in a row each type has defeated all the tries. Such a type gets fewer. */
  const defeats = new Map<NamedType, number>();

  function builderFor(
    type: NamedType,
    room: number,
    versioned = type.message ?? false,
  ): ReturnType<typeof createBuilder> {
    if (!settings.envelope || settings.version === undefined) return createBuilder(ground, room, undefined);
    const version = versioned ? supportedVersion(random, settings, settings.version, future) : settings.version;
    return createBuilder(ground, room, {
      versionField: settings.envelope.versionField,
      version,
      required: versioned,
      isFuture: compareVersions(version, settings.version) > 0,
    });
  }

  /** Judged as text, since that is how a sample is used. */
  function issueCount(type: NamedType, document: Json): number {
    const result = evaluator.parse(type, canonical(document));
    return result.ok ? 0 : result.error.issues.length;
  }

  function valid(type: NamedType): Json | undefined {
    const tries = Math.max(2, TRIES >> Math.min(defeats.get(type) ?? 0, 8));
    for (let tried = 0, steps = 0; tried < tries && steps < MAX_STEPS; tried++) {
      const builder = builderFor(type, tried % 4 === 3 ? 0 : random.pick(ROOMS));
      const document = builder.value(type.schemas, { ...TOP, name: type.name });
      steps += builder.steps();
      if (document === undefined || issueCount(type, document) > 0) continue;
      defeats.delete(type);
      return document;
    }
    defeats.set(type, (defeats.get(type) ?? 0) + 1);
    return undefined;
  }

  function anything(): Json {
    return createBuilder(ground, 8, undefined).value([], TOP) ?? null;
  }

  function withDoubtfulVersion(type: NamedType, document: Json): Json {
    if (!type.message || !isObject(document)) return document;
    return { ...document, [settings.envelope!.versionField]: doubtfulVersion(random, settings, settings.version!) };
  }

  function nearMisses(type: NamedType): Json[] {
    const found = valid(type);
    if (found === undefined) return [anything()];
    if (type.message && random.chance(0.15)) return [withDoubtfulVersion(type, found)];
    const builder = builderFor(type, ROOMS[0]!, false);
    const aimed = random.chance(0.7);
    const changes = sitesOf(found, type.schemas, holds).flatMap((site) =>
      (aimed ? aimedChanges : generalChanges)(builder, site).map((change) => ({ path: site.path, change })),
    );
    return random
      .shuffled(changes)
      .slice(0, 4)
      .flatMap(({ path, change }) => {
        const value = change();
        return value === undefined ? [] : [replaced(found, path, value)];
      });
  }

  function invalid(type: NamedType): Json | undefined {
    let fallback: Json | undefined;
    for (let tried = 0; tried < (fallback === undefined ? TRIES : TRIES / 5); tried++) {
      for (const document of nearMisses(type)) {
        const issues = issueCount(type, document);
        if (issues === 1) return document;
        if (issues > 1) fallback = document;
      }
    }
    return fallback;
  }

  function mutated(type: NamedType): Uint8Array {
    const found = random.chance(0.2) ? nearMisses(type)[0] : valid(type);
    const document = found === undefined ? anything() : found;
    return awkwardBytes(random, random.chance(0.08) ? withDoubtfulVersion(type, document) : document);
  }

  return { valid, invalid, mutated };
}
