import type { Contract } from "../load/contract.js";
import { type Fault, FaultError, faultAt } from "../load/fault.js";
import { remember } from "../load/maps.js";
import { plainKey } from "../load/subschemas.js";
import { type Conjunction, pendingGroups } from "./conjunction.js";
import { declaredKeys } from "./inference.js";
import { falseIssues } from "./keywords/issues.js";
import { sealOf } from "./keywords/sensitive.js";
import { stepsOf } from "./keywords/value.js";
import { versionGate } from "./keywords/versions.js";
import { spell } from "./name-paths.js";
import type { Claim } from "./names.js";
import { compilePattern } from "./patterns/compile.js";
import { type Places, namesFor, originOf } from "./places.js";
import { PLAIN_RANK, plainNameOf } from "./plain-names.js";
import type { Check, Step } from "./plan.js";
import type { PlannedCheck, Planner } from "./planning.js";
import { all, call, fail, when } from "./steps.js";

/** Recursive schemas that apply together can meet in exponentially many combinations, each with a check of its own. */
const MOST_SPARE_CHECKS = 10_000;

function tooManyCombinations({ roots }: Conjunction): FaultError {
  return new FaultError([
    faultAt(
      roots[0]!.place,
      "This schema combines with others in too many ways to generate code for.",
      'Where "allOf" or "$ref" joins recursive schemas that describe the same property, describe it in only one of them.',
    ),
  ]);
}

/** Starts an empty plan for a contract. A check's steps are written by `drain`, so that recursion needs no stack. */
export function createPlanner(contract: Contract, places: Places): Planner {
  const planned = new Map<string, PlannedCheck>();
  const waiting: (() => void)[] = [];
  const faults: Fault[] = [];
  const matchers: Planner["matchers"] = new Map();

  const routine = (
    key: string,
    claim: () => Claim,
    steps: () => Step[],
    options: Partial<PlannedCheck> = {},
  ): Check => {
    let entry = planned.get(key);
    if (entry === undefined) {
      const check: Check = { name: "", steps: [], memoised: false, rare: false };
      planned.set(key, (entry = { check, claim, inline: true, shareable: true, ...options }));
      waiting.push(() => (check.steps = steps()));
    }
    return entry.check;
  };

  const [wholeChecks, partChecks] = [new Map<Conjunction, Check>(), new Map<Conjunction, Check>()];
  const check = (conjunction: Conjunction, whole: boolean): Check =>
    remember(whole ? wholeChecks : partChecks, conjunction, () => createCheck(conjunction, whole));

  const createCheck = (conjunction: Conjunction, asked: boolean): Check => {
    if (planned.size > MOST_SPARE_CHECKS + 20 * contract.schemas.length) throw tooManyCombinations(conjunction);
    const origin = originOf(conjunction);
    const declared = origin !== undefined && places.declared.has(origin);
    // A second, partial copy of a large type would cost more code than it saves time.
    const whole =
      asked || (declared && (declaredKeys(conjunction.parts).length > 2 || pendingGroups(conjunction).length > 0));
    const claim = (): Claim => {
      const names = namesFor(places, conjunction);
      const plain = declared ? undefined : plainNameOf(conjunction);
      return places.claim(
        [...(plain === undefined ? [] : [plain]), ...names, `${names[0]}${whole ? "Value" : "Part"}`],
        (declared ? 0 : plain === undefined ? 2 : PLAIN_RANK) + (whole ? 0 : 2),
        conjunction.parts,
      );
    };
    const sharedKey = declared || conjunction.parts.length !== 1 ? undefined : plainKey(conjunction.parts[0]!);
    const steps = (): Step[] => stepsOf(planner, conjunction, whole);
    return routine(`${whole} ${sharedKey ?? conjunction.key}`, claim, steps, { shareable: !(declared && whole) });
  };

  const planner: Planner = {
    contract,
    places,
    faults,
    refuse: (...fault) => void faults.push(faultAt(...fault)),
    doubts: [],
    planned,
    matchers,
    routine,
    named: (words, rank, steps, options) =>
      routine(
        `${rank} ${words}`,
        () => ({ names: [words.replaceAll(" ", "")], rank, identity: words }),
        steps,
        options,
      ),
    variation: (key, of, rename, rank, steps) =>
      routine(key, () => places.claim(namesFor(places, of).map(rename), rank, of.roots), steps),
    check,
    apply(conjunction, whole) {
      const refusals = falseIssues(conjunction);
      if (refusals.length > 0) return refusals.flatMap((issue) => fail(issue));
      const free: Step[] = whole ? [{ op: "json" }] : [];
      const steps = conjunction.parts.length > 0 ? call(check(conjunction, whole)) : free;
      const gate = versionGate(planner, conjunction.all);
      return [
        ...sealOf(planner, conjunction),
        ...(gate === undefined ? steps : when(gate.test, steps, fail(gate.issue))),
      ];
    },
    test(conjunction, whole = false) {
      if (conjunction.parts.some(({ never }) => never)) return false;
      const trivial = conjunction.parts.length === 0 && !whole;
      return all([
        versionGate(planner, conjunction.all)?.test ?? true,
        trivial || { op: "passes", check: check(conjunction, whole) },
      ]);
    },
    matcher(pattern, path, source = pattern) {
      const name = spell(path);
      let known = matchers.get(pattern);
      if (known === undefined) matchers.set(pattern, (known = { name, source, program: compilePattern(pattern) }));
      // Of the places that use a pattern, the first by name lends its name, whichever was planned first.
      else if (name < known.name) known.name = name;
      return known;
    },
    drain() {
      for (const write of waiting) write();
      waiting.length = 0;
    },
  };
  return planner;
}
