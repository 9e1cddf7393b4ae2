import { expand, groupsOf, type Conjunction, type Group } from "../../checks/conjunction.js";
import { kindsOf, typesStatedBy } from "../../checks/inference.js";
import { noteOn } from "../../checks/keywords/listed.js";
import { assertedRange, holdsExactIntegers, isRounded, type IntegerRange } from "../../checks/keywords/numbers.js";
import { areApart } from "../../checks/overlap.js";
import { STRING_FORMATS } from "../../checks/patterns/formats.js";
import { groupTagging, tagValuesOf } from "../../checks/tags.js";
import { kindOf, type Json, type Kind } from "../../load/json.js";
import { remember } from "../../load/maps.js";
import type { Numeric, Schema } from "../../load/schema.js";
import type { Term, Terms } from "../term.js";
import type { Reading } from "./reading.js";
import { afterRounding } from "./rounding.js";

/** What one keyword asks of a value, or one entry of it if there is a `key`. */
export interface Clause {
  keyword: keyof Schema;
  key?: string;
  term: Term;
}

const SAFE: IntegerRange = { min: BigInt(Number.MIN_SAFE_INTEGER), max: BigInt(Number.MAX_SAFE_INTEGER) };
const EXACT: IntegerRange = { min: -(2n ** 63n), max: 2n ** 64n - 1n };

const SIZES = [
  ["Length", "string"],
  ["Items", "array"],
  ["Properties", "object"],
] as const;

/**
 * A schema's clauses, apart from those about its members and items. `context` is all that applies to the same value,
 * which decides how wide an integer may be and what a union's tag is.
 */
export function clausesOf(schema: Schema, context: Conjunction, reading: Reading): Clause[] {
  const { terms, accepts, part } = reading;
  const { and, or, not, implies } = terms;
  const clauses: Clause[] = [];
  const add = (keyword: keyof Schema, term: Term, key?: string): unknown => clauses.push({ keyword, key, term });
  const addFor = (kind: Kind, keyword: keyof Schema, term: Term, key?: string): unknown =>
    add(keyword, implies(terms.kind(kind), term), key);
  const read = <Value extends Json>(value: Value): Value | number =>
    typeof value === "bigint" && isRounded(context) ? Number(value) : value;

  if (schema.since !== undefined) add("since", reading.admits(schema.since) ? terms.always : terms.never);
  if (schema.never) add("type", terms.never);
  const types = typesStatedBy(schema);
  if (types !== undefined) {
    const integer = (): Term => integerWithin(holdsExactIntegers(context) ? EXACT : SAFE, terms);
    add("type", or(types.map((type) => (type === "integer" ? integer() : terms.kind(type)))));
  }
  if (schema.const !== undefined && !schema.open) add("const", terms.among([read(schema.const)]));
  if (schema.enum !== undefined) {
    const tooNew = schema.enum.filter((value) => !reading.admits(noteOn(schema, value)?.since));
    add("enum", and([schema.open ? terms.always : terms.among(schema.enum.map(read)), not(terms.among(tooNew))]));
  }

  const bound = (keyword: keyof Schema, limit: Numeric | undefined, holds: boolean, inclusive: boolean): void => {
    const above = limit === undefined ? undefined : terms.above(read(limit), inclusive);
    if (above !== undefined) addFor("number", keyword, holds ? above : not(above));
  };
  bound("minimum", schema.minimum, true, true);
  bound("exclusiveMinimum", schema.exclusiveMinimum, true, false);
  bound("maximum", schema.maximum, false, false);
  bound("exclusiveMaximum", schema.exclusiveMaximum, false, true);
  if (schema.multipleOf !== undefined) addFor("number", "multipleOf", terms.multiple(schema.multipleOf));
  for (const [measure, kind] of SIZES) {
    const [min, max] = [schema[`min${measure}`], schema[`max${measure}`]];
    if (min !== undefined) addFor(kind, `min${measure}`, terms.size(kind, min));
    if (max !== undefined) add(`max${measure}`, not(terms.size(kind, max + 1)));
  }
  if (schema.pattern !== undefined) addFor("string", "pattern", terms.matches(schema.pattern));
  const range = assertedRange(schema);
  if (range !== undefined) addFor("number", "format", integerWithin(range, terms));
  const format = schema.assertsFormat ? formatTerm(schema.format!, terms) : undefined;
  if (format !== undefined) addFor("string", "format", format);

  if (schema.uniqueItems) add("uniqueItems", not(terms.repeats));
  if (schema.contains !== undefined) {
    const { contains, minContains = 1, maxContains } = schema;
    const tooMany = maxContains === undefined ? terms.never : terms.count(0, part([contains]), maxContains + 1);
    addFor("array", "contains", and([terms.count(0, part([contains]), minContains), not(tooMany)]));
  }
  if (schema.propertyNames) add("propertyNames", terms.everyMember(not(part([schema.propertyNames])), terms.never));
  for (const [key, keys] of schema.dependentRequired ?? []) {
    add("dependentRequired", implies(terms.has(key), and(keys.map(terms.has))), key);
  }
  for (const [key, dependent] of schema.dependentSchemas ?? []) {
    add("dependentSchemas", implies(terms.has(key), accepts([dependent])), key);
  }

  for (const group of groupsOf(schema)) add(group.keyword, sharedUnionTerm(group, context, reading));
  if (schema.not !== undefined) add("not", not(accepts([schema.not])));
  if (schema.if !== undefined) {
    const condition = accepts([schema.if]);
    const [ifTrue, ifFalse] = [schema.ifTrue, schema.ifFalse].map((outcome) => accepts(outcome ? [outcome] : []));
    add("if", and([implies(condition, ifTrue!), implies(not(condition), ifFalse!)]));
  }
  for (const rule of schema.rules ?? []) add("rules", reading.passes(schema, rule), rule.id);
  return isRounded(context)
    ? clauses.map((clause) => ({ ...clause, term: afterRounding(clause.term, terms) }))
    : clauses;
}

