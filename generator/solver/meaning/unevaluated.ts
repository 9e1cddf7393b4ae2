import { groupsOf } from "../../checks/conjunction.js";
import { remember } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import type { Term, Terms } from "../term.js";
import type { Reading } from "./reading.js";

/** The term doubles with each guarded pattern or `contains`. With more than this, it is opaque. */
const MAX_GUARDED = 8;

/** Sets of keys or of items, each with the condition under which it counts as evaluated. */
type Evaluated = Map<Term, Term>;

/** What a schema's `unevaluatedProperties` and `unevaluatedItems` ask. */
export function unevaluatedTerms(schema: Schema, reading: Reading): Term[] {
  const { terms, part } = reading;
  const opaque = (kind: "object" | "array"): Term =>
    terms.implies(terms.kind(kind), terms.opaque(`unevaluated ${reading.name} ${reading.classOf(schema)}`));
  const { unevaluatedProperties: members, unevaluatedItems: items } = schema;
  return [
    ...(members ? [unevaluatedMembers(schema, reading, part([members])) ?? opaque("object")] : []),
    ...(items ? [unevaluatedItems(schema, reading, part([items])) ?? opaque("array")] : []),
  ];
}

/** The values whose unevaluated members all satisfy `rest`. */
function unevaluatedMembers(schema: Schema, { terms, applying, accepts }: Reading, rest: Term): Term | undefined {
  const { always, and, or, not } = terms;
  const evaluated: Evaluated = new Map();
  const named = new Map<string, Term[]>();
  for (const [part, guard] of applying(schema)) {
    // An unknown member of an open union may have any keys.
    for (const { branches } of part.open ? groupsOf(part) : [])
      add(evaluated, always, and([guard, not(or(branches.map((branch) => accepts([branch]))))]), terms);
    if (part.additionalProperties || (part !== schema && part.unevaluatedProperties))
      add(evaluated, always, guard, terms);
    for (const pattern of part.patternProperties?.keys() ?? []) add(evaluated, terms.matches(pattern), guard, terms);
    for (const key of part.properties?.keys() ?? []) remember(named, key, () => []).push(guard);
  }
  return overGuards(evaluated, terms, (covered) => remainingMembers(named, covered, rest, terms));
}

/** Each member satisfies `rest`, unless its key is `covered`, or is `named` under a condition that holds. */
export function remainingMembers(named: Map<string, Term[]>, covered: Term, rest: Term, terms: Terms): Term {
  const { and, or, not, among, ifMember, everyMember } = terms;
  const remaining = (keys: Term): Term => everyMember(and([keys, not(covered)]), rest);
  const member = (key: string): Term => (covered === terms.never ? ifMember(key, rest) : remaining(among([key])));
  const unnamed = remaining(not(among([...named.keys()])));
  return and([unnamed, ...[...named].map(([key, guards]) => or([member(key), ...guards]))]);
}

/** The values whose unevaluated items all satisfy `rest`. */
function unevaluatedItems(schema: Schema, { terms, applying, part }: Reading, rest: Term): Term | undefined {
  const evaluated: Evaluated = new Map();
  const prefixes: [length: number, guard: Term][] = [[0, terms.always]];
  for (const [other, guard] of applying(schema)) {
    if (other.items || (other !== schema && other.unevaluatedItems)) add(evaluated, terms.always, guard, terms);
    if (other.contains && other.draft === "draft2020-12") add(evaluated, part([other.contains]), guard, terms);
    if (other.prefixItems) prefixes.push([other.prefixItems.length, guard]);
  }
  return overGuards(evaluated, terms, (covered) =>
    terms.or(prefixes.map(([length, guard]) => terms.and([guard, terms.everyItem(length, terms.or([covered, rest]))]))),
  );
}

function add(evaluated: Evaluated, set: Term, guard: Term, terms: Terms): void {
  evaluated.set(set, terms.or([evaluated.get(set) ?? terms.never, guard]));
}

/** Covering more only weakens `demand`, so it is enough that it holds for some of the sets whose guards do. */
function overGuards(evaluated: Evaluated, terms: Terms, demand: (covered: Term) => Term): Term | undefined {
  const guarded = [...evaluated].filter(([, guard]) => guard !== terms.always);
  if (guarded.length > MAX_GUARDED) return undefined;
  function choose(index: number, covered: Term): Term {
    if (covered === terms.always) return terms.always;
    if (index === guarded.length) return demand(covered);
    const [set, guard] = guarded[index]!;
    return terms.or([choose(index + 1, covered), terms.and([guard, choose(index + 1, terms.or([covered, set]))])]);
  }
  return choose(0, terms.or([...evaluated].flatMap(([set, guard]) => (guard === terms.always ? [set] : []))));
}
