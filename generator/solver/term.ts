import { canonical, isObject, KINDS, kindOf, type Json, type Kind } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Numeric } from "../load/schema.js";

export type Sized = "string" | "array" | "object";

export interface Matches {
  op: "matches";
  kind: "string";
  pattern: string;
}

/** A claim about one value. All but `opaque` concern one kind, and are false of the others. */
export type Atom =
  | { op: "kind"; kind: Kind }
  /** Scalars, by canonical text. */
  | { op: "among"; kind: Kind; values: Map<string, Json> }
  /** Greater than the limit, or equal to it if `inclusive`. */
  | { op: "above"; kind: "number"; limit: Numeric; inclusive: boolean }
  /** If `rounded`, it is asked of the nearest double. */
  | { op: "multiple"; kind: "number"; of: Numeric; rounded: boolean }
  /** At least this many code points, items or members. */
  | { op: "size"; kind: Sized; least: number }
  | Matches
  /** The item exists, and satisfies `term`. */
  | { op: "item"; kind: "array"; index: number; term: Term }
  /** At least `least` of the items from index `from` on satisfy `term`. */
  | { op: "count"; kind: "array"; from: number; term: Term; least: number }
  | { op: "repeats"; kind: "array" }
  /** The member exists, and satisfies `term`. */
  | { op: "member"; kind: "object"; key: string; term: Term }
  /** Some member's key satisfies `keys`, and its value `term`. */
  | { op: "some"; kind: "object"; keys: Term; term: Term }
  /** A predicate of which the solver knows only that equal names mean the same. */
  | { op: "opaque"; name: string };

type Form =
  | { op: "and" | "or"; terms: Term[] }
  /** Only ever around an atom or a `later`. */
  | { op: "not"; term: Term }
  /** Built on demand, which lets a term be about its own parts. */
  | { op: "later"; force(): Term }
  | Atom;

/** A set of JSON values. Terms that one `Terms` builds alike are the same object. */
export type Term = Form & { id: number; dual?: Term };

export type Terms = ReturnType<typeof createTerms>;

/** From this many parts on, a conjunction or a disjunction stays whole inside another, so that it isn't copied. */
export const WIDE = 64;

export function createTerms() {
  const interned = new Map<string, Term>();

  function intern(key: string, form: Form): Term {
    return remember(interned, key, () => ({ ...form, id: interned.size, dual: undefined }));
  }

  const always = intern("and ", { op: "and", terms: [] });
  const never = intern("or ", { op: "or", terms: [] });

  function join(op: "and" | "or", parts: Term[]): Term {
    const decisive = op === "and" ? never : always;
    const flat = new Set<Term>();
    for (const part of parts) {
      for (const term of part.op === op && part.terms.length < WIDE ? part.terms : [part]) {
        if (term === decisive || (term.dual !== undefined && flat.has(term.dual))) return decisive;
        flat.add(term);
      }
    }
    const terms = [...flat];
    if (terms.length === 1) return terms[0]!;
    return intern(`${op} ${Uint32Array.from(terms, ({ id }) => id).sort()}`, { op, terms });
  }

  const and = (terms: Term[]): Term => join("and", terms);
  const or = (terms: Term[]): Term => join("or", terms);

  function not(term: Term): Term {
    if (term.dual !== undefined) return term.dual;
    const dual =
      term.op === "and" || term.op === "or"
        ? join(term.op === "and" ? "or" : "and", term.terms.map(not))
        : intern(`not ${term.id}`, { op: "not", term });
    dual.dual ??= term;
    return (term.dual = dual);
  }

  const kind = (which: Kind): Term => intern(`kind ${which}`, { op: "kind", kind: which });

  function size(of: Sized, least: number): Term {
    return least <= 0 ? kind(of) : intern(`size ${of} ${least}`, { op: "size", kind: of, least });
  }

  function item(index: number, term: Term): Term {
    return term === never ? never : intern(`item ${index} ${term.id}`, { op: "item", kind: "array", index, term });
  }

  function count(from: number, term: Term, least: number): Term {
    if (least <= 0) return kind("array");
    if (term === never) return never;
    if (term === always) return size("array", from + least);
    return intern(`count ${from} ${term.id} ${least}`, { op: "count", kind: "array", from, term, least });
  }

  function member(key: string, term: Term): Term {
    return term === never ? never : intern(`member ${term.id} ${key}`, { op: "member", kind: "object", key, term });
  }

  function some(keys: Term, term: Term): Term {
    if (keys === never || term === never) return never;
    return intern(`some ${keys.id} ${term.id}`, { op: "some", kind: "object", keys, term });
  }

  /** The value equals one of these. */
  function among(values: Json[]): Term {
    return or(
      KINDS.flatMap((which) => {
        const ofKind = values.filter((value) => kindOf(value) === which);
        if (ofKind.length === 0 || which === "array" || which === "object") return ofKind.map(exactly);
        const texts = new Map(ofKind.map((value) => [canonical(value), value]));
        return intern(`among ${[...texts.keys()].sort()}`, { op: "among", kind: which, values: texts });
      }),
    );
  }

  function exactly(value: Json): Term {
    if (Array.isArray(value)) {
      const items = value.map((part, index) => item(index, exactly(part)));
      return and([size("array", value.length), not(size("array", value.length + 1)), ...items]);
    }
    if (!isObject(value)) return among([value]);
    const keys = Object.keys(value);
    const members = keys.map((key) => member(key, exactly(value[key]!)));
    return and([kind("object"), ...members, not(some(not(among(keys)), always))]);
  }

  /** Whether any of the terms holds, and whether several do. Halving keeps the second near linear in size. */
  function tally(terms: Term[]): { any: Term; several: Term } {
    if (terms.length < 2) return { any: or(terms), several: never };
    const left = tally(terms.slice(0, terms.length >> 1));
    const right = tally(terms.slice(terms.length >> 1));
    return { any: or([left.any, right.any]), several: or([left.several, right.several, and([left.any, right.any])]) };
  }

  return {
    always,
    never,
    and,
    or,
    not,
    kind,
    size,
    item,
    count,
    member,
    some,
    among,
    exactly,
    implies: (condition: Term, result: Term): Term => or([not(condition), result]),
    has: (key: string): Term => member(key, always),
    /** The member satisfies `term` if it exists. */
    ifMember: (key: string, term: Term): Term => not(member(key, not(term))),
    ifItem: (index: number, term: Term): Term => not(item(index, not(term))),
    everyMember: (keys: Term, term: Term): Term => not(some(keys, not(term))),
    everyItem: (from: number, term: Term): Term => not(count(from, not(term), 1)),
    repeats: intern("repeats", { op: "repeats", kind: "array" }),
    above: (limit: Numeric, inclusive: boolean): Term =>
      intern(`above ${limit} ${inclusive}`, { op: "above", kind: "number", limit, inclusive }),
    multiple: (of: Numeric, rounded = false): Term =>
      intern(`multiple ${of} ${rounded}`, { op: "multiple", kind: "number", of, rounded }),
    matches: (pattern: string) =>
      intern(`matches ${pattern}`, { op: "matches", kind: "string", pattern }) as Term & Matches,
    opaque: (name: string): Term => intern(`opaque ${name}`, { op: "opaque", name }),
    exactlyOne(terms: Term[]): Term {
      const { any, several } = tally(terms);
      return and([any, not(several)]);
    },
    /** Equal names must stand for equal sets. */
    later(name: string, build: () => Term): Term {
      let built: Term | undefined;
      return intern(`later ${name}`, { op: "later", force: () => (built ??= build()) });
    },
  };
}
