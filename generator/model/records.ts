import { type Conjunction, conjunctionOf, expand } from "../checks/conjunction.js";
import {
  conditionalsOf,
  declarationsIn,
  isSensitive,
  itemOf,
  mayApply,
  memberOf,
  prefixLength,
  requiredOf,
  typesOf,
  valuesOf,
} from "../checks/inference.js";
import { rangeOfFormat } from "../checks/keywords/numbers.js";
import { below } from "../checks/name-paths.js";
import { pascal } from "../checks/names.js";
import { comparesAsDouble } from "../checks/tags.js";
import { type Json, isScalar, jsonText } from "../load/json.js";
import { boundsOf } from "../load/subschemas.js";
import { membersOf } from "./members.js";
import type { Field, RecordType, Shape, TupleType } from "./model.js";
import type { Modeller } from "./modelling.js";
import { fieldWords } from "./naming.js";
import { usageNotes } from "./notes.js";
import { structureOf } from "./references.js";

export function recordOf(modeller: Modeller, conjunction: Conjunction, name: string): RecordType {
  const { fields, extra } = membersOf(conjunction);
  const required = requiredOf(conjunction);
  const words = fieldWords([...fields.keys()]);
  const conditional = declarationsIn(conditionalsOf(conjunction));
  return {
    kind: "record",
    fields: [...fields].map(([key, member], index): Field => {
      const described = member ?? memberOf(conjunction, key);
      const elsewhere = conditional.get(key) ?? [];
      // A key that only conditions describe takes its notes from the first, and a default only if they all give it.
      const isOwn = conjunction.parts.some(({ properties }) => properties?.has(key));
      const notes = usageNotes(modeller.planner, isOwn ? described.roots : elsewhere.slice(0, 1));
      const defaults = isOwn
        ? []
        : elsewhere.map((schema) => jsonText([usageNotes(modeller.planner, [schema]).default]));
      if (new Set(defaults).size > 1) notes.default = undefined;
      const values = required.has(key) && member !== undefined ? valuesOf(member) : undefined;
      return {
        key,
        words: words[index]!,
        shape:
          member === undefined
            ? { kind: "any", why: "fallback" }
            : modeller.shapeOf(member, member.all, below(name, pascal(key))),
        required: required.has(key),
        fixed: values?.length === 1 && comparesAsDouble(values[0]!) ? { value: values[0] } : undefined,
        sensitive: [described, ...elsewhere.map(expand)].some(isSensitive),
        notes,
        schemas: described.roots,
      };
    }),
    extra: extra && modeller.shapeOf(extra, [], below(name, "Value")),
  };
}

export function mapOf(modeller: Modeller, conjunction: Conjunction, extra: Conjunction): Shape {
  const names = conjunctionOf(conjunction.parts.flatMap(({ propertyNames }) => propertyNames ?? []));
  const isEnum = typesOf(names).join() === "string" && (valuesOf(names)?.length ?? 0) > 1;
  const key = isEnum ? modeller.shapeOf(names) : undefined;
  return { kind: "map", value: modeller.shapeOf(extra), key: key?.kind === "ref" ? key.type : undefined };
}

/** The positions of a tuple, up to the first that can't be filled, and what may follow them. */
export function itemsOf(conjunction: Conjunction): { prefix: Conjunction[]; rest?: Conjunction } {
  const { parts } = conjunction;
  const most = boundsOf(parts, "Items").max;
  const prefix: Conjunction[] = [];
  for (let index = 0; index < prefixLength(conjunction); index++) {
    const item = itemOf(conjunction, index);
    if (index >= most || typesOf(item).length === 0) return { prefix };
    prefix.push(item);
  }
  const evaluatesMore = mayApply(conjunction).some(
    (schema) => (schema.contains ?? schema.if ?? schema.items ?? schema.anyOf ?? schema.oneOf) !== undefined,
  );
  const closers = parts.flatMap(({ unevaluatedItems }) => unevaluatedItems ?? []);
  const rest = evaluatesMore || closers.length === 0 ? itemOf(conjunction, prefix.length) : expand(closers[0]!);
  return {
    prefix,
    rest: (prefix.length > 0 && prefix.length >= most) || typesOf(rest).length === 0 ? undefined : rest,
  };
}

export function tupleOf(modeller: Modeller, conjunction: Conjunction): TupleType {
  const { prefix, rest } = itemsOf(conjunction);
  return {
    kind: "tuple",
    items: prefix.map((item, index) => ({
      shape: modeller.shapeOf(item),
      required: index < boundsOf(conjunction.parts, "Items").min,
      notes: usageNotes(modeller.planner, item.roots),
    })),
    rest: rest && modeller.shapeOf(rest),
  };
}

/** Whether a constructor can spell `value` as a literal of the shape. */
export function canSpell(held: Shape, value: Json | undefined): value is string | number | boolean {
  if (!isScalar(value) || value === null) return false;
  const shape = structureOf(held);
  switch (shape.kind) {
    case "boolean":
    case "number":
    case "string":
      return (
        typeof value === shape.kind &&
        String(value).isWellFormed() &&
        ((shape.literals as Json[] | undefined)?.includes(value) ?? true)
      );
    case "integer": {
      const { min = -Infinity, max = Infinity } = rangeOfFormat(shape.width) ?? {};
      if (typeof value !== "number" || !Number.isSafeInteger(value)) return false;
      return value >= min && value <= max && (shape.literals?.includes(value) ?? true);
    }
    case "enum":
      return shape.members.some((member) => member.value === value);
    default:
      return false;
  }
}
