import { type Conjunction, conjunctionOf } from "../checks/conjunction.js";
import { kindsOf, memberOf, requiredOf, typesOf } from "../checks/inference.js";
import { overlapsAmong } from "../checks/overlap.js";
import type { Check, Step, Test } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { type Condition, all, any, demand, isKind, member, not, soleCallOf } from "../checks/steps.js";
import { byTagPreference, mayHaveTag, tagValuesOf } from "../checks/tags.js";
import { KINDS } from "../load/json.js";
import { declaresAllOf, rankOf } from "./declares.js";
import type { Choice, NamedType, Variant } from "./model.js";
import type { Alternative } from "./modelling.js";
import { fieldsIn, typesHolding } from "./references.js";
import { type Rewriter, rewriter } from "./rewrites.js";
import type { Types } from "./types.js";

/** Before this many later variants, no cheaper test than a variant's own check is looked for. */
const MOST_COMPARED = 256;

const MOST_ABSENT_KEYS = 6;

interface Candidate {
  variant: Variant;
  alternative: Alternative;
}

/**
 * A value of an untagged union belongs to the valid variant that leaves the fewest of its keys undeclared, at every depth.
 * Where the shapes settle that for every value, the variants are simply tried in order. The others hold a contest.
 */
export function planChoices(planner: Planner, types: Types): void {
  let counter: Rewriter | undefined;
  for (const { name, definition } of types.all) {
    if (definition.kind !== "union" || definition.tag !== undefined) continue;
    const ordered = inOrderOfPreference(definition.variants);
    const candidates = ordered.map((variant) => ({ variant, alternative: types.untagged.get(variant)! }));
    definition.choice = choiceAmong(planner, name, candidates, () => (counter ??= keyCounter(planner, types.all)));
  }
}

/** Of variants that leave as many keys undeclared, the earlier in this order holds the value. */
export function inOrderOfPreference(variants: Variant[]): Variant[] {
  return variants.toSorted((a, b) => rankOf(a.shape) - rankOf(b.shape));
}

function choiceAmong(planner: Planner, union: string, candidates: Candidate[], counter: () => Rewriter): Choice {
  const last = candidates.at(-1)!;
  // A free-form variant beats none of the others, so it takes what is left.
  const isFree = rankOf(last.variant.shape) === 3;
  const contested = contestedAmong(isFree ? candidates.slice(0, -1) : candidates);
  const isContested = new Set(contested);
  const settled = candidates.filter((candidate) => !isContested.has(candidate));
  const claiming = isFree || contested.length === 0 ? settled.slice(0, -1) : settled;
  const alternatives = [...settled, ...contested].map(({ alternative }) => alternative);

  return {
    claims: claiming.map(({ variant, alternative }, index) => {
      const later = alternatives.slice(index + 1, index + 1 + MOST_COMPARED);
      const test =
        later.length < MOST_COMPARED ? claimTest(planner, alternative, later) : membershipTest(planner, alternative);
      return { variant, test: asTest(test) };
    }),
    contest: contested.map(({ variant, alternative }) => {
      const path = `${union} ${variant.name}`;
      const checkFor = (role: string, steps: Step[]): Check =>
        soleCallOf(steps) ?? planner.named(`${role} ${path}`, 6, () => steps);
      const test = membershipTest(planner, alternative);
      const refusal = { keyword: "anyOf", message: "is another variant" };
      const accepts =
        typeof test === "object" && test.op === "passes" ? test.check : checkFor("Fits", demand(test, refusal));
      return { variant, accepts, declares: checkFor("KeysOf", counter().stepsAt(variant.shape, path)) };
    }),
    otherwise: (isFree || contested.length === 0 ? last : contested.at(-1)!).variant,
  };
}

function asTest(condition: Condition): Test {
  return (typeof condition === "boolean" ? isKind(...(condition ? KINDS : [])) : condition) as Test;
}

