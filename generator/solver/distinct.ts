import { canonical, type Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Term } from "./term.js";
import { found, NONE, UNKNOWN, type Answer, type Context } from "./theory.js";

/** A list of different values, one for each term. It is a bipartite matching, over values that are found on demand. */
export function distinctValues(items: Term[], { terms, solve, spend }: Context): Answer {
  const pools = new Map<Term, Map<string, Json>>();
  const owners = new Map<string, number>();
  const values: Json[] = [];
  let outcome = NONE;

  function assign(index: number, visited: Set<string>): boolean {
    const pool = remember(pools, items[index]!, () => new Map<string, Json>());
    const take = (text: string): true => {
      owners.set(text, index);
      values[index] = pool.get(text)!;
      return true;
    };
    for (;;) {
      spend(2 * pool.size);
      for (const text of pool.keys()) if (!owners.has(text)) return take(text);
      const another = solve(terms.and([items[index]!, terms.not(terms.among([...pool.values()]))]));
      if (another.kind === "none") break;
      if (another.kind === "unknown" || pool.has(canonical(another.value))) {
        outcome = UNKNOWN;
        break;
      }
      pool.set(canonical(another.value), another.value);
    }
    for (const text of pool.keys()) {
      const owner = owners.get(text)!;
      // An item with the same term has no other values to move to.
      if (visited.has(text) || items[owner] === items[index]) continue;
      if (assign(owner, visited.add(text))) return take(text);
    }
    return false;
  }

  return items.every((_, index) => assign(index, new Set())) ? found(values) : outcome;
}
