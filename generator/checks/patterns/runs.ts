import { intersection, withScalarEnds } from "./code-points.js";
import type { Runs } from "./matcher.js";
import type { Regex } from "./regex.js";

type Run = Runs["runs"][number];

/** Each run is a loop in the generated code; past this many, a table is smaller. */
const MAX_RUNS = 24;
/** Counts are printed as 32-bit integers. No text is this long. */
const MAX_COUNT = 2 ** 31 - 1;

/** The pattern as loops, if it is anchored at the start and never backtracks. There is at least one run, and no empty set. */
export function runsOf(regex: Regex): Runs | undefined {
  const regexes = flatten(regex);
  if (regexes.shift()?.op !== "start") return undefined;
  const toEnd = regexes.at(-1)?.op === "end";
  if (toEnd) regexes.pop();

  const runs: Run[] = [];
  for (const part of regexes) {
    const run = runOf(part);
    if (!run || run.set.length === 0) return undefined;
    const previous = runs.at(-1);
    if (previous && String(previous.set) === String(run.set)) {
      previous.min += run.min;
      previous.max += run.max;
    } else if (run.max > 0) runs.push(run);
  }
  if (!toEnd) {
    while (runs.at(-1)?.min === 0) runs.pop();
    const last = runs.at(-1);
    if (last) last.max = last.min;
  }
  if (runs.length === 0 || runs.length > MAX_RUNS || runs.some(({ min }) => min > MAX_COUNT)) return undefined;
  for (const run of runs) if (run.max > MAX_COUNT) run.max = Infinity;
  return runs.some((run, index) => givesBack(run, runs.slice(index + 1))) ? undefined : { kind: "runs", runs, toEnd };
}

function flatten(regex: Regex): Regex[] {
  if (regex.op === "sequence") return regex.regexes.flatMap(flatten);
  if (regex.op !== "repeat" || regex.regex.op === "set" || regex.min !== regex.max) return [regex];
  const body = flatten(regex.regex);
  return Math.max(body.length, 1) * regex.min > MAX_RUNS
    ? [regex]
    : Array.from({ length: regex.min }, () => body).flat();
}

function runOf(regex: Regex): Run | undefined {
  if (regex.op === "set") return { set: withScalarEnds(regex.set), min: 1, max: 1 };
  if (regex.op !== "repeat" || regex.regex.op !== "set") return undefined;
  return { set: withScalarEnds(regex.regex.set), min: regex.min, max: regex.max };
}

function givesBack(run: Run, later: Run[]): boolean {
  if (run.min === run.max) return false;
  for (const { set, min } of later) {
    if (intersection(run.set, set).length > 0) return true;
    if (min > 0) break;
  }
  return false;
}
