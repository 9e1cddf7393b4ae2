/** Thrown when an automaton or a search is not worth finishing. */
export class OverBudget extends Error {}

/** Gives a function that counts work. Steps are counted, not time, so that every machine gives up at the same point. */
export function createBudget(steps: number): (cost: number) => void {
  let left = steps;
  return (cost) => {
    left -= cost;
    if (left < 0) throw new OverBudget();
  };
}
