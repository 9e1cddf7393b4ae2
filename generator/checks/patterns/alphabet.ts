import { LAST_CODE_POINT } from "./code-points.js";
import type { CodePoints } from "./matcher.js";

/** The code points, divided into the fewest letters that tell a pattern's sets apart. */
export interface Alphabet {
  size: number;
  /** From `starts[i]` up to the next start, code points are the letter `letters[i]`. `starts[0]` is 0. */
  starts: number[];
  letters: number[];
  /** The letters of each set. Equal sets share one list. */
  lettersOf: Map<CodePoints, number[]>;
}

export function alphabetOf(sets: CodePoints[]): Alphabet {
  const distinct = new Map(sets.map((set) => [String(set), set]));
  const edges = [...distinct.values()].flatMap((set) => set.flatMap(([first, last]) => [first, last + 1]));
  const starts = [...new Set([0, ...edges])].filter((start) => start <= LAST_CODE_POINT).sort((a, b) => a - b);
  const indexes = new Map(starts.map((start, index) => [start, index]));

  const owners = starts.map((): number[] => []);
  const lists = new Map<string, number[]>();
  const numbered: number[][] = [];
  for (const [key, set] of distinct) {
    for (const [first, last] of set) {
      for (let index = indexes.get(first)!; index < starts.length && starts[index]! <= last; index++) {
        owners[index]!.push(numbered.length);
      }
    }
    numbered.push([]);
    lists.set(key, numbered.at(-1)!);
  }

  const { ids: letters, firsts } = numberKeys(owners.map(String));
  firsts.forEach((index, letter) => owners[index]!.forEach((owner) => numbered[owner]!.push(letter)));
  return {
    size: firsts.length,
    starts,
    letters,
    lettersOf: new Map(sets.map((set) => [set, lists.get(String(set))!])),
  };
}

/** Gives equal keys one number, in order of appearance. `firsts` has the index of each number's first key. */
export function numberKeys(keys: string[]): { ids: number[]; firsts: number[] } {
  const known = new Map<string, number>();
  const firsts: number[] = [];
  const ids = keys.map((key, index) => {
    if (!known.has(key)) known.set(key, firsts.push(index) - 1);
    return known.get(key)!;
  });
  return { ids, firsts };
}
