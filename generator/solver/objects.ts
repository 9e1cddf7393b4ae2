import type { Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import { truthOf } from "./holds.js";
import type { Term } from "./term.js";
import { firstValue, found, NONE, sizeRange, UNKNOWN, type Answer, type Theory } from "./theory.js";

/** About the members whose keys are in `keys`. */
interface Claim {
  keys: Term;
  term: Term;
}

/** The members chosen so far, each with what its value has to satisfy. */
type Members = Map<string, Term>;

const SEARCHED_KEYS = 8;

export const findObject: Theory = (literals, { terms, solve, spend }) => {
  const { and, not } = terms;
  const { min, max } = sizeRange(literals);
  const named = new Map<string, Term[]>();
  const required = new Set<string>();
  const universal: Claim[] = [];
  const wanted: Claim[] = [];
  for (const { atom, holds } of literals) {
    if (atom.op === "member") {
      remember(named, atom.key, () => []).push(holds ? atom.term : not(atom.term));
      if (holds) required.add(atom.key);
    } else if (atom.op === "some") {
      if (holds) wanted.push(atom);
      else universal.push({ keys: atom.keys, term: not(atom.term) });
    }
  }
  if (min > max || required.size > max) return NONE;

  const valueTerm = (key: string): Term =>
    and([
      ...(named.get(key) ?? []),
      ...universal.filter(({ keys }) => truthOf(keys, key, spend)).map(({ term }) => term),
    ]);

  /**
   * One key for each region of the unused keys that no claim tells apart, since any other would do as well. It gives
   * `undefined` for a region that may have a key, where none was found.
   */
  function* freshKeys(region: Term, value: Term, claims: Claim[]): Generator<string | undefined> {
    const key = solve(region);
    if (key.kind === "none" || solve(value).kind === "none") return;
    const [claim, ...rest] = claims;
    if (claim === undefined) {
      const readable = key.kind === "value" && key.value === "" ? solve(and([region, terms.size("string", 1)])) : key;
      const best = readable.kind === "value" ? readable : key;
      if (best.kind === "value") yield best.value as string;
      // If the region rests on something opaque, the key found may not be in it.
      if (best.kind !== "value" || !truthOf(region, best.value, spend)) yield undefined;
      return;
    }
    yield* freshKeys(and([region, claim.keys]), and([value, claim.term]), rest);
    yield* freshKeys(and([region, not(claim.keys)]), value, rest);
  }

  function* unusedKeys(members: Members, { keys, term }: Claim): Generator<string | undefined> {
    spend(named.size + members.size);
    yield* [...named.keys()].filter((key) => !members.has(key) && truthOf(keys, key, spend) !== false);
    const unused = and([terms.kind("string"), keys, not(terms.among([...named.keys(), ...members.keys()]))]);
    yield* freshKeys(unused, term, [...universal, ...wanted.map((claim) => ({ ...claim, term: terms.always }))]);
  }

  function* homesOf(claim: Claim, members: Members): Generator<string | undefined> {
    yield* [...members.keys()].filter((key) => truthOf(claim.keys, key, spend) !== false);
    if (members.size < max) yield* unusedKeys(members, claim);
  }

  /** Gives each claim a member that bears it out. */
  function place([claim, ...rest]: Claim[], members: Members, finish: (members: Members) => Answer): Answer {
    if (claim === undefined) return finish(members);
    return firstValue(homesOf(claim, members), (key) => {
      if (key === undefined) return UNKNOWN;
      const term = and([members.get(key) ?? valueTerm(key), claim.term]);
      return solve(term).kind === "none" ? NONE : place(rest, new Map(members).set(key, term), finish);
    });
  }

  /** Further members don't depend on each other, so the first that fits is as good as any. */
  function fill(chosen: Members): Answer {
    const members = new Map(chosen);
    for (let count = 0; members.size < min; count++) {
      // Searching for a key takes longer with each one that is taken, so later ones are made up where that will do.
      const madeUp = `k${count}`;
      spend(16);
      if (count >= SEARCHED_KEYS && !members.has(madeUp) && solve(valueTerm(madeUp)).kind === "value") {
        members.set(madeUp, valueTerm(madeUp));
        continue;
      }
      spend(32 * members.size);
      const key = firstValue(unusedKeys(members, { keys: terms.always, term: terms.always }), (candidate) =>
        candidate === undefined ? UNKNOWN : solve(valueTerm(candidate)).kind === "none" ? NONE : found(candidate),
      );
      if (key.kind !== "value") return key;
      members.set(key.value as string, valueTerm(key.value as string));
    }
    const entries: [string, Json][] = [];
    for (const [key, term] of members) {
      const answer = solve(term);
      if (answer.kind !== "value") return answer;
      entries.push([key, answer.value]);
    }
    return found(Object.fromEntries(entries));
  }

  const members: Members = new Map();
  for (const key of required) {
    members.set(key, valueTerm(key));
    if (solve(members.get(key)!).kind === "none") return NONE;
  }
  const isHopeless = (claim: Claim): boolean => place([claim], members, () => found(null)).kind === "none";
  return wanted.length > 1 && wanted.some(isHopeless) ? NONE : place(wanted, members, fill);
};
