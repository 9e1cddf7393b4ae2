import { conjunctionOf, synthesise, type Conjunction } from "../../checks/conjunction.js";
import { typesStatedBy } from "../../checks/inference.js";
import { holdsExactIntegers, isRounded } from "../../checks/keywords/numbers.js";
import { within, type Place } from "../../load/fault.js";
import type { Json } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { clausesOf, type Clause } from "../../solver/meaning/clauses.js";
import { fingerprintOf } from "../fingerprint.js";
import { both, opposite, type Pair } from "../sides.js";
import { createMatching } from "./matching.js";
import type { Comparison } from "./position.js";
import { branchText, conditionText, quoted } from "./wording.js";

interface Written {
  schema: Schema;
  context: Conjunction;
  clause: Clause;
  /** Its place among the schema's clauses, which is the same in every reading. */
  index: number;
}

/** Keywords that say the same thing in other ways share a family. */
const FAMILIES: Partial<Record<keyof Schema, string>> = {
  exclusiveMinimum: "minimum",
  exclusiveMaximum: "maximum",
  const: "enum",
  oneOf: "union",
  anyOf: "union",
  rules: "rule",
};

/** Reports each clause that came, went or changed, among those that `include` picks. */
export function compareClauses(comparison: Comparison, include: (keyword: string, schema: Schema) => boolean): void {
  const { terms } = comparison.reading;
  const written = both((side): Written[] => {
    const context = conjunctionOf([...comparison.position.own[side], ...comparison.position.around[side]]);
    return comparison.all[side].flatMap((schema) =>
      clausesOf(schema, context, comparison.reading).map((clause, index) => ({ schema, context, clause, index })),
    );
  });
  const familyOf = ({ keyword }: Clause): string => FAMILIES[keyword] ?? keyword;
  const identityOf = ({ schema, clause }: Written): string =>
    clause.keyword === "since" ? `since ${schema.since}` : String(clause.term.id);

  const present = both((side) => new Set(written[side].map(identityOf)));
  const differing = both((side) =>
    written[side]
      .filter(({ schema, clause }) => comparison.own[side].includes(schema) && include(clause.keyword, schema))
      .filter((one) => !present[opposite(side)].has(identityOf(one))),
  );

  function report(change: Partial<Pair<Written>>): void {
    const { clause } = (change.new ?? change.old)!;
    comparison.report({
      kind: familyOf(clause).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      message: messageOf(change),
      detail: [change.old, change.new].map((one) => one && detailOf(one)).join("\n"),
      place: change.new ? placeOf(change.new) : comparison.position.place,
      focus({ reader, reading }) {
        const one = change[reader];
        return one ? terms.not(clausesOf(one.schema, one.context, reading)[one.index]!.term) : terms.never;
      },
      keyword: clause.keyword === "rules" ? `rule:${clause.key}` : undefined,
      maybeWording: true,
    });
  }

  const { pairs, unpaired, joinBy } = createMatching(differing);
  joinBy(({ clause }) => `${familyOf(clause)} ${clause.key}`);
  // Findings draw on one stream of samples, so their order can decide which of them gets a witness.
  const predecessors = new Map(pairs.map((pair) => [pair.new, pair.old]));
  for (const next of differing.new) report({ old: predecessors.get(next), new: next });
  for (const old of unpaired.old) report({ old });
}

function messageOf({ old, new: next }: Partial<Pair<Written>>): string {
  const [before, after] = [old, next].map((one) => one && wordsOf(one));
  const phrase = ({ name, value }: Words): string => (value === undefined ? name : `${name} ${value}`);
  if (next?.schema.never) return "it now accepts no value";
  if (old?.schema.never) return "it now accepts values, where it accepted none";
  if (before === undefined) return `new ${phrase(after!)}`;
  if (after === undefined) return `the ${phrase(before)} was dropped`;
  if (phrase(before) === phrase(after)) {
    const rounds = isRounded(next!.context);
    const isByRounding = rounds !== isRounded(old!.context) && detailOf(old!) === detailOf(next!);
    const how = `is ${rounds ? "now" : "no longer"} checked after rounding to a double`;
    return `the ${phrase(after)} ${isByRounding ? how : "changed"}`;
  }
  if (before.name === after.name) return `the ${after.name} changed from ${before.value} to ${after.value}`;
  return `the ${phrase(before)} was replaced by the ${phrase(after)}`;
}

interface Words {
  name: string;
  value?: string;
}

function wordsOf({ schema, context, clause: { keyword, key } }: Written): Words {
  switch (keyword) {
    case "type": {
      const integer = holdsExactIntegers(context) ? "64-bit integer" : "integer";
      const types = typesStatedBy(schema)?.map((type) => (type === "integer" ? integer : type));
      return { name: "type", value: types?.join(" or ") };
    }
    case "since":
      return { name: "x-since", value: schema.since! };
    case "rules":
      return { name: `rule ${quoted(key!)}` };
    case "if":
      return { name: `condition for when ${conditionText(schema.if!)}` };
    case "dependentRequired":
      return { name: `dependentRequired of ${quoted(key!)}`, value: quoted(schema.dependentRequired!.get(key!)!) };
    case "dependentSchemas":
      return { name: `dependentSchemas of ${quoted(key!)}` };
    case "anyOf":
    case "oneOf": {
      const branches = schema[keyword]!;
      const texts =
        branches.length > 4 ? `${branches.length} branches` : branches.map((branch) => branchText([branch])).join("; ");
      return { name: `"${keyword}" constraint`, value: `(${texts})` };
    }
    case "not":
    case "contains":
    case "propertyNames":
      return { name: `"${keyword}" constraint` };
    default:
      return { name: keyword, value: quoted(schema[keyword] as Json) };
  }
}

function detailOf({ schema, clause: { keyword, key } }: Written): string {
  if (keyword === "rules") return schema.rules!.find(({ id }) => id === key)!.rule;
  if (keyword === "pattern") return schema.pattern!;
  const { ifTrue, ifFalse, minContains, maxContains } = schema;
  const companions =
    keyword === "if" ? { ifTrue, ifFalse } : keyword === "contains" ? { minContains, maxContains } : {};
  return fingerprintOf([synthesise(schema, { [keyword]: schema[keyword], ...companions })]);
}

function placeOf({ schema, clause: { keyword, key } }: Written): Place {
  if (keyword !== "rules") return within(schema.place, keyword === "since" ? "x-since" : keyword);
  const index = schema.rules!.findIndex(({ id }) => id === key);
  return within(schema.place, "x-rules", index);
}
