import type { Scalar } from "../load/json.js";
import { countsOf, remember, groupByEach } from "../load/maps.js";
import type { Conjunction } from "./conjunction.js";
import { requiredOf } from "./inference.js";
import { byTagPreference, mayHaveTag, tagValuesOf } from "./tags.js";

/** The branches of an untagged union that an object may be valid for, by its member `key`. */
export interface Shortlists {
  key: string;
  cases: { values: Scalar[]; branches: Conjunction[] }[];
  otherwise: Conjunction[];
  absent: Conjunction[];
}

/** A shortlist costs code, so each must spare the trial of this many branches. */
const FEWEST_SPARED = 2;

/** Branches that list no value of the key are repeated on most shortlists. */
const MOST_UNLISTED = 6;

/** By the key that most branches require and list the values of, if that is worth it. */
export function shortlistsOf(branches: Conjunction[]): Shortlists | undefined {
  const key = branches.length > FEWEST_SPARED ? commonestTag(branches) : undefined;
  if (key === undefined) return undefined;
  const unlisted = branches.filter((branch) => tagValuesOf(branch, key) === undefined);
  if (unlisted.length > MOST_UNLISTED) return undefined;

  const positions = new Map(branches.map((branch, index) => [branch, index]));
  const listers = groupByEach(branches.keys(), (index) => tagValuesOf(branches[index]!, key) ?? []);
  const cases = new Map<string, Shortlists["cases"][number]>();
  for (const [value, listing] of listers) {
    const others = unlisted.filter((branch) => mayHaveTag(branch, key, value)).map((branch) => positions.get(branch)!);
    const indexes = [...listing, ...others].sort((a, b) => a - b);
    const create = () => ({ values: [], branches: indexes.map((index) => branches[index]!) });
    remember(cases, indexes.join(), create).values.push(value);
  }
  const absent = branches.filter((branch) => !requiredOf(branch).has(key));
  const lists = [...[...cases.values()].map((each) => each.branches), unlisted, absent];
  const isWorthIt = lists.every(({ length }) => length + FEWEST_SPARED <= branches.length);
  return isWorthIt ? { key, cases: [...cases.values()], otherwise: unlisted, absent } : undefined;
}

function commonestTag(branches: Conjunction[]): string | undefined {
  const tagsOf = (branch: Conjunction): string[] => [...requiredOf(branch)].filter((key) => tagValuesOf(branch, key));
  const counts = countsOf(branches.flatMap(tagsOf));
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)! || byTagPreference(a, b))[0];
}
