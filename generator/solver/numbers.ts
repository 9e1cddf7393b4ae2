import { canonical } from "../load/json.js";
import type { Numeric } from "../load/schema.js";
import { numberOf, placesOf, scaled } from "./decimal.js";
import { atomTruth } from "./holds.js";
import type { Atom, Term } from "./term.js";
import {
  excludedValues,
  firstValue,
  found,
  NONE,
  UNKNOWN,
  type Answer,
  type Context,
  type Literal,
  type Theory,
} from "./theory.js";

/** How many decimal places finer than any limit the search goes. */
const FINER = 4;
const TRIES = 500;

/** The exact integers that rounding to a double may change. */
const WIDE = [
  [2n ** 53n + 1n, 2n ** 64n - 1n],
  [-(2n ** 63n), -(2n ** 53n) - 1n],
] as const;

export const findNumber: Theory = (literals, context) => {
  const { terms, spend } = context;
  const rounded = literals.filter(({ atom }) => atom.op === "multiple" && atom.rounded);
  const fits = (value: Numeric): boolean => rounded.every(({ atom, holds }) => atomTruth(atom, value, spend) === holds);
  const answer = findExact(literals, fits, context);
  if (answer.kind === "value" || rounded.length === 0 || findExact(rounded, () => true, context).kind === "none")
    return answer;

  // A wide integer may fit by its double alone, so there only the other literals can guide the search.
  const others = literals.filter((literal) => !rounded.includes(literal));
  const literal = (term: Term, holds: boolean): Literal => ({ atom: term as Atom, holds });
  const wide = firstValue(WIDE, ([least, most]) => {
    const range = [literal(terms.above(least, true), true), literal(terms.above(most, false), false)];
    return findExact([...others, ...range, literal(terms.multiple(1), true)], fits, context);
  });
  return wide.kind === "none" ? answer : wide;
};

/**
 * Takes no account of rounding, but skips the values that don't `fit`. It works in whole units, so fine that an exclusive
 * limit is the inclusive one a unit further.
 */
function findExact(literals: Literal[], fits: (value: Numeric) => boolean, { spend }: Context): Answer {
  const mentioned = literals.flatMap(({ atom }): Numeric[] =>
    atom.op === "above" ? [atom.limit] : atom.op === "multiple" ? [atom.of] : [],
  );
  const places = placesOf(mentioned) + FINER;
  const excluded = excludedValues(literals);
  const avoided: bigint[] = [];
  let [low, high, step]: (bigint | undefined)[] = [];
  for (const { atom, holds } of literals) {
    if (atom.op === "multiple") {
      const divisor = scaled(atom.of, places);
      if (holds) step = step === undefined ? divisor : (step / gcd(step, divisor)) * divisor;
      else avoided.push(divisor);
    } else if (atom.op === "above") {
      const least = scaled(atom.limit, places) + (atom.inclusive ? 0n : 1n);
      if (holds && (low === undefined || least > low)) low = least;
      if (!holds && (high === undefined || least <= high)) high = least - 1n;
    }
  }

  function amongMultiples(unit: bigint): Answer {
    if (avoided.some((divisor) => unit % divisor === 0n)) return NONE;
    let tries = TRIES + excluded.size;
    const first = low === undefined ? undefined : -floorDivide(-low, unit);
    for (const factor of outwards(first, high === undefined ? undefined : floorDivide(high, unit))) {
      if (tries-- === 0) return UNKNOWN;
      spend(1);
      const units = factor * unit;
      const value = avoided.some((divisor) => units % divisor === 0n) ? undefined : numberOf(units, places);
      if (value !== undefined && !excluded.has(canonical(value)) && fits(value)) return found(value);
    }
    return NONE;
  }

  if (step !== undefined) return amongMultiples(step);
  if (low !== undefined && high !== undefined && low >= high) return amongMultiples(1n);
  // Round numbers first. Past 2^64 only a few digits of a number can be chosen, so powers of ten come last.
  const fine = Array.from({ length: places }, (_, place) => 10n ** BigInt(places - place - 1));
  const coarse = [low, high].flatMap((limit) => (limit ? [10n ** BigInt(Math.max(0, String(limit).length - 4))] : []));
  const units = [10n ** BigInt(places), ...fine.flatMap((unit) => [unit * 5n, unit]), ...coarse];
  const answer = firstValue(units, amongMultiples);
  return answer.kind === "value" ? answer : UNKNOWN;
}

/** The integers of a range, starting with the one nearest to zero. */
function* outwards(first: bigint | undefined, last: bigint | undefined): Generator<bigint> {
  let up = first !== undefined && first > 0n ? first : 0n;
  let down = last !== undefined && last < 0n ? last : -1n;
  for (;;) {
    const [rising, falling] = [last === undefined || up <= last, first === undefined || down >= first];
    if (!rising && !falling) return;
    if (rising) yield up++;
    if (falling && (up !== 1n || !rising)) yield down--;
  }
}

function floorDivide(a: bigint, b: bigint): bigint {
  return a / b - (a % b < 0n ? 1n : 0n);
}

function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? a : gcd(b, a % b);
}
