import { declaredKeys } from "../../checks/facts.js";
import type { Schema } from "../../load/schema.js";
import { constrains } from "../../load/subschemas.js";
import { allowedKinds, gather, statedBy } from "../../samples/parts.js";
import { fingerprintOf } from "../meaning/fingerprint.js";
import type { TypePair } from "../pairing.js";
import { type Pair, SIDES, both, opposite } from "../sides.js";
import type { Term } from "../solver/term.js";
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
  const keyOf = ({ branches }: { branches: Branch[] }): string =>
    String(branches.flat().map(site.reading.likeness).sort());
  const unions = both((side) => unionsIn(site.own[side]));
  const changed = both((side) => unions[side].filter((one) => !unions[opposite(side)].map(keyOf).includes(keyOf(one))));
  return changed.old.slice(0, changed.new.length).flatMap((old, index) => {
    const pair = { old, new: changed.new[index]! };
    compareBranches(
      site,
      both((side) => pair[side].branches),
      site.all,
    );
    if (Boolean(old.schema.open) !== Boolean(pair.new.schema.open)) {
      const branches = [...old.branches, ...pair.new.branches];
      site.report({
        kind: old.schema.open ? "closed" : "opened",
        message: `the union is ${old.schema.open ? "no longer" : "now"} open`,
        focus: ({ reading }) => reading.terms.not(reading.terms.or(branches.map(reading.accepts))),
        maybeWording: true,
      });
    }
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
  compareBranches(site, branches, site.position.around);
  return true;
}

function compareBranches(site: Site, branches: Pair<Branch[]>, around: Pair<Schema[]>): void {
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
      excuse: site.isEnvelope ? "unknownMessage" : undefined,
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
      atBest: isOpen ? { verdict: "breaking", directions: ["backward"] } : undefined,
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
  const unpaired = both((side) => new Set(branches[side]));
  const pairs: Pair<Branch>[] = [];

  function join(old: Branch, next: Branch | undefined): void {
    if (next === undefined || !unpaired.old.has(old) || !unpaired.new.has(next)) return;
    pairs.push({ old, new: next });
    unpaired.old.delete(old);
    unpaired.new.delete(next);
  }

  function joinBy(keyOf: (branch: Branch) => unknown): void {
    const byKey = new Map([...unpaired.new].map((branch) => [keyOf(branch), branch]));
    byKey.delete(undefined);
    for (const old of unpaired.old) join(old, byKey.get(keyOf(old)));
  }

  joinBy((branch) => String(branch.map(reading.likeness)));
  const typeOf = (branch: Branch): TypePair | undefined =>
    site.typesIn(branch).findLast((type) => isJust(branch, type));
  joinBy(typeOf);
  if (unpaired.old.size > 0 && unpaired.new.size > 0) {
    // The rest are paired by guessing, which must not invent changes where there are none.
    const accepted = both((side) => terms.or(branches[side].map(reading.accepts)));
    if (solver.find(terms.exactlyOne([accepted.old, accepted.new])).kind === "none") unpaired.old.clear();
    if (unpaired.old.size === 0) unpaired.new.clear();
    const outlines = both((side) => [...unpaired[side]].map(outlineOf));
    const guesses = outlines.old.flatMap((old) =>
      outlines.new.map((next) => ({ old, next, score: kinship(old, next) })),
    );
    for (const { old, next, score } of guesses.sort((a, b) => b.score - a.score)) {
      if (score > 0 && !(typeOf(old.branch) && typeOf(next.branch))) join(old.branch, next.branch);
    }
  }
  return { pairs, unpaired: both((side) => [...unpaired[side]]) };
}

function isJust(branch: Branch, type: TypePair): boolean {
  const named = gather([...type.old.schemas, ...type.new.schemas]);
  return gather(branch).every((part) => named.includes(part) || !constrains(part));
}

function outlineOf(branch: Branch) {
  const parts = gather(branch);
  return {
    branch,
    kinds: allowedKinds(parts),
    keys: new Set([...declaredKeys(parts), ...statedBy(parts, "required").flat()]),
    members: membersOf(parts),
    constants: constantsOf(branch),
  };
}

type Outline = ReturnType<typeof outlineOf>;

/** How likely two branches are to be editions of one; 0 if they can't be. */
function kinship(old: Outline, next: Outline): number {
  const meet = (a: Map<string, unknown>, b: Map<string, unknown>): boolean => [...a.keys()].some((text) => b.has(text));
  if (!old.kinds.some((kind) => next.kinds.includes(kind))) return 0;
  if (old.members && next.members && !meet(old.members, next.members)) return 0;
  const tags = [...old.constants].flatMap(([key, values]) => {
    const others = next.constants.get(key);
    return others === undefined ? [] : [meet(values, others)];
  });
  if (tags.includes(false)) return 0;
  const shared = [...old.keys].filter((key) => next.keys.has(key)).length;
  const total = old.keys.size + next.keys.size;
  const overlap = total === 0 ? 1 : (2 * shared) / total;
  // Two definitions of different names have to be much alike to be one that was renamed.
  const areNamed = [old, next].every(({ branch }) => branch[0]?.refs !== undefined);
  return tags.length === 0 && areNamed && (overlap < 0.6 || shared === 1) ? 0 : tags.length + overlap;
}
