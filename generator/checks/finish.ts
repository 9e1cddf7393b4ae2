import { components, reachable } from "../load/graph.js";
import { type Inlined, inlineSteps, inlinedForm } from "./inline.js";
import { markMemoised } from "./memo.js";
import { type Claim, byName, ignoreCase, settle } from "./names.js";
import type { Matcher } from "./patterns/matcher.js";
import { PLAIN_RANK } from "./plain-names.js";
import type { Check, Plan } from "./plan.js";
import type { PlannedCheck, Planner } from "./planning.js";
import { checksUsedBy, walkSteps } from "./walk.js";

export interface Roots {
  /** Those of `checks` that give a verdict. */
  usual: Check[];
  checks: Check[];
  matchers: Matcher[];
  /** Those of `checks` that are run again at each level of a recursive value. */
  repeated: Check[];
}

/** The plan of what `roots` use, inlined and named. */
export function finishPlan(planner: Planner, roots: Roots): Plan {
  planner.drain();
  const planned = new Map([...planner.planned.values()].map((entry) => [entry.check, entry]));

  const forms = new Map<Check, Inlined>();
  const calleesFirst = components(roots.checks, checksUsedBy).flatMap((component) => component.toReversed());
  for (const check of calleesFirst) {
    check.steps = inlineSteps(check.steps, forms);
    if (planned.get(check)!.inline) forms.set(check, inlinedForm(check));
  }
  const used = reachable(roots.checks, checksUsedBy);
  markMemoised([...used], reachable(roots.repeated, checksUsedBy));

  const explaining = new Set<Check>();
  for (const { steps } of used)
    walkSteps(steps, { step: (step) => void (step.op === "explain" && explaining.add(step.check)) });
  const usual = reachable(roots.usual, (check) => checksUsedBy(check).filter((next) => !explaining.has(next)));
  const groups = groupEqual(calleesFirst.filter((check) => used.has(check)).map((check) => planned.get(check)!));
  const names = settle(groups.map(bestClaim), [], ignoreCase);
  groups.forEach((group, index) => {
    const rare = !group.some(({ check }) => usual.has(check));
    for (const { check } of group) Object.assign(check, { name: names[index]!, rare });
  });
  const checks = groups.map((group) => group[0]!.check).sort(byName);
  return { checks, matchers: finishMatchers(planner, checks, roots.matchers) };
}

/** Checks with the same steps, such as those of every list of strings, are printed once. */
function groupEqual(calleesFirst: PlannedCheck[]): PlannedCheck[][] {
  const groups = new Map<unknown, PlannedCheck[]>();
  const ids = new Map<Check | Matcher, number>();
  const idOf = (check: Check | Matcher): number => ids.get(check) ?? ids.set(check, ids.size).get(check)!;
  const replacer = (key: string, value: unknown): unknown => {
    if (key === "check" || key === "accepts" || key === "declares") return idOf(value as Check);
    if (key === "matcher") return idOf(value as Matcher);
    return typeof value === "bigint" ? `${value}n` : value;
  };
  for (const entry of calleesFirst) {
    const text = entry.inline && !entry.check.memoised ? JSON.stringify(entry.check.steps, replacer) : entry;
    // Two declared types keep a check each, which the checks of inline types may share.
    const key = !entry.shareable && groups.get(text)?.some(({ shareable }) => !shareable) ? entry : text;
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [entry]);
    else ids.set(entry.check, idOf(group[0]!.check));
    group?.push(entry);
  }
  return [...groups.values()];
}

/** A check that every plain string shares is called `String`, and not after a declared type that happens to be one. */
function bestClaim(group: PlannedCheck[]): Claim {
  const claims = group.map(({ claim }) => claim());
  const plain = claims.filter(({ rank }) => rank === PLAIN_RANK);
  return (plain.length > 0 ? plain : claims).reduce((best, next) =>
    next.rank < best.rank || (next.rank === best.rank && next.names[0]! < best.names[0]!) ? next : best,
  );
}

function finishMatchers(planner: Planner, checks: Check[], roots: Matcher[]): Matcher[] {
  const used = new Set(roots);
  for (const { steps } of checks) walkSteps(steps, { matcher: (matcher) => void used.add(matcher) });
  const entries = [...planner.matchers].filter(([, matcher]) => used.has(matcher));
  const names = settle(
    entries.map(([pattern, { name }]) => ({ names: [name], rank: 0, identity: pattern })),
    [],
    ignoreCase,
  );
  return entries.map(([, matcher], index) => Object.assign(matcher, { name: names[index]! })).sort(byName);
}