/** Those that can lose a value to a later one, with all that they share values with. In the order given. */
function contestedAmong(candidates: Candidate[]): Candidate[] {
  const holders = candidates.filter(({ alternative }) => kindsOf(alternative.conjunction).some(isContainer));
  if (areOfOneOf(holders)) return [];
  const places = new Map(holders.map((candidate, index) => [candidate, index]));
  const overlaps = overlapsAmong(holders, ({ alternative }) => alternative.conjunction);
  const canLose = (own: Candidate): boolean => {
    for (const rival of overlaps(own.alternative.conjunction)) {
      const isLater = places.get(rival)! > places.get(own)!;
      if (isLater && !areOfOneOf([own, rival]) && !declaresAllOf(own.variant.shape, rival.variant.shape)) return true;
    }
    return false;
  };
  const contested = new Set<Candidate>();
  const enter = (first: Candidate): void => {
    const entrants = new Set([first]);
    for (const own of entrants) {
      contested.add(own);
      // Where all are rivals, the first look finds them all.
      if (entrants.size === holders.length) continue;
      for (const rival of overlaps(own.alternative.conjunction)) if (!areOfOneOf([own, rival])) entrants.add(rival);
    }
  };
  for (const holder of holders) if (!contested.has(holder) && canLose(holder)) enter(holder);
  // A contestant that also takes scalars must not lose them to a later variant that is tried before the contest.
  const scalarKinds = [...contested]
    .flatMap(({ alternative }) => kindsOf(alternative.conjunction))
    .filter((kind) => !isContainer(kind));
  const sharesScalars = ({ alternative }: Candidate): boolean =>
    kindsOf(alternative.conjunction).some((kind) => scalarKinds.includes(kind));
  if (candidates.some((candidate) => !contested.has(candidate) && sharesScalars(candidate))) return candidates;
  return candidates.filter((candidate) => contested.has(candidate));
}

function isContainer(kind: string): boolean {
  return kind === "object" || kind === "array";
}

/** Whether each is another branch of one `oneOf`, so that no valid value fits two. */
function areOfOneOf(candidates: Candidate[]): boolean {
  return [...(candidates[0]?.alternative.conjunction.chosen.keys() ?? [])].some((group) => {
    const branches = new Set(candidates.map(({ alternative }) => alternative.conjunction.chosen.get(group)));
    return group.endsWith("oneOf") && branches.size === candidates.length && !branches.has(undefined);
  });
}

/** Whether a value that is valid for the union is valid for `alternative`. */
function membershipTest(planner: Planner, { conjunction, branches }: Alternative): Condition {
  const kinds = kindsOf(conjunction);
  const tested = branches.map((branch) => conjunctionOf([branch]));
  const isImplied = tested.some((branch) => kindsOf(branch).length === kinds.length);
  return all([
    kinds.length === KINDS.length || isImplied || isKind(...kinds),
    ...tested.map((branch) => planner.test(branch, true)),
    typesOf(conjunction).join() !== "integer" || { op: "integer", exact: true },
  ]);
}

/** The cheapest test that all values of `alternative` pass, and that those which only fit a later alternative don't. */
function claimTest(planner: Planner, alternative: Alternative, later: Alternative[]): Condition {
  const { conjunction } = alternative;
  const kinds = kindsOf(conjunction);
  const ofKind = kinds.length === KINDS.length || isKind(...kinds);
  const rivals = later.filter((other) => kindsOf(other.conjunction).some((kind) => kinds.includes(kind)));
  if (rivals.length === 0) return ofKind;

  if (kinds.join() !== "object" || rivals.some(({ rest }) => rest !== undefined))
    return membershipTest(planner, alternative);

  const required = requiredOf(conjunction);
  const { hasTag, left } = tagAgainst(
    conjunction,
    rivals.map((other) => other.conjunction),
  );
  if (left.length === 0) return all([ofKind, hasTag]);
  const key = [...required].find((own) => left.every((other) => typesOf(memberOf(other, own)).length === 0));
  if (key !== undefined) return all([ofKind, hasTag, { op: "has", key }]);

  // The whole check would read all of the value again. An object that lacks a key of each rival's needs none.
  const membership = membershipTest(planner, alternative);
  const keys = [...new Set(left.map((other) => [...requiredOf(other)].find((each) => !required.has(each))))];
  if (keys.length > MOST_ABSENT_KEYS || keys.includes(undefined)) return membership;
  return all([ofKind, hasTag, any([all(keys.map((each) => not({ op: "has", key: each! }))), membership])]);
}

/** The test of the tag of `own` that rules out most of the rivals, and those that it leaves. */
function tagAgainst(own: Conjunction, rivals: Conjunction[]): { hasTag: Condition; left: Conjunction[] } {
  let best = { hasTag: true as Condition, left: rivals };
  for (const key of [...requiredOf(own)].sort(byTagPreference)) {
    const values = tagValuesOf(own, key) ?? [];
    const left = rivals.filter((rival) => values.some((value) => mayHaveTag(rival, key, value)));
    if (values.length > 0 && left.length < best.left.length)
      best = { hasTag: member(key, { op: "among", values }), left };
  }
  return best;
}

/** Tallies the keys that records declare. Those of a map or a free-form value are all undeclared. */
function keyCounter(planner: Planner, types: NamedType[]): Rewriter {
  const keysOf = (type: NamedType): string[] => fieldsIn(type).map(({ key }) => key);
  return rewriter(planner, {
    name: "KeysOf",
    visited: typesHolding(types, (type) => keysOf(type).length > 0),
    after: (type) => (keysOf(type).length === 0 ? [] : [{ op: "tally", keys: keysOf(type) }]),
  });
}
