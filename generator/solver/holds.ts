import { canonical, isObject, kindOf, type Json, type JsonObject } from "../load/json.js";
import type { Numeric } from "../load/schema.js";
import { decisiveParts } from "./clues.js";
import { compareNumbers, isMultiple } from "./decimal.js";
import { isMatch } from "./machine.js";
import { WIDE, type Atom, type Term } from "./term.js";
import type { Spend } from "./theory.js";

/** `undefined` when it rests on something opaque. */
export type Truth = boolean | undefined;

/** Whether the value is in the set. This steers the search; it confirms no witness. */
export function truthOf(term: Term, value: Json, spend: Spend): Truth {
  spend(1);
  switch (term.op) {
    case "and":
    case "or": {
      const isSparse = term.terms.length >= WIDE && isObject(value) && Object.keys(value).length < WIDE;
      const parts = isSparse ? decisiveParts(term, value) : term.terms;
      return atLeast(term.op === "or" ? 1 : parts.length, parts, (part) => truthOf(part, value, spend));
    }
    case "not": {
      const truth = truthOf(term.term, value, spend);
      return truth === undefined ? undefined : !truth;
    }
    case "later":
      return truthOf(term.force(), value, spend);
    default:
      return atomTruth(term, value, spend);
  }
}

export function atomTruth(atom: Atom, value: Json, spend: Spend): Truth {
  if (atom.op === "opaque") return undefined;
  if (atom.kind !== kindOf(value)) return false;
  const [list, object] = [value as Json[], value as JsonObject];
  switch (atom.op) {
    case "kind":
      return true;
    case "among":
      return atom.values.has(canonical(value));
    case "above":
      return compareNumbers(value as Numeric, atom.limit) >= (atom.inclusive ? 0 : 1);
    case "multiple":
      return isMultiple(atom.rounded ? Number(value) : (value as Numeric), atom.of);
    case "size":
      return (atom.kind === "object" ? Object.keys(object) : [...list]).length >= atom.least;
    case "matches":
      return isMatch(atom, value as string);
    case "item":
      return atom.index < list.length && truthOf(atom.term, list[atom.index]!, spend);
    case "count":
      return atLeast(atom.least, list.slice(atom.from), (item) => truthOf(atom.term, item, spend));
    case "repeats":
      return new Set(list.map(canonical)).size < list.length;
    case "member":
      return Object.hasOwn(object, atom.key) && truthOf(atom.term, object[atom.key]!, spend);
    case "some":
      return atLeast(1, Object.keys(object), (key) => {
        const isAmongKeys = truthOf(atom.keys, key, spend);
        return isAmongKeys === false ? false : truthOf(atom.term, object[key]!, spend) && isAmongKeys;
      });
  }
}

/** Whether `least` of the parts are true. It stops as soon as that is settled. */
export function atLeast<Part>(least: number, parts: Part[], truth: (part: Part) => Truth): Truth {
  let [certain, possible] = [0, parts.length];
  for (const part of parts) {
    if (certain >= least || possible < least) break;
    const result = truth(part);
    if (result === true) certain++;
    else if (result === false) possible--;
  }
  return certain >= least ? true : possible < least ? false : undefined;
}
