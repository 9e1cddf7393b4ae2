import { allowedKinds } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import { constrains, statedBy, flatten } from "../../load/subschemas.js";
import type { Term } from "../../solver/term.js";
import { fingerprintOf } from "../fingerprint.js";
import type { TypePair } from "../pairing.js";
import { type Pair, DIRECTIONS, SIDES, both, opposite } from "../sides.js";
import { createMatching, type Matching } from "./matching.js";
import { constantsOf, membersOf } from "./members.js";
import type { Covered, Comparison } from "./position.js";
import { branchText } from "./wording.js";

/** The schemas of one branch. A schema that is compared with a union counts as a union of one. */
type Branch = Schema[];

function unionsIn(parts: Schema[]): (Covered & { branches: Branch[] })[] {
  return parts.flatMap((schema) =>
    (["anyOf", "oneOf"] as const).flatMap((keyword) =>
      schema[keyword] ? [{ schema, keyword, branches: schema[keyword].map((branch) => [branch]) }] : [],
    ),
  );
}

/** Compares the unions that both editions have, in order. */
export function compareUnions(comparison: Comparison): Covered[] {
  const keyOf = ({ schema, branches }: Covered & { branches: Branch[] }): string =>
    `${Boolean(schema.open)} ${branches.flat().map(comparison.reading.classOf).sort()}`;
  const unions = both((side) => unionsIn(comparison.own[side]));
  const changed = both((side) => unions[side].filter((one) => !unions[opposite(side)].map(keyOf).includes(keyOf(one))));
  return changed.old.slice(0, changed.new.length).flatMap((old, index) => {
    const pair = { old, new: changed.new[index]! };
    compareBranches(
      comparison,
      both((side) => pair[side].branches),
      comparison.all,
    );
    return [old, pair.new];
  });
}

/** If one edition is just a union and the other is none, compares the other as a branch, and says so. */
export function compareWithUnion(comparison: Comparison): boolean {
  const unions = both((side) => unionsIn(comparison.own[side]));
  const side = SIDES.find((one) => unions[one].length === 1 && unions[opposite(one)].length === 0);
  if (side === undefined) return false;
  const saysMore = (part: Schema): boolean =>
    constrains({ ...part, anyOf: undefined, oneOf: undefined, type: undefined });
  const single = comparison.position.own[opposite(side)];
  if (comparison.all[side].some(saysMore) || !comparison.own[opposite(side)].some(constrains)) return false;
  const branches = both((one) => (one === side ? unions[side][0]!.branches : [single]));
  compareBranches(comparison, branches, comparison.position.around, comparison.position.own);
  return true;
}

function compareBranches(
  comparison: Comparison,
  branches: Pair<Branch[]>,
  around: Pair<Schema[]>,
  siblings?: Pair<Schema[]>,
): void {
  const { terms } = comparison.reading;
  const { pairs, unpaired } = pairBranches(comparison, branches);
  const isOpen = comparison.all.new.some(({ open }) => open);
  const noun = comparison.isEnvelope ? "message type" : "branch";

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
      kind: comparison.isEnvelope ? "message-added" : "branch-added",
      message: comparison.isEnvelope ? `new ${what}` : `new ${what} of ${isOpen ? "an open" : "a closed"} union`,
      detail: fingerprintOf(branch),
      place: branch[0]!.place,
      focus: ({ reading, writer }) =>
        writer === "new" ? reading.accepts(branch) : isOpen ? claimedBy(comparison, branch) : terms.never,
      maybeWording: !comparison.isEnvelope && !isOpen,
      isNewMessage: comparison.isEnvelope,
      addition: isDated ? { what, since: statedBy(parts, "since") } : undefined,
    });
  }
  for (const branch of unpaired.old) {
    const what = `${noun} ${branchText(branch)}`;
    comparison.report({
      kind: comparison.isEnvelope ? "message-removed" : "branch-removed",
      message: `the ${what} was removed`,
      detail: fingerprintOf(branch),
      focus: ({ reading, writer }) =>
        writer === "old" ? reading.accepts(branch) : isOpen ? claimedBy(comparison, branch) : terms.never,
      maybeWording: !isOpen,
      // A later release could give a message's tag another meaning, and would be excused as bringing a new message.
      atBest:
        isOpen || comparison.isEnvelope
          ? { verdict: "breaking", directions: comparison.isEnvelope ? DIRECTIONS : ["backward"] }
          : undefined,
      removal: { what, schemas: branch },
    });
  }
}

/** The objects that carry a branch's tag. */
function claimedBy({ reading: { terms } }: Comparison, branch: Branch): Term {
  return terms.and(
    [...constantsOf(branch)].map(([key, values]) => terms.member(key, terms.among([...values.values()]))),
  );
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
    guess(
      (branch) => branch,
      (branch) => typeOf(branch) !== undefined,
    );
  }
  return matching;
}

function isJust(branch: Branch, type: TypePair): boolean {
  const named = flatten([...type.old.schemas, ...type.new.schemas]);
  return flatten(branch).every((part) => named.includes(part) || !constrains(part));
}
