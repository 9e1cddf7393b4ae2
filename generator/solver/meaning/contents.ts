import type { Conjunction } from "../../checks/conjunction.js";
import { declaredKeys, itemOf, memberOf, prefixLength } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import type { Term } from "../term.js";
import type { Reading } from "./reading.js";
import { unevaluatedTerms } from "./unevaluated.js";

/** What a conjunction asks of a value's members and items. As in the plan, parts that describe one of them do so together. */
export function contentsOf(conjunction: Conjunction, reading: Reading): Term[] {
  const { terms, part } = reading;
  const { parts } = conjunction;
  const required = parts.flatMap((schema) => schema.required ?? []);
  const named = [...new Set([...declaredKeys(parts), ...required])];
  const prefix = prefixLength(conjunction);
  return [
    ...required.map((key) => terms.implies(terms.kind("object"), terms.has(key))),
    ...named.map((key) => terms.ifMember(key, part(memberOf(conjunction, key).roots))),
    ...otherMembers(parts, named, reading),
    ...Array.from({ length: prefix }, (_, index) => terms.ifItem(index, part(itemOf(conjunction, index).roots))),
    terms.everyItem(prefix, part(itemOf(conjunction, prefix).roots)),
    ...parts.flatMap((schema) => unevaluatedTerms(schema, reading)),
  ];
}

function otherMembers(parts: Schema[], named: string[], { terms, part }: Reading): Term[] {
  if (!parts.some((schema) => schema.additionalProperties ?? schema.patternProperties)) return [];
  const { and, not, among, matches, everyMember } = terms;
  const unnamed = not(among(named));
  const patterned = parts.filter(({ patternProperties }) => patternProperties?.size);
  const additional = (holders: Schema[]): Term => part(holders.flatMap((schema) => schema.additionalProperties ?? []));
  return [
    everyMember(unnamed, additional(parts.filter((schema) => !patterned.includes(schema)))),
    ...patterned.flatMap((schema) => {
      const patterns = [...schema.patternProperties!];
      const unmatched = patterns.map(([pattern]) => not(matches(pattern)));
      return [
        ...patterns.map(([pattern, child]) => everyMember(and([unnamed, matches(pattern)]), part([child]))),
        everyMember(and([unnamed, ...unmatched]), additional([schema])),
      ];
    }),
  ];
}
