/** A seeded source of choices: one seed gives the same ones on every machine. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  /** Both ends included. */
  between(low: number, high: number): number;
  chance(probability: number): boolean;
  /** The list is not empty. */
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: Iterable<Item>): Item[];
}

/** SplitMix32. The seed is a safe integer. */
export function createRandom(seed: number): Random {
  let state = (seed | 0) ^ Math.imul(Math.floor(seed / 2 ** 32), 0x85ebca6b);

  function fraction(): number {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  function between(low: number, high: number): number {
    return low + Math.floor(fraction() * (high - low + 1));
  }

  return {
    fraction,
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)]!,
    shuffled<Item>(items: Iterable<Item>): Item[] {
      const list = [...items];
      for (let end = list.length - 1; end > 0; end--) {
        const other = between(0, end);
        [list[end], list[other]] = [list[other]!, list[end]!];
      }
      return list;
    },
  };
}
