import type { Conjunction } from "../../checks/conjunction.js";
import { declaredKeys, itemOf, memberOf, prefixLength } from "../../checks/inference.js";
import type { Schema } from "../../load/schema.js";
import type { Term } from "../term.js";
import type { Reading } from "./reading.js";
import { unevaluatedItems, unevaluatedMembers } from "./unevaluated.js";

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
    ...parts.flatMap((schema) => unevaluated(schema, reading)),
  ];
}

function otherMembers(parts: Schema[], named: string[], { terms, part }: Reading): Term[] {
  if (!parts.some((schema) => schema.additionalProperties ?? schema.patternProperties)) return [];
  const unnamed = terms.not(terms.among(named));
  const patterned = parts.filter(({ patternProperties }) => patternProperties?.size);
  const additional = (holders: Schema[]): Term => part(holders.flatMap((schema) => schema.additionalProperties ?? []));
  return [
    terms.everyMember(unnamed, additional(parts.filter((schema) => !patterned.includes(schema)))),
    ...patterned.flatMap((schema) => {
      const patterns = [...schema.patternProperties!].map(([pattern, child]) => ({
        keys: terms.matches(pattern),
        child,
      }));
      return [
        ...patterns.map(({ keys, child }) => terms.everyMember(terms.and([unnamed, keys]), part([child]))),
        terms.everyMember(terms.and([unnamed, ...patterns.map(({ keys }) => terms.not(keys))]), additional([schema])),
      ];
    }),
  ];
}

function unevaluated(schema: Schema, reading: Reading): Term[] {
  const { terms, part } = reading;
  const orOpaque = (kind: "object" | "array", term: Term | undefined): Term =>
    term ?? terms.implies(terms.kind(kind), terms.opaque(`unevaluated ${reading.name} ${reading.classOf(schema)}`));
  const { unevaluatedProperties: members, unevaluatedItems: items } = schema;
  return [
    ...(members ? [orOpaque("object", unevaluatedMembers(schema, reading, part([members])))] : []),
    ...(items ? [orOpaque("array", unevaluatedItems(schema, reading, part([items])))] : []),
  ];
}
