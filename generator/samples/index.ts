import { createEvaluator } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { canonical, isObject, type Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import { compareVersions } from "../load/version.js";
import type { Model, NamedType } from "../model/model.js";
import { awkwardBytes } from "./awkward.js";
import type { Builder } from "./builder.js";
import { type Effort, effortLeft, MAX_EFFORT } from "./effort.js";
import { surveyContract } from "./survey.js";
import { aimedChanges, generalChanges } from "./near-misses.js";
import { obstacleTo } from "./obstacle.js";
import { createRandom } from "./random.js";
import { replaced, subvaluesOf } from "./subvalues.js";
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
  /** Why `valid` finds nothing, as a sentence, if the cause is the size of the type's values. */
  obstacle(type: NamedType): string | undefined;
}

/** How the tries at one type have gone. */
interface History {
  /** How often in a row it has defeated all the tries. Such a type gets fewer. */
  defeats: number;
  /** The effort that it has taken since its last valid sample. Past `MAX_WASTE` it gets no more. */
  wasted: number;
  /** It has taken much effort, and gets nothing optional from then on, in case that was the cause. */
  isCostly?: true;
  /** Its values have run into a limit on size or effort. */
  metLimit?: true;
}

const TRIES = 30;
/** About how many values a document may hold. */
const ROOMS = [12, 40, 40, 120];
const MAX_WASTE = 1.5 * MAX_EFFORT;
/** A near miss of a larger document changes one of this many values, chosen by chance. */
const MAX_SUBVALUES = 1000;
const TOP = { name: "", depth: 0 };

/** Without `future`, valid messages keep to the released versions, though a tolerant reader takes later minors too. */
export function createSampler(contract: Contract, model: Model, seed: number, { future = true } = {}): Sampler {
  const { settings } = contract;
  const random = createRandom(seed);
  const evaluator = createEvaluator(model);
  const survey = surveyContract(contract, model, random);
  const { holds } = survey;
  const histories = new Map<NamedType, History>();
  const historyOf = (type: NamedType): History => remember(histories, type, () => ({ defeats: 0, wasted: 0 }));

  function builderFor(type: NamedType, room: number, effort: Effort, versioned = type.message ?? false): Builder {
    if (!settings.envelope || settings.version === undefined) return createBuilder(survey, room, undefined, effort);
    const version = versioned ? supportedVersion(random, settings, settings.version, future) : settings.version;
    const { versionField } = settings.envelope;
    const isFuture = compareVersions(version, settings.version) > 0;
    return createBuilder(survey, room, { versionField, version, required: versioned, isFuture }, effort);
  }

  /** Judged as text, since that is how a sample is used. */
  function issueCount(type: NamedType, document: Json): number {
    const result = evaluator.parse(type, canonical(document));
    return result.ok ? 0 : result.error.issues.length;
  }

  /** `total` gains the effort that it takes. */
  function valid(type: NamedType, total: Effort = { spent: 0 }): Json | undefined {
    const history = historyOf(type);
    if (history.wasted > MAX_WASTE) return undefined;
    const tries = Math.max(2, TRIES >> Math.min(history.defeats, 8));
    const effort: Effort = { spent: 0 };
    let found: Json | undefined;
    for (let tried = 0; found === undefined && tried < tries && effortLeft(effort) > 0; tried++) {
      const isLean = tried % 4 === 3 || history.isCostly;
      const builder = builderFor(type, isLean ? 0 : random.pick(ROOMS), effort);
      const document = builder.value(type.schemas, { ...TOP, name: type.name });
      if (document !== undefined && issueCount(type, document) === 0) found = document;
      if (effort.spent > MAX_EFFORT / 2) history.isCostly = true;
    }
    total.spent += effort.spent;
    history.defeats = found === undefined ? history.defeats + 1 : 0;
    history.wasted = found === undefined ? history.wasted + effort.spent : 0;
    if (effort.metLimit || history.wasted > MAX_WASTE) history.metLimit = true;
    return found;
  }

  function anything(): Json {
    return createBuilder(survey, 8, undefined, { spent: 0 }).value([], TOP) ?? null;
  }

  function withDoubtfulVersion(type: NamedType, document: Json): Json {
    if (!type.message || !isObject(document)) return document;
    return { ...document, [settings.envelope!.versionField]: doubtfulVersion(random, settings, settings.version!) };
  }

  function nearMisses(type: NamedType, total: Effort = { spent: 0 }): Json[] {
    const found = valid(type, total);
    if (found === undefined) return [anything()];
    if (type.message && random.chance(0.15)) return [withDoubtfulVersion(type, found)];
    const effort = { spent: 0 };
    const builder = builderFor(type, ROOMS[0]!, effort, false);
    const changesOf = random.chance(0.7) ? aimedChanges : generalChanges;
    const all = subvaluesOf(found, type.schemas, holds);
    const subvalues = all.length > MAX_SUBVALUES ? [all[0]!, ...random.shuffled(all).slice(0, MAX_SUBVALUES)] : all;
    const changes = subvalues.flatMap((subvalue) =>
      Array.from(changesOf(builder, subvalue), (change) => ({ path: subvalue.path, change })),
    );
    const documents: Json[] = [];
    for (const { path, change } of random.shuffled(changes).slice(0, 4)) {
      const value = change();
      if (value !== undefined) documents.push(replaced(found, path, value));
    }
    total.spent += effort.spent;
    return documents;
  }

  function invalid(type: NamedType): Json | undefined {
    let fallback: Json | undefined;
    const effort = { spent: 0 };
    for (let tried = 0; tried < (fallback === undefined ? TRIES : TRIES / 5) && effortLeft(effort) > 0; tried++) {
      for (const document of nearMisses(type, effort)) {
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

  return {
    valid: (type) => valid(type),
    invalid,
    mutated,
    obstacle: (type) => obstacleTo(type, survey, historyOf(type).metLimit ?? false),
  };
}