function integerWithin({ min, max }: IntegerRange, terms: Terms): Term {
  return terms.and([terms.multiple(1), terms.not(terms.above(max, false)), terms.above(min, true)]);
}

function formatTerm(name: string, terms: Terms): Term | undefined {
  const format = STRING_FORMATS.get(name);
  if (format === undefined) return undefined;
  const { pattern, maxLength, leapSecondAt } = format;
  const parts: Term[] = [terms.matches(pattern)];
  if (maxLength !== undefined) parts.push(terms.not(terms.size("string", maxLength + 1)));
  if (leapSecondAt !== undefined)
    parts.push(terms.implies(terms.matches(`^.{${leapSecondAt + 6}}60`), terms.opaque(`leap second ${leapSecondAt}`)));
  return terms.and(parts);
}

const unions = new WeakMap<Reading, Map<string, Term>>();

/** Each branch of a large union is a context for it, and only the tags that a context requires make a difference. */
function sharedUnionTerm(group: Group, context: Conjunction, reading: Reading): Term {
  const required = context.parts.flatMap((part) => part.required ?? []);
  const first = required.length > 0 && group.branches.find((branch) => kindsOf(expand(branch)).includes("object"));
  const tags = required.filter((key) => first && tagValuesOf(expand(first), key));
  const known = remember(unions, reading, () => new Map<string, Term>());
  return remember(known, JSON.stringify([reading.classOf(group.owner), group.keyword, tags]), () =>
    unionTerm(group, context, reading),
  );
}

function unionTerm(group: Group, context: Conjunction, { terms, accepts }: Reading): Term {
  const branches = group.branches.map((branch) => accepts([branch]));
  const plain = (): Term =>
    group.keyword === "anyOf" || areApart(group.branches.map(expand)) ? terms.or(branches) : terms.exactlyOne(branches);
  const tagging = group.keyword === "oneOf" || group.owner.open ? groupTagging(group, context) : undefined;
  if (tagging === undefined) return plain();

  // No object has two tags, so there `oneOf` is `anyOf`.
  const tags = tagging.tags.flat();
  const unknownTag = terms.and([terms.or(tags.map(kindOf).map(terms.kind)), terms.not(terms.among(tags))]);
  const forObjects = terms.or([...branches, group.owner.open ? terms.member(tagging.key, unknownTag) : terms.never]);
  const onlyObjects = tagging.branches.every((branch) => kindsOf(branch).length === 1);
  if (onlyObjects && tagging.branches.length === branches.length) return forObjects;
  const isObject = terms.kind("object");
  return terms.or([terms.and([isObject, forObjects]), terms.and([terms.not(isObject), plain()])]);
}
