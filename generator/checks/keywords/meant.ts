import type { Scalar } from "../../load/json.js";
import { plainKey } from "../../load/subschemas.js";
import type { Conjunction, Group } from "../conjunction.js";
import { declaredKeys, mayApply, requiredOf } from "../inference.js";
import type { Claim } from "../names.js";
import type { Issue, Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, any, exactlyOne, fail, firstOf, member, not, withoutUnusedFlags } from "../steps.js";
import { tagValuesOf } from "../tags.js";

/**
 * Explains an object that a union refuses. If one branch is plainly meant, the issues are that branch's: it alone survives
 * the tags that are present and the required keys, or none does, and it alone is named by a tag. An author's own message
 * for the union is kept, so that gives nothing, as does a union in which no branch could be singled out.
 */
export function meantBranchSteps(
  planner: Planner,
  group: Group,
  branches: Conjunction[],
  whole: boolean,
  refusal: Issue,
): Step[] | undefined {
  // A branch that only requires keys is valid if it survives.
  const onlyRequires = ({ parts }: Conjunction): boolean =>
    parts.every((part) => plainKey({ ...part, required: undefined }) !== undefined);
  if (group.owner.message !== undefined || branches.every(onlyRequires)) return undefined;
  const tags = tagsOf(branches);
  const required = branches.map(requiredOf);
  const isCommon = (key: string): boolean => required.every((keys) => keys.has(key));
  const clues = branches.map((_, index) => {
    const isAmong = (values: Scalar[]): Condition => ({ op: "among", values });
    const own = [...tags[index]!];
    const agrees = all(own.map(([key, values]) => not(member(key, not(isAmong(values))))));
    const needed = [...required[index]!].filter((key) => !isCommon(key));
    return {
      survives: all([agrees, ...needed.map((key) => member(key, true))]),
      isNamed: all([any(own.map(([key, values]) => member(key, isAmong(values)))), agrees]),
    };
  });
  if (clues.filter(({ survives }) => survives === true).length > 1) return undefined;

  const steps = (): Step[] => {
    const flags: Step[] = [];
    const flagged = (flag: string, test: Condition): Condition => {
      if (typeof test === "boolean") return test;
      flags.push({ op: "let", flag, test });
      return { op: "flag", flag };
    };
    const survivors = clues.map(({ survives }, index) => flagged(`survives${index + 1}`, survives));
    const named = clues.map(({ isNamed }, index) => flagged(`named${index + 1}`, isNamed));
    const oneSurvives = flagged("survivor", exactlyOne(survivors));
    const oneIsNamed = flagged("tagged", all([not(any(survivors)), exactlyOne(named)]));
    const arms = branches.map((branch, index): [Condition, Step[]] => [
      any([all([oneSurvives, survivors[index]!]), all([oneIsNamed, named[index]!])]),
      planner.apply(branch, whole),
    ]);
    return withoutUnusedFlags([...flags, ...firstOf(arms, fail(refusal))]);
  };
  const claim = (): Claim => planner.places.claim([`Explain${planner.places.nameOf(group.owner)}`], 5, [group.owner]);
  return [{ op: "explain", check: planner.routine(`explain ${whole} ${group.key}`, claim, steps, { inline: false }) }];
}

/** For each branch, the keys that tell it from another: a constant, or listed values that another branch has none of. */
function tagsOf(branches: Conjunction[]): Map<string, Scalar[]>[] {
  const listed = branches.map((branch) => {
    const keys = declaredKeys(mayApply(branch));
    return new Map(
      keys.flatMap((key): [string, Scalar[]][] => {
        const values = tagValuesOf(branch, key);
        return values === undefined || values.length === 0 ? [] : [[key, values]];
      }),
    );
  });
  const isTag = (key: string, values: Scalar[]): boolean =>
    listed.some((other) => other.get(key)?.every((value) => !values.includes(value)) ?? values.length === 1);
  return listed.map((own) => new Map([...own].filter(([key, values]) => isTag(key, values))));
}
