import { expand, groupsOf } from "../../checks/conjunction.js";
import { prefixLength } from "../../checks/inference.js";
import { areApart } from "../../checks/overlap.js";
import { isObject } from "../../load/json.js";
import { remember, groupByEach } from "../../load/maps.js";
import { type Schema, listedBy } from "../../load/schema.js";
import { constrains, looksInside, keysNamedBy } from "../../load/subschemas.js";
import { isMatch } from "../machine.js";
import type { Term, Terms } from "../term.js";
import { applyingUnder } from "./applying.js";
import { classOfAll } from "./equivalence.js";
import type { Reading, Applying, Declared } from "./reading.js";
import { remainingMembers } from "./unevaluated.js";

/** The schemas that describe one value: those that do for certain, and those that may. */
interface Described {
  sure: Schema[];
  possible: Schema[];
}

/** What one of an object's or a list's schemas says about a place in it. */
type Contribution = (part: Schema) => Partial<Described>;

export function createDeclared(reading: Reading): Declared {
  const { terms, classOf } = reading;
  const { always, never, and, or, not, implies } = terms;

  function declared({ sure, possible }: Described, alsoDeclared: string[] = []): Term {
    const names = [sure, possible].map((schemas) => classOfAll(schemas, classOf));
    if (![...sure, ...possible].some(declaresAnything)) return always;
    return terms.later(`declared ${reading.name} ${JSON.stringify([names, alsoDeclared])}`, () => {
      const [certain, all] = [applyingAmong(sure, []), applyingAmong(sure, possible)];
      return and([
        ...[...certain].map(([part, guard]) => implies(guard, knownTo(part, reading))),
        implies(or(sure.map(closes)), onlyDeclaredKeys(all, alsoDeclared)),
        ...placesOf(certain, all),
      ]);
    });
  }

  function applyingAmong(sure: Schema[], possible: Schema[]): Applying {
    const conditionOf = (schema: Schema): Term => (sure.includes(schema) ? always : reading.accepts([schema]));
    const conditions = [...sure, ...possible].map((schema): [Schema, Term] => [schema, conditionOf(schema)]);
    return applyingUnder(conditions, reading);
  }

  function declaresAnything(schema: Schema): boolean {
    return [...reading.applying(schema).keys()].some(
      (part) => part.open || looksInside(part) || part.unevaluatedProperties || part.unevaluatedItems,
    );
  }

  const closings = new Map<Schema, Term>();

  /** When the schema lists an object's keys. One that lists none is a free-form map, where any key is declared. */
  function closes(schema: Schema): Term {
    return remember(closings, schema, () => {
      const { properties, patternProperties, additionalProperties, refs = [], allOf = [] } = schema;
      if (properties?.size || patternProperties?.size || (properties && !additionalProperties)) return always;
      const unions = [schema.anyOf, schema.oneOf].filter((branches) => branches !== undefined);
      return or([
        ...[...refs, ...allOf].map(closes),
        ...unions.map((branches) => and(branches.map((branch) => implies(reading.accepts([branch]), closes(branch))))),
        schema.if && schema.ifTrue ? and([reading.accepts([schema.if]), closes(schema.ifTrue)]) : never,
        schema.if && schema.ifFalse ? and([not(reading.accepts([schema.if])), closes(schema.ifFalse)]) : never,
      ]);
    });
  }

  function onlyDeclaredKeys(all: Applying, alsoDeclared: string[]): Term {
    const named = new Map(alsoDeclared.map((key) => [key, [always]]));
    const patterns: Term[] = [];
    const freeing: Term[] = [];
    for (const [part, guard] of all) {
      for (const key of namedKeys(part)) remember(named, key, () => []).push(guard);
      patterns.push(...[...(part.patternProperties?.keys() ?? [])].map(terms.matches));
      if (describesMembers(part)) freeing.push(guard);
    }
    for (const [part, guard] of all) if ((part.minProperties ?? 0) > named.size) freeing.push(guard);
    return or([remainingMembers(named, or(patterns), never, terms), ...freeing]);
  }

  /** What is asked of each member and item. */
  function placesOf(certain: Applying, all: Applying): Term[] {
    // An `if` only asks about a member; it doesn't say what the member holds.
    const parts = [...all.keys()].filter((part) => constrains(part) && part.parent?.keyword !== "if");
    const exclusive = [...certain]
      .flatMap(([part, guard]) => (guard === always ? groupsOf(part) : []))
      .filter(({ keyword, branches }) => keyword === "oneOf" || areApart(branches.map(expand)))
      .map(({ branches }) => new Set(branches.map((branch) => reading.accepts([branch]))));

    /**
     * That one member or item is declared. `at` turns a set of its values into a set of whole values. Which schemas describe
     * it may depend on the branch that the whole value takes, and then there is a case for each branch.
     */
    function place(contribute: Contribution, at: (term: Term) => Term, among = parts): Term {
      const base: Described = { sure: [], possible: [] };
      const guarded = new Map<Term, Schema[]>();
      for (const part of among) {
        const { sure = [], possible = [] } = contribute(part);
        const guard = certain.get(part);
        base.possible.push(...possible);
        if (guard === always) base.sure.push(...sure);
        else if (guard === undefined) base.possible.push(...sure);
        else if (sure.length > 0) remember(guarded, guard, () => []).push(...sure);
      }
      const conditional = [...guarded.values()].flat();
      if (!conditional.some(declaresAnything))
        return at(declared({ ...base, possible: [...base.possible, ...conditional] }));
      const guards = [...guarded.keys()];
      const cases = [...guarded].map(
        ([guard, sure]) => [guard, at(declared({ ...base, sure: [...base.sure, ...sure] }))] as const,
      );
      // In this form a question about one branch needs no look at the others.
      if (exclusive.some((branches) => guards.every((guard) => branches.has(guard))))
        return and([...cases.map(([guard, term]) => implies(guard, term)), or([...guards, at(declared(base))])]);
      const several = and([or(guards), not(terms.exactlyOne(guards))]);
      const merged = declared({ sure: base.sure, possible: [...base.possible, ...conditional] });
      return or([
        ...cases.map(([guard, term]) => and([guard, term])),
        and([not(or(guards)), at(declared(base))]),
        and([several, at(merged)]),
      ]);
    }

    const declarers = groupByEach(parts, (part) => part.properties?.keys() ?? []);
    const general = parts.filter((part) => part.patternProperties ?? describesMembers(part));
    const keys = [...declarers.keys()];
    const patterns = [...new Set(parts.flatMap(({ patternProperties }) => [...(patternProperties?.keys() ?? [])]))];
    const unnamed = not(terms.among(keys));
    const prefix = prefixLength({ parts });
    return [
      ...keys.map((key) =>
        place(forKey(key, terms), (term) => terms.ifMember(key, term), [
          ...new Set([...declarers.get(key)!, ...general]),
        ]),
      ),
      ...patterns.map((pattern) =>
        place(forPattern(pattern), (term) => terms.everyMember(and([unnamed, terms.matches(pattern)]), term)),
      ),
      place(forOtherKeys, (term) => terms.everyMember(and([unnamed, not(or(patterns.map(terms.matches)))]), term)),
      ...Array.from({ length: prefix }, (_, index) => place(forIndex(index), (term) => terms.ifItem(index, term))),
      place(forIndex(prefix), (term) => terms.everyItem(prefix, term)),
    ];
  }

  return (schemas, alsoDeclared) => declared({ sure: schemas, possible: [] }, alsoDeclared);
}

