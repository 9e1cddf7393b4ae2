import { declaredKeys, memberSchemas } from "../../checks/inference.js";
import { within, keyAt } from "../../load/fault.js";
import { reachable } from "../../load/graph.js";
import { groupBy } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { inPlace, statedBy, flatten, declarationsOf } from "../../load/subschemas.js";
import { childrenOf, labelOf, targetOf } from "../../solver/meaning/equivalence.js";
import type { Term } from "../../solver/term.js";
import { fingerprintOf } from "../fingerprint.js";
import { type Side, both, opposite } from "../sides.js";
import type { Lens } from "./finding.js";
import type { Comparison } from "./position.js";
import { quoted } from "./wording.js";

export function compareFields(comparison: Comparison): void {
  const { own, all, reading, position } = comparison;
  const { terms } = reading;
  const required = both((side) => new Set(statedBy(all[side], "required").flat()));
  const listed = both((side) => new Set(declaredKeys(own[side])));
  const declared = both((side) => new Set(declaredKeys(all[side])));
  // A field that moved into a branch or a condition, or out of one, is neither new nor gone.
  const describing = (schema: Schema): Schema[] => inPlace(schema).filter((part) => part !== schema.not);
  const mentioned = both((side) => {
    const schemas = [...position.own[side], ...(position.siblings?.[side] ?? [])];
    return new Set([...declared[side], ...declaredKeys([...reachable(schemas, describing)])]);
  });
  // A condition that only one edition has brings its fields with it, or takes them away.
  const outcomes = both((side) => {
    const kept = statedBy(own[opposite(side)], "if").map(reading.classOf);
    const lone = own[side].filter((part) => part.if && !kept.includes(reading.classOf(part.if)));
    return flatten(lone.flatMap(({ ifTrue, ifFalse }) => [ifTrue ?? [], ifFalse ?? []].flat()));
  });
  const { old: removed, new: added } = both((side) =>
    declaredKeys([...own[side], ...outcomes[side]]).filter((key) => !mentioned[opposite(side)].has(key)),
  );
  const schemaOf = (side: Side, key: string): Schema => declarationsOf([...own[side], ...outcomes[side]], key)[0]!;

  const absence = (key: string, { reader }: Lens): Term =>
    required[reader].has(key) ? terms.not(terms.has(key)) : terms.never;
  function presenceOrAbsence(key: string, lens: Lens): Term {
    const schemas = memberSchemas([...all[lens.reader], ...outcomes[lens.reader]], key);
    return terms.or([absence(key, lens), terms.member(key, terms.not(lens.reading.accepts(schemas)))]);
  }

  for (const key of added) {
    const schema = schemaOf("new", key);
    const isRequired = required.new.has(key) || statedBy(outcomes.new, "required").flat().includes(key);
    comparison.report({
      kind: "field-added",
      path: [key],
      message: `new ${isRequired ? "required" : "optional"} field ${quoted(key)}`,
      detail: fingerprintOf([schema]),
      place: keyAt(schema.place),
      focus: (lens) => presenceOrAbsence(key, lens),
      addition: isRequired ? undefined : { what: `field ${quoted(key)}`, since: statedBy(flatten([schema]), "since") },
    });
  }

  const undated = (schema: Schema): string => {
    const target = targetOf({ ...schema, since: undefined });
    return labelOf({ ...target, since: undefined }) + childrenOf(target, reading.classOf);
  };
  const newcomers = groupBy(added, (key) => undated(schemaOf("new", key)));
  for (const key of removed) {
    const schema = schemaOf("old", key);
    const twins = newcomers.get(undated(schema)) ?? [];
    const hint = twins.length === 1 ? `, or renamed to ${quoted(twins[0]!)}` : "";
    comparison.report({
      kind: "field-removed",
      path: [key],
      message: `the ${required.old.has(key) ? "required" : "optional"} field ${quoted(key)} was removed${hint}`,
      focus: (lens) => presenceOrAbsence(key, lens),
      atBest: "breaking",
      removal: { what: `field ${quoted(key)}`, schemas: [schema] },
    });
    const mark = markOf(schema);
    if (twins.length !== 1 || mark === undefined || [mark, "secret"].includes(markOf(schemaOf("new", twins[0]!))!))
      continue;
    comparison.report({
      kind: "sensitive",
      path: [twins[0]!],
      message: `it is not ${mark}, and may be the ${mark} field ${quoted(key)} under a new name`,
      atBest: "unproven",
      weakens: true,
    });
  }

  const demanded = new Set([...statedBy(own.old, "required"), ...statedBy(own.new, "required")].flat());
  const reported = new Set([...added, ...removed]);
  for (const key of new Set([...listed.new, ...listed.old, ...demanded])) {
    if (reported.has(key)) continue;
    if (required.old.has(key) !== required.new.has(key) && demanded.has(key)) {
      const list = own.new.find((part) => part.required?.includes(key));
      comparison.report({
        kind: required.new.has(key) ? "now-required" : "now-optional",
        path: [key],
        message: `the field ${quoted(key)} is ${required.new.has(key) ? "now" : "no longer"} required`,
        place: list ? within(list.place, "required") : (declarationsOf(all.new, key)[0]?.place ?? position.place),
        focus: (lens) => absence(key, lens),
        maybeWording: true,
      });
    }
    if (!declared.old.has(key) || !declared.new.has(key)) continue;
    // What one side declares here and the other in a base type is compared here.
    const moved = listed.old.has(key) !== listed.new.has(key) && position.around.old.length === 0;
    const compared = both((side) => declarationsOf(moved ? all[side] : own[side], key));
    comparison.descend({
      step: key,
      own: compared,
      around: both((side) => memberSchemas(all[side], key).filter((schema) => !compared[side].includes(schema))),
      enclose: (term) => terms.member(key, term),
    });
  }
}

function markOf(schema: Schema): Schema["sensitive"] {
  const marks = statedBy(flatten([schema]), "sensitive");
  return marks.includes("secret") ? "secret" : marks[0];
}
