import { allowedKinds } from "../checks/inference.js";
import { noteOn } from "../checks/keywords/listed.js";
import { type Json, type Kind, KINDS, isObject, isScalar, kindOf } from "../load/json.js";
import { fieldsOf, keywordOf } from "../load/keywords.js";
import { type Schema, listedBy } from "../load/schema.js";
import { flatten, statedBy } from "../load/subschemas.js";
import { compareVersions } from "../load/version.js";
import type { Builder, Spot } from "./builder.js";
import { type Effort, CHOICES_PER_VALUE, MAX_DEPTH, bulkOf, effortLeft } from "./effort.js";
import { listFor } from "./lists.js";
import { numbersFor } from "./numbers.js";
import { objectFor } from "./objects.js";
import { consequences, extended } from "./parts.js";
import { stringsFor } from "./strings.js";
import { replaced, type Subvalue, subvaluesOf } from "./subvalues.js";
import type { Survey } from "./survey.js";
import { word } from "./words.js";

/** Optional things stop at this depth. */
const OPTIONAL_DEPTH = 8;
const TRIES = 5;
const REPAIRS = 6;
/** After this many failures in a document nothing is tried twice, so the work can't multiply with depth. */
const MAX_FAILURES = 150;

/**
 * A value is a guess, checked by the oracle. The guess takes one branch of each union; when it fails a condition, the
 * condition joins the parts and the guess is repaired. If no guess passes, the solver is asked, and its value varied.
 * `room` is about how many values the document may hold.
 */