/** The members of an open enum, or the branches of an open union. */
export function knownTo(part: Schema, { terms, accepts }: Reading): Term {
  if (!part.open) return terms.always;
  const members = listedBy(part);
  const unions = groupsOf(part).map(({ branches }) => terms.or(branches.map((branch) => accepts([branch]))));
  return terms.and([members === undefined ? terms.always : terms.among(members), ...unions]);
}

function namedKeys(part: Schema): string[] {
  return [
    ...keysNamedBy(part),
    ...(part.dependentSchemas?.keys() ?? []),
    ...[...(part.dependentRequired ?? [])].flat(2),
    ...[part.const, ...(part.enum ?? [])].flatMap((value) => (isObject(value) ? Object.keys(value) : [])),
  ];
}

/** `additionalProperties: true` only leaves an object open, where a schema there makes it a map. */
function describesMembers({ additionalProperties, unevaluatedProperties }: Schema): boolean {
  return present(additionalProperties, unevaluatedProperties).some((rest) =>
    expand(rest).parts.some(({ never }) => !never),
  );
}

function present(...schemas: (Schema | undefined)[]): Schema[] {
  return schemas.filter((schema) => schema !== undefined);
}

function forKey(key: string, terms: Terms): Contribution {
  return (part) => {
    const sure = present(part.properties?.get(key));
    // Whether a pattern without an automaton matches a long key can't be told.
    const doubtful: Schema[] = [];
    for (const [pattern, schema] of part.patternProperties ?? []) {
      const matches = isMatch(terms.matches(pattern), key);
      if (matches) sure.push(schema);
      else if (matches === undefined) doubtful.push(schema);
    }
    if (sure.length > 0) return { sure, possible: doubtful };
    if (doubtful.length === 0) return forOtherKeys(part);
    return { possible: [...doubtful, ...present(part.additionalProperties, part.unevaluatedProperties)] };
  };
}

function forPattern(pattern: string): Contribution {
  return ({ patternProperties, additionalProperties, unevaluatedProperties }) => ({
    sure: present(patternProperties?.get(pattern)),
    possible: [
      ...[...(patternProperties ?? [])].flatMap(([other, schema]) => (other === pattern ? [] : [schema])),
      ...(patternProperties?.has(pattern) ? [] : present(additionalProperties, unevaluatedProperties)),
    ],
  });
}

const forOtherKeys: Contribution = ({ additionalProperties, unevaluatedProperties }) => ({
  sure: present(additionalProperties),
  possible: present(unevaluatedProperties),
});

function forIndex(index: number): Contribution {
  return ({ prefixItems, items, contains, unevaluatedItems }) => ({
    sure: present(prefixItems?.[index] ?? items),
    possible: present(contains, unevaluatedItems),
  });
}
