import { type Input, isContainer, own } from "./json.js";
import { type Check, run } from "./run.js";

/** Whether a variant takes the value, and a check that tallies the keys that it declares. */
export type Contestant = [accepts: Check, declares: Check];

export function tally(value: Input, keys: string[]): true {
  for (const key of isContainer(value) ? keys : []) if (own(value, key) !== undefined) run.tally++;
  return true;
}

/** The index of the first contestant that declares most keys, among those that accept the value; -1 if none does. */
export function contest(value: unknown, depth: number, contestants: Contestant[]): number {
  const accepting = contestants.filter(([accepts]) => accepts(value, depth));
  if (accepting.length < 2) return contestants.indexOf(accepting[0]!);
  const before = run.tally;
  const counts = accepting.map(([, declares]) => {
    run.tally = 0;
    declares(value, depth);
    return run.tally;
  });
  run.tally = before;
  return contestants.indexOf(accepting[counts.indexOf(Math.max(...counts))]!);
}
