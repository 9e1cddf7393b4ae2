import { remember } from "../../load/maps.js";
import type { Numeric } from "../../load/schema.js";
import { compareNumbers, isMultiple } from "../decimal.js";
import type { Term, Terms } from "../term.js";

/** The values that are in the set once they are rounded to a double, which changes only integers beyond 2^53. */
export function afterRounding(set: Term, terms: Terms): Term {
  const { and, or, not } = terms;
  const done = new Map<Term, Term>();

  function above(limit: Numeric, inclusive: boolean): Term {
    const double = Number(limit);
    const reaches = compareNumbers(double, limit) >= (inclusive ? 0 : 1);
    return terms.above(reaches ? furthest(double, -1n) : furthest(double, 1n) + 1n, true);
  }

  function rounded(term: Term): Term {
    return remember(done, term, () => {
      switch (term.op) {
        case "and":
        case "or":
          return terms[term.op](term.terms.map(rounded));
        case "not":
          return not(rounded(term.term));
        case "above":
          return isShared(term.limit) ? above(term.limit, term.inclusive) : term;
        case "multiple":
          return isMultiple(1, term.of) ? term : terms.multiple(term.of, true);
        case "among": {
          if (term.kind !== "number") return term;
          const values = [...term.values.values()] as Numeric[];
          const spans = values.filter(isShared).map((value) => and([above(value, true), not(above(value, false))]));
          return or([terms.among(values.filter((value) => !isShared(value))), ...spans]);
        }
        default:
          return term;
      }
    });
  }

  return rounded(set);
}

/** Whether several exact integers may round to the same double as this number. */
function isShared(value: Numeric): boolean {
  const size = Math.abs(Number(value));
  return size >= 2 ** 53 && size <= 2 ** 64;
}

/** The last integer in one direction that still rounds to the double. Up to 2^64, doubles are at most 4096 apart. */
function furthest(double: number, direction: 1n | -1n): bigint {
  let last = BigInt(double);
  for (let step = 2048n; step > 0n; step /= 2n)
    if (Number(last + direction * step) === double) last += direction * step;
  return last;
}
