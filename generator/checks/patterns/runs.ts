import { intersection, withScalarEnds } from "./code-points.js";
import type { Runs } from "./matcher.js";
import type { Term } from "./term.js";

type Run = Runs["runs"][number];

/** Each run is a loop in the generated code; past this many, a table is smaller. */
const MAX_RUNS = 24;
/** Counts are printed as 32-bit integers. No text is this long. */
const MAX_COUNT = 2 ** 31 - 1;

/** The pattern as loops, if it is anchored at the start and never backtracks. There is at least one run, and no empty set. */
export function runsOf(term: Term): Runs | undefined {
  const terms = flatten(term);
  if (terms.shift()?.op !== "start") return undefined;
  const toEnd = terms.at(-1)?.op === "end";
  if (toEnd) terms.pop();

  const runs: Run[] = [];
  for (const part of terms) {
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

function flatten(term: Term): Term[] {
  if (term.op === "sequence") return term.terms.flatMap(flatten);
  if (term.op !== "repeat" || term.term.op === "set" || term.min !== term.max) return [term];
  const body = flatten(term.term);
  return Math.max(body.length, 1) * term.min > MAX_RUNS ? [term] : Array.from({ length: term.min }, () => body).flat();
}

function runOf(term: Term): Run | undefined {
  if (term.op === "set") return { set: withScalarEnds(term.set), min: 1, max: 1 };
  if (term.op !== "repeat" || term.term.op !== "set") return undefined;
  return { set: withScalarEnds(term.term.set), min: term.min, max: term.max };
}

function givesBack(run: Run, later: Run[]): boolean {
  if (run.min === run.max) return false;
  for (const { set, min } of later) {
    if (intersection(run.set, set).length > 0) return true;
    if (min > 0) break;
  }
  return false;
}
