import { KINDS, type Kind, type Scalar, kindOf, pointerOf } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { type Conjunction, type Group, expand, synthesise, synthesiseOnce } from "../conjunction.js";
import { kindsOf, uniteTypes, typesOf, valuesOf, uniteValues } from "../inference.js";
import { areApart } from "../overlap.js";
import type { Issue, Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { shortlistsOf } from "../shortlists.js";
import { type Condition, any, exactlyOne, fail, firstOf, isKind, member, when } from "../steps.js";
import { type GroupTagging, groupTagging } from "../tags.js";
import { describeTypes, describeValues, issueOf } from "./issues.js";
import { meantBranchSteps } from "./meant.js";
import { missingKey } from "./objects.js";
import { tooNewSteps } from "./versions.js";

/** `anyOf` and `oneOf`: by the value's kind, then by its tag, and only then by trying branches. */
export function unionSteps(planner: Planner, context: Conjunction, group: Group, whole: boolean): Step[] {
  const { owner, keyword } = group;
  const branches = group.branches.map(expand).filter((branch) => kindsOf(branch).length > 0);
  const listed = uniteValues(branches.map(valuesOf));
  const refusal = issueOf(
    owner,
    keyword,
    listed !== undefined && areApart(branches)
      ? describeValues(listed)
      : `must match ${keyword === "oneOf" ? "exactly" : "at least"} one of its alternatives`,
  );
  const wrongKind =
    listed === undefined && branches.length > 0
      ? issueOf(owner, keyword, `must be ${describeTypes(uniteTypes(branches.flatMap(typesOf)))}`)
      : refusal;
  const tagging = groupTagging(group, context);
  const isTagged = tagging !== undefined && (owner.open || tagging.branches.length === branches.length);

  const candidatesFor = (kind: Kind): Conjunction[] => branches.filter((branch) => kindsOf(branch).includes(kind));
  const stepsFor = (kind: Kind, candidates: Conjunction[]): Step[] => {
    if (kind === "object" && isTagged) return tagSteps(planner, group, tagging, whole);
    if (candidates.length === 1) return planner.apply(candidates[0]!, whole);
    if (kind !== "object" || tagging === undefined) {
      const meant = kind === "object" ? meantBranchSteps(planner, group, candidates, whole, refusal) : undefined;
      return trialSteps(planner, keyword, candidates, whole, refusal, meant);
    }
    // Other branches have no tag, so without a known one the issue is the union's own.
    const cases = tagging.branches.map((branch, index) => ({
      values: tagging.tags[index]!,
      steps:
        owner.message === undefined
          ? planner.apply(branch, whole)
          : when(planner.test(branch, whole), [], tooNewSteps(planner, [branch], fail(refusal))),
    }));
    return [{ op: "switch", key: tagging.key, cases, otherwise: fail(refusal), absent: fail(refusal) }];
  };

  // Kinds with the same candidates share an arm.
  const arms = new Map<string, { kinds: Kind[]; candidates: Conjunction[] }>();
  for (const kind of KINDS) {
    const candidates = candidatesFor(kind);
    if (candidates.length === 0) continue;
    const key =
      kind === "object" && tagging !== undefined ? kind : candidates.map((branch) => branches.indexOf(branch)).join();
    arms.set(key, { kinds: [...(arms.get(key)?.kinds ?? []), kind], candidates });
  }
  const [only] = arms.size === 1 ? arms.values() : [];
  if (only?.kinds.length === KINDS.length) return stepsFor("object", only.candidates);
  const onlyObjects = isTagged && only !== undefined;
  return firstOf(
    [...arms.values()]
      .reverse()
      .map(({ kinds, candidates }): [Condition, Step[]] => [isKind(...kinds), stepsFor(kinds.at(-1)!, candidates)]),
    fail(onlyObjects ? issueOf(owner, "type", "must be an object") : wrongKind),
  );
}

/** Tries the branches, or only those that an object's member leaves. `meant` explains an object that none takes. */
function trialSteps(
  planner: Planner,
  keyword: Group["keyword"],
  branches: Conjunction[],
  whole: boolean,
  refusal: Issue,
  meant: Step[] | undefined,
): Step[] {
  const testsOf = (tried: Conjunction[]): Condition[] => tried.map((branch) => planner.test(branch, whole));
  // Where no two branches share a value, the first that matches is the only one.
  const needsOne = (tried: Conjunction[]): boolean => keyword === "oneOf" && !areApart(tried);
  const matches = (tried: Conjunction[]): Condition => (needsOne(tried) ? exactlyOne : any)(testsOf(tried));

  const unmatched = meant === undefined ? fail(refusal) : when(isKind("object"), meant, fail(refusal));
  const tooNew = tooNewSteps(planner, branches, unmatched);
  if (tooNew !== unmatched)
    return when(
      matches(branches),
      [],
      needsOne(branches) ? when(any(testsOf(branches)), fail(refusal), tooNew) : tooNew,
    );

  const shortlists = shortlistsOf(branches.filter((branch) => kindsOf(branch).includes("object")));
  if (shortlists === undefined) return when(matches(branches), [], unmatched);
  const trial = (tried: Conjunction[]): Step[] => when(matches(tried), [], meant ?? fail(refusal));
  const byMember: Step = {
    op: "switch",
    key: shortlists.key,
    cases: shortlists.cases.map(({ values, branches: tried }) => ({ values, steps: trial(tried) })),
    otherwise: trial(shortlists.otherwise),
    absent: trial(shortlists.absent),
  };
  return when(isKind("object"), [byMember], when(matches(branches), [], fail(refusal)));
}

function tagSteps(planner: Planner, { owner }: Group, tagging: GroupTagging, whole: boolean): Step[] {
  const { key, tags, branches } = tagging;
  const known = tags.flat();
  const kinds = tagKinds(known);
  const otherwise = owner.open
    ? when(
        member(key, isKind(...kinds)),
        whole ? [{ op: "json" }] : [],
        fail(issueOf(owner, "type", `must be ${describeTypes(kinds)}`), pointerOf([key])),
      )
    : fail(issueOf(owner, "enum", describeValues(known)), pointerOf([key]));
  const cases = branches.map((branch, index) => ({ values: tags[index]!, steps: planner.apply(branch, whole) }));
  return [{ op: "switch", key, cases, otherwise, absent: missingKey(owner, key) }];
}

/** What an unknown tag of an open union may be. */
function tagKinds(tags: Scalar[]): Kind[] {
  return uniteTypes(tags.map(kindOf)) as Kind[];
}

/** The schema of the members that an open union may gain. */
export function unknownBranch(group: Group, conjunction: Conjunction): Schema | undefined {
  const tagging = group.owner.open ? groupTagging(group, conjunction) : undefined;
  if (tagging === undefined) return undefined;
  return synthesiseOnce(group.owner, `unknown ${group.key}`, () => {
    const known = tagging.tags.flat();
    const tag = synthesise(group.owner, { type: tagKinds(known), not: synthesise(group.owner, { enum: known }) });
    return { type: ["object"], required: [tagging.key], properties: new Map([[tagging.key, tag]]) };
  });
}
