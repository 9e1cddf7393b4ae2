import { memberOf, requiredOf, typesOf, valuesOf } from "../../checks/inference.js";
import { overlapsAmong } from "../../checks/overlap.js";
import { jsonText, type Json } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import { declaresAllOf, fieldKeysOf, rankOf } from "../../model/declares.js";
import type { Shape } from "../../model/model.js";
import { structureOf } from "../../model/references.js";
import { candidatesFor } from "../../solver/candidates.js";
import { classOfAll } from "../../solver/meaning/equivalence.js";
import type { Reading } from "../../solver/meaning/reading.js";
import type { Term } from "../../solver/term.js";
import { createMatching } from "../changes/matching.js";
import type { Context } from "../context.js";
import type { Needs } from "../directions.js";
import { fingerprintOf } from "../fingerprint.js";
import { both, opposite, SIDES, writerOf, type Pair, type Side } from "../sides.js";
import { optionsOf, unionOf, type Difference, type Held, type Option } from "./held.js";
import { partsOf } from "./parts.js";

/** Which options of two editions stand for each other, and the values that land in one that doesn't. */
export function compareVariants(
  held: Pair<Held>,
  needs: Needs,
  { editions, reading, solver, literal }: Context,
): { pairs: Pair<Option>[]; differences: Difference[] } {
  const { and, or, not, always, never } = reading.terms;
  const options = both((side) => optionsOf(held[side]).sort((a, b) => rankOf(a.shape) - rankOf(b.shape)));
  const places = new Map(SIDES.flatMap((side) => options[side].map((option, index) => [option, index] as const)));
  const overlaps = both((side) => overlapsAmong(options[side], ({ conjunction }) => conjunction));
  const hasRival = (option: Option): boolean => {
    for (const other of overlaps.old(option.conjunction)) if (other !== option && !option.tag) return true;
    return false;
  };
  const writingOf = ({ schemas }: Option): string => classOfAll(schemas, reading.classOf);

  const { pairs, joinBy, guess } = createMatching(options);
  joinBy(({ types }) => types.findLast(({ declared }) => declared)?.name);
  joinBy(({ variant }) => variant?.name);
  joinBy(({ branches }) => classOfAll(branches, reading.classOf));
  // A record that became a union matches none of its variants. A union that became a record needs a match only if
  // its variants overlapped.
  if (unionOf(held.old) && (unionOf(held.new) || options.old.some(hasRival))) guess(({ branches }) => branches);
  const partners = new Map(pairs.flatMap((pair) => SIDES.map((side) => [pair[side], pair[opposite(side)]] as const)));
  const isUnchanged = (old: Option, index: number): boolean =>
    partners.get(old) === options.new[index] && writingOf(old) === writingOf(options.new[index]!);
  if (options.old.length === options.new.length && options.old.every(isUnchanged)) return { pairs, differences: [] };

  // Under `strict` a branch that is too new for a message doesn't count against a `oneOf`, whose first fit is then chosen.
  const isStrict = editions.new.contract.settings.envelope?.policy === "strict";
  const isFirstFit = ({ conjunction }: Option): boolean =>
    isStrict && [...conjunction.chosen.keys()].some((group) => group.endsWith("oneOf"));
  const accepts = (option: Option): Term => reading.accepts(isFirstFit(option) ? option.branches : option.schemas);
  const declares = ({ branches, shape }: Option): Term =>
    literal ? always : reading.declared(branches, fieldKeysOf(shape));
  const gains = (one: Option, other: Option): Term => declaresMore({ new: one.shape, old: other.shape }, reading);
  /** Of the values that fit both, those for which `one` may be chosen. It may be too many, as keys aren't counted. */
  function mayBeat(one: Option, other: Option): Term {
    const isEarlier = places.get(one)! < places.get(other)!;
    if (isFirstFit(one)) return isEarlier ? always : never;
    return or([gains(one, other), isEarlier ? not(gains(other, one)) : never]);
  }
  const takers = (side: Side, own: Option): Option[] =>
    [...overlaps[side](own.conjunction, literal ? undefined : fieldKeysOf(own.shape))].filter(
      (other) => other !== own && other !== partners.get(own) && !other.variant?.unknown,
    );
  const sentAs = (writer: Side, own: Option): Term =>
    and([
      accepts(own),
      not(reading.terms.kind("null")),
      declares(own),
      ...takers(writer, own).map((rival) => or([not(accepts(rival)), mayBeat(own, rival)])),
    ]);

  /** How often the generated code finds the option in a value. `NaN`, which fails every comparison, if it refuses it. */
  function timesHeld(side: Side, option: Option | undefined, value: Json): number {
    const [type, evaluator] = [held[side].types.at(-1)!, editions[side].evaluator()];
    if (option?.name === undefined) return Number(option !== undefined);
    return evaluator.is(type, value) ? (evaluator.variants(type, value)[option.name] ?? 0) : NaN;
  }

  /** The values that stay in their variant for now, and that a third release could move unnoticed. */
  function mayMove(writer: Side, own: Option, partner: Option, rival: Option): Term {
    if (writer === "old") return and([sentAs(writer, own), accepts(rival), not(declares(partner))]);
    // The rival may refuse a new key only for a field that an older release doesn't have.
    const hasRivalsKey = and([sentAs(writer, own), gains(own, partner), gains(rival, partner)]);
    return or([hasRivalsKey, and([accepts(own), not(accepts(partner)), accepts(rival)])]);
  }

  function movement(writer: Side, own: Option, rival: Option): Difference | undefined {
    const [reader, partner] = [opposite(writer), partners.get(own)];
    if (own.isConditional && (!partner || rankOf(own.shape) === 3)) return undefined;
    const isLost = partner ? or([not(accepts(partner)), mayBeat(rival, partner)]) : always;
    const goal = or([
      and([sentAs(writer, own), accepts(rival), isLost]),
      partner && !own.isConditional ? mayMove(writer, own, partner, rival) : never,
    ]);
    if (solver.find(goal).kind === "none") return undefined;
    const [from, to] = [labelOf(own), labelOf(rival)];
    const what = `a value that ${writer === "old" ? "an old" : "a new"} writer sends as ${from}`;
    const detail = [own, rival].map(({ branches }) => fingerprintOf(branches)).join();
    for (const example of candidatesFor(goal, solver)) {
      const hasLeft = timesHeld(writer, own, example) > timesHeld(reader, partner, example);
      if (hasLeft && timesHeld(reader, rival, example) > 0)
        return { kind: "variant", atBest: "breaking", message: `${what} is ${to} to the ${reader} reader`, example };
    }
    const message = `${what} may be ${to} to ${reader === "old" ? "an older" : "a newer"} reader`;
    return own.isConditional ? undefined : { kind: "variant", atBest: "unproven", message, detail };
  }

  const related = [...pairs];
  const differences: Difference[] = [];
  for (const writer of SIDES) {
    for (const own of options[writer].filter(({ variant }) => !variant?.unknown)) {
      let moved: Difference | undefined;
      for (const rival of takers(opposite(writer), own)) {
        const isSameTag = own.tag !== undefined && own.tag === rival.tag;
        const isRelated = isSameTag || !(partners.has(own) || partners.has(rival));
        if (isRelated) related.push(both((side) => (side === writer ? own : rival)));
        // A tag may go to a variant that is new, or come from one that is gone, but not pass between two that stay.
        if (isRelated && !(partners.has(own) && partners.has(rival))) continue;
        if (needs.map(writerOf).includes(writer) && moved?.atBest !== "breaking")
          moved = movement(writer, own, rival) ?? moved;
      }
      if (moved) differences.push(moved);
    }
  }

  // For an output, old writers aren't asked about above. But older readers still choose a variant that has narrowed.
  for (const old of needs.includes("backward") ? [] : options.old) {
    const next = partners.get(old);
    if ((next && claimOf(next) === claimOf(old)) || !fieldKeysOf(old.shape) || old.isConditional || !hasRival(old))
      continue;
    const message = `${labelOf(old)} now takes fewer objects, and older readers may still take those for it`;
    const detail = `${claimOf(old)} ${next && claimOf(next)}`;
    differences.push({ kind: "variant", atBest: "unproven", message, detail });
  }
  return { pairs: related, differences };
}

