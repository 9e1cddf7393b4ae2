import { isContainer } from "./json.js";
import { spend } from "./limits.js";
import { depthOf, failuresAt, isQuiet, type Place } from "./report.js";
import { type Check, PAST_ALL_VERSIONS, run } from "./run.js";

const STEPS_TO_REMEMBER = 10;
const FEW_CALLS = 16;

/** An outcome is one number: the tally, then the depth, since a hand-built value may hold one object at two, then failure. */
const PER_TALLY = 256;
const PER_DEPTH = 2;

/** For a recursive check that several branches reach, which would otherwise take exponential time. */
export function memoised(check: Check): Check {
  return (value, place) => {
    if (!isContainer(value)) return check(value, place);
    const calls = ++run.recursions;
    if (!isQuiet(place) || run.stepsLeft !== Infinity || run.allowance <= 0) return recalled(check, value, place);
    run.allowance--;
    const verdict = check(value, place);
    // A call that led to no other, as when a branch fails at its tag, multiplies nothing.
    if (run.recursions === calls) run.allowance++;
    return verdict;
  };
}

function recalled(check: Check, value: unknown, place: Place): boolean {
  const memo = memoOf(check, !isQuiet(place));
  const depth = depthOf(place);
  let outcome = memo.get(value);
  if (outcome !== undefined && Math.floor((outcome % PER_TALLY) / PER_DEPTH) === depth) {
    run.tally += Math.floor(outcome / PER_TALLY);
  } else {
    spend(STEPS_TO_REMEMBER);
    const { tally, recursions } = run;
    const failures = failuresAt(place);
    const valid = check(value, place) && failuresAt(place) === failures;
    outcome = (run.tally - tally) * PER_TALLY + depth * PER_DEPTH + (valid ? 0 : 1);
    // A table of millions of entries costs more than a few calls do. A meter's count has to be that of other languages.
    if (!isQuiet(place) || run.stepsLeft !== Infinity || run.recursions - recursions >= FEW_CALLS) {
      memo.set(value, outcome);
      run.recursions = recursions;
    }
  }
  if (outcome % PER_DEPTH === 0) return true;
  if (isQuiet(place)) return false;
  place.log.failures++;
  return true;
}

function memoOf(check: Check, reporting: boolean): Map<unknown, number> {
  let memos = (run.memos ??= new Map()).get(check);
  if (memos === undefined) run.memos.set(check, (memos = []));
  const version = run.version === PAST_ALL_VERSIONS ? 0 : run.version + 1;
  return (memos[2 * version + (reporting ? 1 : 0)] ??= new Map());
}