export function createBuilder(survey: Survey, room: number, envelope: Builder["envelope"], effort: Effort): Builder {
  const { random, holds, regexOf } = survey;
  let steps = 0;
  let failures = 0;
  const hasRoom = (spot: Spot): boolean => steps < room && spot.depth < OPTIONAL_DEPTH;
  const builder = { random, holds, regexOf, effort, envelope, hasRoom, canAfford, value };

  const isTooNew = (since: string | undefined): boolean =>
    since !== undefined && envelope !== undefined && compareVersions(since, envelope.version) > 0;
  const isUnforeseen = (): boolean => envelope?.isFuture === true && random.chance(0.2);
  const satisfies = (schemas: Schema[], candidate: Json): boolean =>
    schemas.every((schema) => holds(schema, candidate));

  function canAfford(schemas: Schema[], count: number, kinds?: Kind[]): boolean {
    const bytes = count * survey.fewestBytes(schemas, kinds);
    if (bytes <= survey.maxBytes && count * survey.leastEffort(schemas, kinds) <= effortLeft(effort)) return true;
    effort.metLimit ||= bytes < Infinity;
    return false;
  }

  /** Whether the schemas allow one of these kinds, in the document's version. */
  function isPossible(schemas: Schema[], kinds: readonly Kind[]): boolean {
    const parts = flatten(schemas);
    return allowedKinds(parts).some((kind) => kinds.includes(kind)) && !parts.some(({ since }) => isTooNew(since));
  }

  function shuffled<Item>(choices: Item[]): Item[] {
    effort.spent += choices.length / CHOICES_PER_VALUE;
    return random.shuffled(choices);
  }

  function value(schemas: Schema[], spot: Spot): Json | undefined {
    if (spot.depth > MAX_DEPTH) {
      effort.metLimit = true;
      return undefined;
    }
    for (let tried = 0; tried < TRIES; tried++) {
      steps++;
      const isAffordable = canAfford(schemas, 1);
      effort.spent++;
      if (!isAffordable || !isPossible(schemas, KINDS)) return undefined;
      const parts = choose(schemas, [], spot, tried);
      let found = example(schemas, parts, spot, tried);
      if (found === undefined) found = repaired(schemas, parts, spot, tried);
      if (found === undefined) found = variedFrom(survey.precedentsFor(parts), schemas, spot);
      if (found !== undefined) return found;
      if (++failures > MAX_FAILURES) break;
    }
    const solution = survey.solution(schemas);
    return solution === undefined ? undefined : variedFrom([solution], schemas, spot);
  }

  /** Adds the schemas to the parts, with a branch of each union, and now and then the subject of a condition. */
  function choose(schemas: Schema[], known: Schema[], spot: Spot, tried: number): Schema[] {
    const branches = (part: Schema, parts: Set<Schema>): Schema[] =>
      [part.anyOf, part.oneOf].flatMap((union) => {
        const unknown = survey.unknownBranches.get(part);
        if (!union || union.some((branch) => parts.has(branch)) || (unknown && parts.has(unknown))) return [];
        if (unknown && spot.depth > 0 && isUnforeseen()) return [unknown];
        const kinds = allowedKinds(parts);
        const order = shuffled(union);
        // Where there is no room, the smallest branches go first. Two that have no value differ by NaN.
        if (!hasRoom(spot) && tried < 2) order.sort((a, b) => survey.leastEffort([a]) - survey.leastEffort([b]) || 0);
        return order.find((branch) => canAfford([branch], 1) && isPossible([branch], kinds)) ?? [];
      });
    const parts = extended(known, schemas, branches);
    const conditions = known.length > 0 ? [] : statedBy(parts, "if");
    return conditions.length > 0 && random.chance(0.5) ? extended(parts, [random.pick(conditions)], branches) : parts;
  }

  /** Sometimes an example or a default; more often once a guess has failed. */
  function example(schemas: Schema[], parts: Schema[], spot: Spot, tried: number): Json | undefined {
    const given = [...statedBy(parts, "examples").flat(), ...statedBy(parts, "default")];
    const probability = tried > 0 ? 0.6 : typeof given[0] === "string" ? 0.4 : 0.15;
    return given.length > 0 && random.chance(probability) ? variedFrom(given, schemas, spot) : undefined;
  }

  function variedFrom(given: Json[], schemas: Schema[], spot: Spot): Json | undefined {
    const chosen = shuffled(given).find((candidate) => {
      effort.spent += bulkOf(candidate);
      return satisfies(schemas, candidate);
    });
    return chosen === undefined || isScalar(chosen) ? chosen : varied(chosen, schemas, spot);
  }

  /** A valid value with a few things in it built anew, as far as it stays valid. */
  function varied(original: Json, schemas: Schema[], spot: Spot): Json {
    const scalars = subvaluesOf(original, schemas, holds).filter((one) => one.path.length > 0 && isScalar(one.value));
    const declaresVersion = ({ path }: Subvalue): boolean => path.at(-1) === envelope?.versionField;
    let current = original;
    for (const subvalue of [...scalars.filter(declaresVersion), ...random.shuffled(scalars).slice(0, 4)]) {
      const name = subvalue.path.findLast((step) => typeof step === "string") ?? spot.name;
      const fresh = declaresVersion(subvalue)
        ? envelope!.version
        : value(subvalue.schemas, { name, depth: spot.depth + subvalue.path.length });
      const changed = fresh === undefined ? current : replaced(current, subvalue.path, fresh);
      if (satisfies(schemas, changed)) current = changed;
    }
    return current;
  }

  function repaired(schemas: Schema[], chosen: Schema[], spot: Spot, tried: number): Json | undefined {
    let parts = chosen;
    let attempt: Json | undefined;
    for (let round = 0; round < REPAIRS; round++) {
      attempt = guess(schemas, parts, spot, tried, attempt);
      if (attempt === undefined || satisfies(schemas, attempt)) return attempt;
      const more = corrections(parts, attempt).filter((schema) => !parts.includes(schema));
      if (more.length === 0 || ++failures > MAX_FAILURES * 4) break;
      parts = choose(more, parts, spot, 0);
    }
    return undefined;
  }

  /** What the attempt should have met as well. */
  function corrections(parts: Schema[], attempt: Json): Schema[] {
    return parts.flatMap((part) => {
      const unmet = consequences(part, attempt, holds).filter((schema) => !holds(schema, attempt));
      return part.if && part.ifTrue && unmet.includes(part.ifTrue) ? [...unmet, part.if] : unmet;
    });
  }

  function guess(schemas: Schema[], parts: Schema[], spot: Spot, tried: number, attempt?: Json): Json | undefined {
    const kind = kindFor(parts, spot, attempt, tried);
    const listed = parts.find((part) => part.const !== undefined) ?? parts.find((part) => part.enum);
    if (listed) {
      if (listed.open && isUnforeseen())
        return best(schemas, parts, [word(random), random.between(100, 999), ...(listed.enum ?? [])]);
      const isReleased = (member: Json): boolean => !parts.some((part) => isTooNew(noteOn(part, member)?.since));
      return best(schemas, parts, shuffled(listedBy(listed)!).filter(isReleased));
    }
    switch (kind) {
      case undefined:
        return undefined;
      case "null":
        return null;
      case "boolean":
        return best(schemas, parts, random.shuffled([true, false]));
      case "number":
        return best(schemas, parts, numbersFor(random, parts, spot));
      case "string":
        return best(schemas, parts, stringsFor(builder, parts, spot));
      case "array":
        return listFor(builder, parts, spot, Array.isArray(attempt) ? attempt : undefined);
      case "object":
        return objectFor(builder, parts, spot, isObject(attempt) ? attempt : undefined);
    }
  }

  /** The first candidate that satisfies every part; failing that, one to accept or repair. */
  function best(schemas: Schema[], parts: Schema[], candidates: Iterable<Json>): Json | undefined {
    let fallback: Json | undefined;
    for (const candidate of candidates) {
      effort.spent += bulkOf(candidate);
      if (satisfies(parts, candidate)) return candidate;
      if (effortLeft(effort) < 0) return undefined;
      if (fallback === undefined || satisfies(schemas, candidate)) fallback = candidate;
    }
    return fallback;
  }

  function kindFor(parts: Schema[], spot: Spot, attempt: Json | undefined, tried: number): Kind | undefined {
    const kinds = allowedKinds(parts).filter((kind) => canAfford(parts, 1, [kind]));
    if (kinds.length < 2) return kinds[0];
    if (attempt !== undefined && kinds.includes(kindOf(attempt))) return kindOf(attempt);
    if (!parts.some(({ type }) => type)) {
      const meant = kinds.filter((kind) =>
        parts.some((part) => fieldsOf(part).some((field) => keywordOf(field).about === kind)),
      );
      if (meant.length > 0 && spot.depth < OPTIONAL_DEPTH * 2 && (tried < 3 || random.chance(0.5)))
        return random.pick(meant);
    }
    const flat = kinds.filter((kind) => kind !== "array" && kind !== "object");
    const among = flat.length > 0 && !hasRoom(spot) && random.chance(0.9) ? flat : kinds;
    const kind = random.pick(among);
    return kind === "null" ? random.pick(among) : kind;
  }

  return builder;
}