function labelOf({ variant }: Option): string {
  return variant ? `the variant ${variant.name}` : "the only form";
}

/** What decides whether a record competes for an object. */
function claimOf({ conjunction, shape }: Option): string {
  const members = [...requiredOf(conjunction)].sort().map((key) => {
    const member = memberOf(conjunction, key);
    return [key, typesOf(member), valuesOf(member)?.map(jsonText).sort()];
  });
  const structure = structureOf(shape);
  return jsonText([members, structure.kind === "record" && structure.extra?.kind]);
}

const numberings = new WeakMap<Reading, Map<object, number>>();

/** The values with a key, at any depth, that the `new` shape declares and the `old` one doesn't. */
function declaresMore(shapes: Pair<Shape>, reading: Reading): Term {
  const { terms } = reading;
  if (declaresAllOf(shapes.old, shapes.new)) return terms.never;
  const structures = both((side) => structureOf(shapes[side]));
  const ids = remember(numberings, reading, () => new Map<object, number>());
  const name = `declares more ${reading.name} ${SIDES.map((side) => remember(ids, structures[side], () => ids.size))}`;
  return terms.later(name, () => {
    for (const side of SIDES) {
      const union = structures[side];
      if (union.kind !== "union") continue;
      const cases = union.variants.map(({ schemas, shape }) =>
        terms.and([reading.accepts(schemas), declaresMore({ ...shapes, [side]: shape }, reading)]),
      );
      // A variant that accepts a value may not be the one that holds it.
      return terms.and([terms.or(cases), union.tag === undefined ? terms.opaque(name) : terms.always]);
    }
    return terms.or(
      partsOf(shapes, terms).map(({ fields, shapes: inner, enclose }) =>
        enclose(fields?.new && !fields.old ? terms.always : declaresMore(inner, reading)),
      ),
    );
  });
}
