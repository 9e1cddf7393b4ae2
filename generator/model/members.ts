import { type Conjunction, conjunctionOf, expand, groupsOf, synthesiseOnce } from "../checks/conjunction.js";
import { conditionalsOf, declarationsIn, declaredKeys, memberOf, typesOf } from "../checks/inference.js";
import { ruledOut } from "../checks/tags.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { inPlace, plainKey, statedBy } from "../load/subschemas.js";
import { hasStructure, isMarked } from "./narrowing.js";

/** What an object can hold. A value of `undefined` is one that no type describes. */
export interface Members {
  fields: Map<string, Conjunction | undefined>;
  /** Absent when there can be no other keys. */
  extra?: Conjunction;
}

/** A key that conditions describe in more ways than this holds `any`. */
const MOST_ALTERNATIVES = 24;

export function membersOf(conjunction: Conjunction): Members {
  const { parts } = conjunction;
  const conditionals = conditionalsOf(conjunction);
  const required = new Set(statedBy(parts, "required").flat());
  const closure = closureOf(conjunction);
  const fields: Members["fields"] = new Map();

  const declared = new Set(declaredKeys(parts));
  const declarations = declarationsIn(closure?.evaluators ?? conditionals);
  const inBothOutcomes = new Set(parts.flatMap(keysOfBothOutcomes));
  const conditionalKeys = declaredKeys([...conditionals, ...(closure?.evaluators ?? [])]);
  for (const key of new Set([...declared, ...required, ...conditionalKeys])) {
    const member = memberOf(conjunction, key);
    if (typesOf(member).length === 0 && !required.has(key)) continue;
    const written = declarations.get(key);
    if (written === undefined || declared.has(key) || member.roots.some(hasStructure)) {
      fields.set(key, member);
      continue;
    }
    // Where no condition that describes the key holds, it is as free as any unknown key.
    const described = written.filter(({ never }) => !never);
    const alternatives = [...new Map(described.map((schema) => [samenessKey(schema), schema])).values()];
    if (alternatives.length === 0 && !required.has(key)) continue;
    const otherwise = closure?.rest ?? (inBothOutcomes.has(key) ? undefined : true);
    const either = alternatives.length === 0 ? [] : [anyOf(alternatives, otherwise)];
    fields.set(key, alternatives.length > MOST_ALTERNATIVES ? undefined : conjunctionOf([...member.roots, ...either]));
  }

  const rests = parts.flatMap(({ patternProperties, additionalProperties }) =>
    patternProperties?.size
      ? anyOf([...patternProperties.values()], additionalProperties ?? true)
      : (additionalProperties ?? []),
  );
  const skipped =
    closure !== undefined && declaredKeys(closure.evaluators).some((key) => !fields.has(key) && !closure.rest.never);
  const extra = conjunctionOf([...rests, ...(closure === undefined || skipped ? [] : [closure.rest])]);
  return { fields, extra: typesOf(extra).length === 0 ? undefined : extra };
}

/** Equal for schemas that are one, or that say the same without subschemas, apart from a list's items. */
function samenessKey(schema: Schema): string {
  const conjunction = expand(schema);
  const [part] = conjunction.parts;
  if (part === undefined || conjunction.all.some((each) => isMarked(each, []))) return `${schema.id}`;
  const isInline = conjunction.all.length === 1;
  const plain = isInline ? plainKey({ ...part, items: undefined }) : undefined;
  if (plain === undefined) return conjunction.key;
  return part.items === undefined ? plain : `${plain} of ${samenessKey(part.items)}`;
}

/** The keys that both outcomes of a schema's `if` describe. */
function keysOfBothOutcomes({ ifTrue, ifFalse }: Schema): string[] {
  if (ifTrue === undefined || ifFalse === undefined) return [];
  const otherwise = new Set(declaredKeys(expand(ifFalse).parts));
  return declaredKeys(expand(ifTrue).parts).filter((key) => otherwise.has(key));
}

/** An `unevaluatedProperties` that applies to every key that none of `evaluators` has under `properties`. */
function closureOf({ parts, chosen }: Conjunction): { rest: Schema; evaluators: Schema[] } | undefined {
  const owner = parts.findLast((part) => part.unevaluatedProperties !== undefined);
  if (owner === undefined || expand(owner.unevaluatedProperties!).parts.length === 0) return undefined;
  const evaluating = (schema: Schema): Schema[] => {
    const passedOver = groupsOf(schema).flatMap((group) => ruledOut(group, chosen));
    return inPlace(schema).filter((child) => child !== schema.not && !passedOver.includes(child));
  };
  const evaluators = [...reachable([owner], evaluating)];
  const mayBeUnknown = (schema: Schema): boolean =>
    schema.open === true && groupsOf(schema).some(({ key, branches }) => !branches.includes(chosen.get(key)!));
  const takesOthers = evaluators.some(
    (schema) =>
      schema.patternProperties !== undefined ||
      mayBeUnknown(schema) ||
      [schema.additionalProperties, schema === owner ? undefined : schema.unevaluatedProperties].some(
        (rest) => rest !== undefined && !rest.never,
      ),
  );
  return takesOthers ? undefined : { rest: owner.unevaluatedProperties!, evaluators };
}

/** A schema for a value of any of `alternatives`, or of `otherwise`. */
function anyOf(alternatives: Schema[], otherwise: Schema | true | undefined): Schema {
  const [first] = alternatives as [Schema];
  const last =
    otherwise === true ? synthesiseOnce(first, "true", () => ({})) : otherwise?.never ? undefined : otherwise;
  const branches = last === undefined ? alternatives : [...alternatives, last];
  if (branches.length === 1) return first;
  return synthesiseOnce(first, `anyOf ${branches.map(({ id }) => id).join()}`, () => ({
    anyOf: [...new Set(branches)],
  }));
}
