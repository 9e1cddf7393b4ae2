import { groupsOf, type Group } from "../../checks/conjunction.js";
import { allowedKinds } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import { constrains, statedBy, flatten } from "../../load/subschemas.js";
import { fingerprintOf } from "../fingerprint.js";
import type { TypePair } from "../pairing.js";
import { type Pair, type Side, SIDES, both, opposite } from "../sides.js";
import type { Focus } from "./finding.js";
import { createMatching, type Matching } from "./matching.js";
import { constantsOf, membersOf } from "./members.js";
import type { Covered, Comparison } from "./position.js";
import { branchText } from "./wording.js";

/** The schemas of one branch. A schema that is compared with a union counts as a union of one. */
type Branch = Schema[];

function branchesOf({ branches }: Group): Branch[] {
  return branches.map((branch) => [branch]);
}

/** Compares the unions that both editions have, in order. */
export function compareUnions(comparison: Comparison): Covered[] {
  const keyOf = ({ owner, branches }: Group): string =>
    `${Boolean(owner.open)} ${branches.map(comparison.reading.classOf).sort()}`;
  const unions = both((side) => comparison.own[side].flatMap(groupsOf));
  const changed = both((side) => unions[side].filter((one) => !unions[opposite(side)].map(keyOf).includes(keyOf(one))));
  return changed.old.slice(0, changed.new.length).flatMap((old, index) => {
    const next = changed.new[index]!;
    compareBranches(comparison, { old: branchesOf(old), new: branchesOf(next) }, comparison.all);
    return [old, next];
  });
}

/** If one edition is just a union and the other is none, compares the other as a branch, and says so. */
export function compareWithUnion(comparison: Comparison): boolean {
  const unions = both((side) => comparison.own[side].flatMap(groupsOf));
  const side = SIDES.find((one) => unions[one].length === 1 && unions[opposite(one)].length === 0);
  if (side === undefined) return false;
  const saysMore = (part: Schema): boolean =>
    constrains({ ...part, anyOf: undefined, oneOf: undefined, type: undefined });
  const single = comparison.position.own[opposite(side)];
  if (comparison.all[side].some(saysMore) || !comparison.own[opposite(side)].some(constrains)) return false;
  const branches = both((one) => (one === side ? branchesOf(unions[side][0]!) : [single]));
  compareBranches(comparison, branches, comparison.position.around, comparison.position.own);
  return true;
}

function compareBranches(
  comparison: Comparison,
  branches: Pair<Branch[]>,
  around: Pair<Schema[]>,
  siblings?: Pair<Schema[]>,
): void {
  const { all, isEnvelope } = comparison;
  const { terms } = comparison.reading;
  const { pairs, unpaired } = pairBranches(comparison, branches);
  const isOpen = all.new.some(({ open }) => open);
  const noun = isEnvelope ? "message type" : "branch";

  /** The edition that has the branch sends its values. The other's open union lets through any object with its tag. */
  function focusOn(branch: Branch, side: Side): Focus {
    return ({ reading, writer }) => {
      if (writer === side) return reading.accepts(branch);
      if (!isOpen) return terms.never;
      const constants = [...constantsOf(branch)];
      return terms.and(constants.map(([key, values]) => terms.member(key, terms.among([...values.values()]))));
    };
  }

  for (const pair of pairs) {
    comparison.descend({
      inCase:
        Math.min(branches.old.length, branches.new.length) > 1 ? `in the ${noun} ${branchText(pair.new)}` : undefined,
      own: pair,
      around,
      siblings,
      enclose: (term, { reading, writer }) => terms.and([reading.accepts(pair[writer]), term]),
    });
  }
  for (const branch of unpaired.new) {
    const what = `${noun} ${branchText(branch)}`;
    const parts = flatten(branch);
    // A further `null` or scalar type widens the value; it isn't a thing that could be dated.
    const isDated = allowedKinds(parts).includes("object") || membersOf(parts) !== undefined;
    comparison.report({
      kind: isEnvelope ? "message-added" : "branch-added",
      message: isEnvelope ? `new ${what}` : `new ${what} of ${isOpen ? "an open" : "a closed"} union`,
      detail: fingerprintOf(branch),
      place: branch[0]!.place,
      focus: focusOn(branch, "new"),
      maybeWording: !isEnvelope && !isOpen,
      addition: isDated ? { what, since: statedBy(parts, "since") } : undefined,
    });
  }
  for (const branch of unpaired.old) {
    const what = `${noun} ${branchText(branch)}`;
    comparison.report({
      kind: isEnvelope ? "message-removed" : "branch-removed",
      message: `the ${what} was removed`,
      detail: fingerprintOf(branch),
      focus: focusOn(branch, "old"),
      maybeWording: !isOpen,
      // A later release could give a message's tag another meaning, and would be excused as bringing a new message.
      atBest: isOpen || isEnvelope ? "breaking" : undefined,
      atBestFor: isEnvelope ? undefined : "backward",
      removal: { what, schemas: branch },
    });
  }
}

function pairBranches(comparison: Comparison, branches: Pair<Branch[]>): Matching<Branch> {
  const { reading, solver } = comparison;
  const { terms } = reading;
  const matching = createMatching(branches);
  const { unpaired, joinBy, guess } = matching;
  joinBy((branch) => String(branch.map(reading.classOf)));
  const typeOf = (branch: Branch): TypePair | undefined =>
    comparison.typesIn(branch).findLast((type) => isJust(branch, type));
  joinBy(typeOf);
  if (unpaired.old.size > 0 && unpaired.new.size > 0) {
    // The rest are paired by guessing, which must not invent changes where there are none.
    const accepted = both((side) => terms.or(branches[side].map(reading.accepts)));
    if (solver.find(terms.exactlyOne([accepted.old, accepted.new])).kind === "none") unpaired.old.clear();
    if (unpaired.old.size === 0) unpaired.new.clear();
    const isKnown = (branch: Branch): boolean => typeOf(branch) !== undefined;
    guess((branch) => branch, isKnown);
  }
  return matching;
}

function isJust(branch: Branch, type: TypePair): boolean {
  const named = flatten([...type.old.schemas, ...type.new.schemas]);
  return flatten(branch).every((part) => named.includes(part) || !constrains(part));
}
