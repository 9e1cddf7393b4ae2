import { isContainer } from "./json.js";
import { type Check, PAST_ALL_VERSIONS, run } from "./run.js";

/** For a recursive check that several branches reach, which would otherwise take exponential time. */
export function memoised(check: Check): Check {
  return (value, report, depth) => {
    if (!isContainer(value) || (report === undefined && run.allowance-- > 0)) return check(value, report, depth);
    const memo = memoOf(check, report !== undefined);
    // A hand-built value may hold one object at two depths, so an outcome is kept as 2 × depth + failed.
    let outcome = memo.get(value);
    if (outcome === undefined || outcome >> 1 !== depth) {
      const before = report?.log.failures;
      const valid = check(value, report, depth) && report?.log.failures === before;
      memo.set(value, (outcome = 2 * depth + (valid ? 0 : 1)));
    }
    if (outcome % 2 === 0) return true;
    if (report === undefined) return false;
    report.log.failures++;
    return true;
  };
}

function memoOf(check: Check, reporting: boolean): Map<unknown, number> {
  let memos = (run.memos ??= new Map()).get(check);
  if (memos === undefined) run.memos.set(check, (memos = []));
  const version = run.version === PAST_ALL_VERSIONS ? 0 : run.version + 1;
  return (memos[2 * version + (reporting ? 1 : 0)] ??= new Map());
}
