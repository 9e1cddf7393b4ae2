import { type Conjunction, conjunctionOf } from "../checks/conjunction.js";
import { kindsOf, memberOf, requiredOf, typesOf, valuesOf } from "../checks/facts.js";
import type { Check, Step, Test } from "../checks/plan.js";
import type { Planner } from "../checks/planning.js";
import { type Condition, all, demand, isKind, member } from "../checks/steps.js";
import { taggingOf } from "../checks/tags.js";
import { reachable } from "../load/graph.js";
import { KINDS, canonical } from "../load/json.js";
import { declaresAllOf, rankOf } from "./declares.js";
import type { Choice, NamedType, Variant } from "./model.js";
import type { Leaf } from "./modelling.js";
import { typesHolding } from "./references.js";
import { type Rewriter, rewriter } from "./rewrites.js";
import type { Types } from "./types.js";

interface Candidate {
  variant: Variant;
  leaf: Leaf;
}

/**
 * A value of an untagged union belongs to the valid variant that leaves the fewest of its keys undeclared, at every depth.
 * Where the shapes settle that for every value, the variants are simply tried in order. The others hold a contest.
 */
export function planChoices(planner: Planner, types: Types): void {
  let counter: Rewriter | undefined;
  for (const { name, definition } of types.all) {
    if (definition.kind !== "union" || definition.tag !== undefined) continue;
    const leaves = types.untagged.get(definition)!;
    const candidates = inOrderOfPreference(definition.variants).map((variant) => ({
      variant,
      leaf: leaves[definition.variants.indexOf(variant)]!,
    }));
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
  const settled = candidates.filter((candidate) => !contested.includes(candidate));
  const claiming = isFree || contested.length === 0 ? settled.slice(0, -1) : settled;

  const routine = (name: string, steps: () => Step[]): Check =>
    planner.routine(name, () => ({ names: [name.replaceAll(" ", "")], rank: 6, identity: name }), steps);
  return {
    claims: claiming.map(({ variant, leaf }, index) => {
      const later = [...settled.slice(index + 1), ...contested].map((candidate) => candidate.leaf);
      return { variant, test: asTest(claimTest(planner, leaf, later)) };
    }),
    contest: contested.map(({ variant, leaf }) => {
      const path = `${union} ${variant.name}`;
      const checkFor = (role: string, steps: Step[]): Check =>
        steps.length === 1 && steps[0]!.op === "call" ? steps[0]!.check : routine(`${role} ${path}`, () => steps);
      const test = membershipTest(planner, leaf);
      const refusal = { keyword: "anyOf", message: "is another variant" };
      return {
        variant,
        accepts:
          test !== true && test !== false && test.op === "passes"
            ? test.check
            : checkFor("Fits", demand(test, refusal)),
        declares: checkFor("KeysOf", counter().stepsAt(variant.shape, path)),
      };
    }),
    otherwise: (isFree || contested.length === 0 ? last : contested.at(-1)!).variant,
  };
}

function asTest(condition: Condition): Test {
  return (typeof condition === "boolean" ? isKind(...(condition ? KINDS : [])) : condition) as Test;
}

/** Those that can lose a value to a later one, with all that they share values with. In the order given. */
function contestedAmong(candidates: Candidate[]): Candidate[] {
  const holders = candidates.filter(({ leaf }) => kindsOf(leaf.conjunction).some(isContainer));
  const rivals = new Map(holders.map((candidate): [Candidate, Candidate[]] => [candidate, []]));
  const unsettled = new Set<Candidate>();
  holders.forEach((later, index) => {
    for (const earlier of holders.slice(0, index)) {
      if (areDisjoint(earlier.leaf.conjunction, later.leaf.conjunction)) continue;
      rivals.get(earlier)!.push(later);
      rivals.get(later)!.push(earlier);
      if (!unsettled.has(earlier) && !declaresAllOf(earlier.variant.shape, later.variant.shape)) unsettled.add(earlier);
    }
  });
  const contested = reachable(unsettled, (candidate) => rivals.get(candidate)!);
  // A contestant that also takes scalars must not lose them to a later variant that is tried before the contest.
  const scalarKinds = [...contested]
    .flatMap(({ leaf }) => kindsOf(leaf.conjunction))
    .filter((kind) => !isContainer(kind));
  const sharesScalars = ({ leaf }: Candidate): boolean =>
    kindsOf(leaf.conjunction).some((kind) => scalarKinds.includes(kind));
  if (candidates.some((candidate) => !contested.has(candidate) && sharesScalars(candidate))) return candidates;
  return candidates.filter((candidate) => contested.has(candidate));
}

/** Whether some value may be valid for both variants. */
export function mayShareValues(a: Variant, b: Variant): boolean {
  const [first, second] = [conjunctionOf(a.schemas), conjunctionOf(b.schemas)];
  const sharesScalars = kindsOf(first).some((kind) => !isContainer(kind) && kindsOf(second).includes(kind));
  return sharesScalars || !areDisjoint(first, second);
}

function isContainer(kind: string): boolean {
  return kind === "object" || kind === "array";
}

/** Whether it is plain that no list or object is valid for both. */
function areDisjoint(a: Conjunction, b: Conjunction): boolean {
  for (const [group, branch] of a.chosen) {
    if (group.endsWith("oneOf") && (b.chosen.get(group) ?? branch) !== branch) return true;
  }
  const shared = kindsOf(a).filter((kind) => isContainer(kind) && kindsOf(b).includes(kind));
  if (shared.join() !== "object") return shared.length === 0;
  return [...requiredOf(a), ...requiredOf(b)].some((key) => shareNoValue(memberOf(a, key), memberOf(b, key)));
}

function shareNoValue(a: Conjunction, b: Conjunction): boolean {
  if (!kindsOf(a).some((kind) => kindsOf(b).includes(kind))) return true;
  const texts = valuesOf(b)?.map(canonical);
  return texts !== undefined && (valuesOf(a)?.every((value) => !texts.includes(canonical(value))) ?? false);
}

/** Whether a value that is valid for the union is valid for `leaf`. */
function membershipTest(planner: Planner, { conjunction, branches }: Leaf): Condition {
  const kinds = kindsOf(conjunction);
  const tested = branches.map((branch) => conjunctionOf([branch]));
  const isImplied = tested.some((branch) => kindsOf(branch).length === kinds.length);
  return all([
    kinds.length === KINDS.length || isImplied || isKind(...kinds),
    ...tested.map((branch) => planner.test(branch, true)),
    typesOf(conjunction).join() !== "integer" || { op: "integer", exact: true },
  ]);
}

/** The cheapest test that all values of `leaf` pass, and that those which only fit a later leaf don't. */
function claimTest(planner: Planner, leaf: Leaf, later: Leaf[]): Condition {
  const { conjunction } = leaf;
  const kinds = kindsOf(conjunction);
  const ofKind = kinds.length === KINDS.length || isKind(...kinds);
  const rivals = later.filter((other) => kindsOf(other.conjunction).some((kind) => kinds.includes(kind)));
  if (rivals.length === 0) return ofKind;

  if (kinds.join() === "object" && rivals.every(({ rest }) => rest === undefined)) {
    const others = rivals.map((other) => other.conjunction);
    const tagging = taggingOf([conjunction, ...others]);
    if (tagging !== undefined) return all([ofKind, member(tagging.key, { op: "among", values: tagging.tags[0]! })]);
    const key = [...requiredOf(conjunction)].find((own) =>
      others.every((other) => typesOf(memberOf(other, own)).length === 0),
    );
    if (key !== undefined) return all([ofKind, { op: "has", key }]);
  }
  return membershipTest(planner, leaf);
}

/** Tallies the keys that records declare. Those of a map or a free-form value are all undeclared. */
function keyCounter(planner: Planner, types: NamedType[]): Rewriter {
  const keysOf = ({ definition }: NamedType): string[] =>
    definition.kind === "record" ? definition.fields.map(({ key }) => key) : [];
  return rewriter(planner, {
    name: "KeysOf",
    visited: typesHolding(types, (type) => keysOf(type).length > 0),
    after: (type) => (keysOf(type).length === 0 ? [] : [{ op: "tally", keys: keysOf(type) }]),
  });
}
