import type { Schema } from "../../load/schema.js";
import { constrains } from "../../load/subschemas.js";
import { allowedKinds, gather, statedBy } from "../../samples/parts.js";
import { fingerprintOf } from "../meaning/fingerprint.js";
import type { TypePair } from "../pairing.js";
import { type Pair, DIRECTIONS, SIDES, both, opposite } from "../sides.js";
import type { Term } from "../solver/term.js";
import { createMatching } from "./matching.js";
import { constantsOf, membersOf } from "./members.js";
import type { Covered, Site } from "./position.js";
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
export function compareUnions(site: Site): Covered[] {
  const keyOf = ({ schema, branches }: Covered & { branches: Branch[] }): string =>
    `${Boolean(schema.open)} ${branches.flat().map(site.reading.likeness).sort()}`;
  const unions = both((side) => unionsIn(site.own[side]));
  const changed = both((side) => unions[side].filter((one) => !unions[opposite(side)].map(keyOf).includes(keyOf(one))));
  return changed.old.slice(0, changed.new.length).flatMap((old, index) => {
    const pair = { old, new: changed.new[index]! };
    compareBranches(
      site,
      both((side) => pair[side].branches),
      site.all,
    );
    return [old, pair.new];
  });
}

/** If one edition is just a union and the other is none, compares the other as a branch, and says so. */
export function compareWithUnion(site: Site): boolean {
  const unions = both((side) => unionsIn(site.own[side]));
  const side = SIDES.find((one) => unions[one].length === 1 && unions[opposite(one)].length === 0);
  if (side === undefined) return false;
  const saysMore = (part: Schema): boolean =>
    constrains({ ...part, anyOf: undefined, oneOf: undefined, type: undefined });
  const single = site.position.own[opposite(side)];
  if (site.all[side].some(saysMore) || !site.own[opposite(side)].some(constrains)) return false;
  const branches = both((one) => (one === side ? unions[side][0]!.branches : [single]));
  compareBranches(site, branches, site.position.around, site.position.own);
  return true;
}

function compareBranches(
  site: Site,
  branches: Pair<Branch[]>,
  around: Pair<Schema[]>,
  siblings?: Pair<Schema[]>,
): void {
  const { terms } = site.reading;
  const { pairs, unpaired } = pairBranches(site, branches);
  const isOpen = site.all.new.some(({ open }) => open);
  const noun = site.isEnvelope ? "message type" : "branch";

  for (const pair of pairs) {
    site.descend({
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
    const parts = gather(branch);
    // A further `null` or scalar type widens the value; it isn't a thing that could be dated.
    const isDated = allowedKinds(parts).includes("object") || membersOf(parts) !== undefined;
    site.report({
      kind: site.isEnvelope ? "message-added" : "branch-added",
      message: site.isEnvelope ? `new ${what}` : `new ${what} of ${isOpen ? "an open" : "a closed"} union`,
      detail: fingerprintOf(branch),
      place: branch[0]!.place,
      focus: ({ reading, writer }) =>
        writer === "new" ? reading.accepts(branch) : isOpen ? claimedBy(site, branch) : terms.never,
      maybeWording: !site.isEnvelope && !isOpen,
      isNewMessage: site.isEnvelope,
      addition: isDated ? { what, since: statedBy(parts, "since") } : undefined,
    });
  }
  for (const branch of unpaired.old) {
    const what = `${noun} ${branchText(branch)}`;
    site.report({
      kind: site.isEnvelope ? "message-removed" : "branch-removed",
      message: `the ${what} was removed`,
      detail: fingerprintOf(branch),
      focus: ({ reading, writer }) =>
        writer === "old" ? reading.accepts(branch) : isOpen ? claimedBy(site, branch) : terms.never,
      maybeWording: !isOpen,
      // A later release could give a message's tag another meaning, and would be excused as bringing a new message.
      atBest:
        isOpen || site.isEnvelope
          ? { verdict: "breaking", directions: site.isEnvelope ? DIRECTIONS : ["backward"] }
          : undefined,
      removal: { what, schemas: branch },
    });
  }
}

/** The objects that carry a branch's tag. */
function claimedBy({ reading: { terms } }: Site, branch: Branch): Term {
  return terms.and(
    [...constantsOf(branch)].map(([key, values]) => terms.member(key, terms.among([...values.values()]))),
  );
}

function pairBranches(site: Site, branches: Pair<Branch[]>): { pairs: Pair<Branch>[]; unpaired: Pair<Branch[]> } {
  const { reading, solver } = site;
  const { terms } = reading;
  const { pairs, unpaired, joinBy, guess } = createMatching(branches);
  joinBy((branch) => String(branch.map(reading.likeness)));
  const typeOf = (branch: Branch): TypePair | undefined =>
    site.typesIn(branch).findLast((type) => isJust(branch, type));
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
  return { pairs, unpaired: both((side) => [...unpaired[side]]) };
}

function isJust(branch: Branch, type: TypePair): boolean {
  const named = gather([...type.old.schemas, ...type.new.schemas]);
  return gather(branch).every((part) => named.includes(part) || !constrains(part));
}
