import type { Scalar } from "../../load/json.js";
import { plainKey } from "../../load/subschemas.js";
import type { Conjunction, Group } from "../conjunction.js";
import { declaredKeys, mayApply, requiredOf } from "../inference.js";
import type { Claim } from "../names.js";
import type { Issue, Step } from "../plan.js";
import type { Planner } from "../planning.js";
import {
  type Condition,
  all,
  any,
  exactlyOne,
  fail,
  firstOf,
  flagged,
  member,
  not,
  when,
  withoutUnusedFlags,
} from "../steps.js";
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
    const own = tags[index]!;
    const isNeeded = (key: string): boolean => required[index]!.has(key) && !isCommon(key);
    const hasTag = (key: string): Condition => member(key, { op: "among", values: own.get(key)! });
    const agreesOn = (key: string): Condition => not(member(key, not({ op: "among", values: own.get(key)! })));
    const keys = [...own.keys()];
    return {
      survives: all([
        ...keys.map((key) => (isNeeded(key) ? hasTag(key) : agreesOn(key))),
        ...[...required[index]!].filter((key) => isNeeded(key) && !own.has(key)).map((key) => member(key, true)),
      ]),
      isNamed: all([any(keys.map(hasTag)), ...(keys.length > 1 ? keys.map(agreesOn) : [])]),
    };
  });
  const survivals = clues.map(({ survives }) => survives);
  const sure = branches.filter((_, index) => survivals[index] === true);
  if (sure.length > 1) return undefined;

  const steps = (): Step[] => {
    // Beside a branch that always survives, no other can be the only one.
    if (sure.length === 1) return when(exactlyOne(survivals), planner.apply(sure[0]!, whole), fail(refusal));
    const flags: Step[] = [];

    const survivors = survivals.map((survives, index) => flagged(flags, `survives${index + 1}`, survives));
    const anySurvives = flagged(flags, "survivor", any(survivors));
    const candidates = clues.some(({ isNamed }) => isNamed !== false)
      ? clues.map(({ isNamed }, index) =>
          flagged(flags, `meant${index + 1}`, any([survivors[index]!, all([not(anySurvives), isNamed])])),
        )
      : survivors;
    const arms = branches.map((branch, index): [Condition, Step[]] => [
      candidates[index]!,
      planner.apply(branch, whole),
    ]);
    const [, last] = arms.pop()!;
    return withoutUnusedFlags([...flags, ...when(exactlyOne(candidates), firstOf(arms, last), fail(refusal))]);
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
