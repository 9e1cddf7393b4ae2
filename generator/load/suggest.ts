import { closest, distance } from "fastest-levenshtein";

/** The known word that `word` is probably a misspelling of. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  const byLowerCase = new Map([...known].map((candidate) => [candidate.toLowerCase(), candidate]));
  if (byLowerCase.size === 0) return undefined;
  const typed = word.toLowerCase();
  const best = closest(typed, [...byLowerCase.keys()]);
  return distance(typed, best) <= Math.max(word.length > 3 ? 2 : 1, word.length / 4)
    ? byLowerCase.get(best)
    : undefined;
}

/** A fix that names the nearest known word, or `otherwise` when none is near. */
export function didYouMean(word: string, known: Iterable<string>, otherwise: string): string {
  const suggestion = nearest(word, known);
  return suggestion === undefined ? otherwise : `Did you mean ${JSON.stringify(suggestion)}?`;
}

/** What two spellings of one name have in common. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
