import type { JsonObject, Kind } from "../load/json.js";
import { remember, groupByEach } from "../load/maps.js";
import { clueOf, onlyValue } from "./clues.js";
import { truthOf } from "./holds.js";
import { search } from "./search.js";
import { WIDE, type Term } from "./term.js";
import { firstValue, found, type Answer, type Context } from "./theory.js";

/** The parts of a wide conjunction, by the keys and tags that few of them mention. */
type Index = Map<string | undefined, Term[]>;

const FEW = 8;

/**
 * A question about one field of a large record, or one branch of a large union, is first put to the few
 * terms that mention its key or its tag. They ask less than the goal, so if they have no value, it has none. If they have
 * one, it is laid over a value of all the rest, and tried on the goal unless the search `isRough`.
 */
export function createWideSearch(context: Context, isRough: boolean): (goal: Term, kind: Kind) => Answer {
  const { terms, spend } = context;
  const known = {
    wide: new Map<Term, boolean>(),
    mentions: new Map<Term, string[]>(),
    index: new Map<Term, Index>(),
    stocks: new Map<Term, Answer>(),
  };
  const partsOf = (term: Term): Term[] => (term.op === "and" || term.op === "or" ? term.terms : []);
  const isWide = (term: Term): boolean => partsOf(term).length >= WIDE;
  const holdsWide = (term: Term): boolean =>
    remember(known.wide, term, () => isWide(term) || partsOf(term).some(holdsWide));

  function mentionsOf(term: Term): string[] {
    return remember(known.mentions, term, () => {
      const atom = term.op === "not" ? term.term : term;
      if (atom.op !== "member") return isWide(term) ? [] : [...new Set(partsOf(term).flatMap(mentionsOf))];
      const tag = onlyValue(atom.term) ?? onlyValue(terms.not(atom.term));
      return [...new Set([clueOf(atom.key), clueOf(atom.key, tag)])];
    });
  }

  function indexOf(wide: Term): Index {
    return remember(known.index, wide, () => {
      const index: Index = groupByEach(partsOf(wide), (part) =>
        mentionsOf(part).length === 0 ? [undefined] : mentionsOf(part),
      );
      return new Map([...index].filter(([, parts]) => parts.length <= FEW));
    });
  }

  /** A term that asks no more than the conjunction of `given` does, and has nothing wide in it. */
  function sliceOf(given: Term[]): Term {
    const mentions = [...new Set(given.flatMap(mentionsOf))];
    const cut = (term: Term): Term => {
      if (!holdsWide(term)) return term;
      if (term.dual !== undefined && given.includes(term.dual)) return terms.never;
      if (!isWide(term)) return terms[term.op as "and" | "or"](partsOf(term).map(cut));
      if (term.op === "or") return terms.always;
      return terms.and(mentions.flatMap((mention) => indexOf(term).get(mention) ?? []).map(cut));
    };
    return terms.and(given.map(cut));
  }

  /** Finds an object that meets all of `given`. `settled` are its disjunctions of which one way is already chosen. */
  function explore(given: Term[], settled: Term[], splits = { count: 0 }): Answer {
    const whole = (): Answer => search(terms.and(given), "object", context);
    const sliced = search(sliceOf(given), "object", context);
    if (sliced.kind !== "value") return sliced.kind === "none" || isRough ? sliced : whole();
    const value = { ...stockOf(given), ...(sliced.value as JsonObject) };
    for (const term of given.flatMap((one) => (one.op === "not" ? one.term : [])))
      if (term.op === "member" && term.term === terms.always) delete value[term.key];
    if (isRough) return found(value);
    const isUnmet = (term: Term): boolean => truthOf(term, value, spend) !== true;
    const choice = given.findLast(
      (term) => term.op === "or" && holdsWide(term) && !settled.includes(term) && isUnmet(term),
    );
    // If many ways of one wide choice lead to another, the plain search is cheaper.
    if (choice === undefined || (isWide(choice) && ++splits.count > FEW))
      return given.some(isUnmet) ? whole() : found(value);
    return firstValue(partsOf(choice), (way) => explore([...given, ...conjunctsOf(way)], [...settled, choice], splits));
  }

  /** An object with the members that the wide conjunctions require, which serves every question about them. */
  function stockOf(given: Term[]): JsonObject {
    const literalsOf = (term: Term): Term[] =>
      term.op === "and" ? term.terms.flatMap(literalsOf) : term.op === "or" ? [] : [term];
    const wide = terms.and(given.filter(({ op }) => op === "and"));
    const answer = remember(known.stocks, wide, () => search(terms.and(literalsOf(wide)), "object", context));
    return answer.kind === "value" ? (answer.value as JsonObject) : {};
  }

  /** A wide conjunction stays whole, beside those of its parts that are about no one key. */
  function conjunctsOf(term: Term): Term[] {
    if (term.op !== "and") return [term];
    return isWide(term)
      ? [term, ...(indexOf(term).get(undefined) ?? []).flatMap(conjunctsOf)]
      : term.terms.flatMap(conjunctsOf);
  }

  return (goal, kind) => {
    if (!holdsWide(goal)) return search(goal, kind, context);
    if (kind === "object") return explore(conjunctsOf(goal), []);
    return search(isRough ? sliceOf(conjunctsOf(goal)) : goal, kind, context);
  };
}
