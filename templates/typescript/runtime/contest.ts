import { type Check, run } from "./run.js";

/** Whether a variant takes the value, and a check that tallies the keys that it leaves undeclared. */
export type Contestant = [accepts: Check, strays: Check];

export function tally(amount: number): void {
  run.tally += amount;
}

/** The index of the first contestant with the fewest strays, among those that accept the value; -1 if none does. */
export function fewest(value: unknown, depth: number, contestants: Contestant[]): number {
  const accepting = contestants.filter(([accepts]) => accepts(value, undefined, depth));
  if (accepting.length < 2) return contestants.indexOf(accepting[0]!);
  const before = run.tally;
  const counts = accepting.map(([, strays]) => {
    run.tally = 0;
    strays(value, undefined, depth);
    return run.tally;
  });
  run.tally = before;
  return contestants.indexOf(accepting[counts.indexOf(Math.min(...counts))]!);
}
