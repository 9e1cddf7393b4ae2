import { type Json, type Scalar, isScalar, kindOf } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { hasOnly, statedBy } from "../load/subschemas.js";
import { type Conjunction, type Group, expand, pendingGroups, remembered } from "./conjunction.js";
import { intersectValues, kindsOf, memberOf, objectBranches, requiredOf, uniteValues, valuesOf } from "./inference.js";

/** A property that tells objects apart, and the values that it has in each. */
export interface Tagging {
  key: string;
  tags: Scalar[][];
}

/** Where several properties would do, these are the likelier tags. The rest go by name, so that order doesn't matter. */
const USUAL_TAGS = ["type", "kind", "method"];

export function byTagPreference(a: string, b: string): number {
  const rank = (key: string): number => (USUAL_TAGS.includes(key) ? USUAL_TAGS.indexOf(key) : USUAL_TAGS.length);
  return rank(a) - rank(b) || (a < b ? -1 : 1);
}

/** The tag of `alternatives`, all of which can be objects. `context` holds for each of them too. `only` rules out other keys. */
export function taggingOf(alternatives: Conjunction[], context?: Conjunction, only?: string): Tagging | undefined {
  if (alternatives.length === 0) return undefined;
  const shared = new Set(context?.parts.flatMap(({ required }) => required ?? []));
  const keys = [...new Set([...shared, ...requiredOf(alternatives[0]!)])]
    .filter((key) => (only ?? key) === key)
    .sort(byTagPreference);
  for (const key of keys) {
    const seen = new Set<Json>();
    const tags: Scalar[][] = [];
    for (const alternative of alternatives) {
      const values = shared.has(key) || requiredOf(alternative).has(key) ? tagValuesOf(alternative, key) : undefined;
      if (values === undefined || values.length === 0 || values.some((value) => seen.has(value))) break;
      for (const value of values) seen.add(value);
      tags.push(values);
    }
    if (tags.length === alternatives.length) return { key, tags };
  }
  return undefined;
}

/** The tag of those branches of a group that can be objects, which `tags` follows in order. */
export type GroupTagging = Tagging & { branches: Conjunction[] };

export function groupTagging(group: Group, context: Conjunction = expand(group.owner)): GroupTagging | undefined {
  const branches = objectBranches(group.branches);
  const tagging = taggingOf(branches, context);
  return tagging && { ...tagging, branches };
}

const tagValues = remembered(() => new Map<string, Scalar[] | undefined>());

/** The values that the member `key` can have, if they are few and fit a `switch`. */
export function tagValuesOf(conjunction: Conjunction, key: string): Scalar[] | undefined {
  const known = tagValues(conjunction);
  if (!known.has(key)) known.set(key, findTagValues(conjunction, key));
  return known.get(key);
}

function findTagValues(conjunction: Conjunction, key: string): Scalar[] | undefined {
  const values = intersectValues([
    valuesOf(memberOf(conjunction, key)),
    ...pendingGroups(conjunction)
      .filter(({ owner }) => !owner.open)
      .map(({ branches }) => uniteValues(objectBranches(branches).map((branch) => tagValuesOf(branch, key)))),
  ]);
  return values?.every(comparesAsDouble) ? values : undefined;
}

/** Whether a valid object may have this value under `key`. */
export function mayHaveTag(conjunction: Conjunction, key: string, value: Scalar): boolean {
  const listed = tagValuesOf(conjunction, key);
  if (listed !== undefined) return listed.includes(value);
  const tag = memberOf(conjunction, key);
  return (
    kindsOf(tag).includes(kindOf(value)) &&
    !excludedStringsOf(tag).has(value) &&
    pendingGroups(conjunction).every(
      ({ owner, branches }) => owner.open || objectBranches(branches).some((branch) => mayHaveTag(branch, key, value)),
    )
  );
}

const excludedStringsOf = remembered(({ parts }): Set<Json> => {
  const lists = statedBy(parts, "not")
    .map(expand)
    .filter(({ all }) => all.every((schema) => hasOnly(schema, ["type", "enum", "const", "refs"])));
  return new Set(lists.flatMap((list) => valuesOf(list) ?? []).filter((value) => typeof value === "string"));
});

/** Whether comparing as doubles can't mistake another value for this one. */
export function comparesAsDouble(value: Json): value is Scalar {
  return isScalar(value) && (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER);
}

/** The other branches of a group in which no valid value matches two, once one is chosen. */
export function ruledOut(group: Group, chosen: Conjunction["chosen"]): Schema[] {
  const taken = chosen.get(group.key);
  if (taken === undefined || (group.keyword === "anyOf" && groupTagging(group) === undefined)) return [];
  return group.branches.filter((branch) => branch !== taken);
}
