import type { Conjunction } from "../checks/conjunction.js";
import { identifier, ignoreCase, pascal, settle } from "../checks/names.js";
import type { Test } from "../checks/plan.js";
import { all, isKind } from "../checks/steps.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { refTo } from "./catalogue.js";
import type { Field, NamedType, RecordType, Shape, UnionType, Variant } from "./model.js";
import { sameShape, typesIn, withoutAlias, isKnownByName } from "./references.js";

// A variant is first modelled as its whole JSON, and the plan follows that. Where a programmer would have held less, such
// as the type that a tagged branch refers to, the variant holds that in the end, and its `form` tells the difference.

/** Every type, with the schemas that it stands for. */
export interface Defined {
  conjunctions: ReadonlyMap<NamedType, Conjunction>;
  declared: ReadonlyMap<Schema, NamedType>;
  /** The envelope's root, whose variants are messages in their own right. */
  unionRoot?: Schema;
}

/** What each such variant will hold. */
export type Holdings = Map<Variant, Pick<Variant, "shape" | "form">>;

/** What is sensitive can only rule holdings out, so it may be asked before that is known. */
export function findHoldings(known: Defined): Holdings {
  const holdings: Holdings = new Map();
  for (const [{ definition }, conjunction] of known.conjunctions) {
    if (definition.kind !== "union" || (known.unionRoot && conjunction.all.includes(known.unionRoot))) continue;
    const isKeyed = isKeyedUnion(definition);
    for (const variant of definition.variants) {
      const holding = isKeyed ? keyedHolding(variant) : markedHolding(variant, known);
      if (holding !== undefined) holdings.set(variant, holding);
    }
  }
  return holdings;
}

/** The record that the variant was given for itself, if nothing about it asks for a type of its own. */
function ownRecord({ shape, unknown }: Variant): { type: NamedType; record: RecordType } | undefined {
  if (shape.kind !== "ref" || unknown) return undefined;
  const { type } = shape;
  if (type.declared || type.opaque || type.sensitive || type.definition.kind !== "record") return undefined;
  return { type, record: type.definition };
}

function markedHolding(variant: Variant, known: Defined): Pick<Variant, "shape" | "form"> | undefined {
  const own = ownRecord(variant);
  if (own === undefined || own.record.extra?.kind !== "any") return undefined;
  const { all: schemas } = known.conjunctions.get(own.type)!;
  if (schemas.some(({ lifecycle }) => lifecycle !== undefined)) return undefined;
  for (const schema of schemas.toReversed()) {
    const referred = known.declared.get(schema);
    const record = referred && withoutAlias(referred).definition;
    if (record?.kind !== "record" || record.extra?.kind !== "any" || referred!.sensitive) continue;
    // Where undeclared keys are masked, the mark would be too.
    if (own.record.sensitiveExtra || record.sensitiveExtra) continue;
    const theirs = new Map(record.fields.map((field) => [field.key, field]));
    const [mark, ...more] = own.record.fields.filter(({ key }) => !theirs.has(key));
    const isSame = (field: Field): boolean => field === mark || holdAlike(field, theirs.get(field.key)!);
    if (mark?.fixed === undefined || more.length > 0 || own.record.fields.length !== theirs.size + 1) continue;
    if (own.record.fields.every(isSame))
      return {
        shape: refTo(referred!),
        form: { kind: "marked", key: mark.key, value: mark.fixed.value, whole: variant.shape },
      };
  }
  return undefined;
}

function holdAlike(a: Field, b: Field): boolean {
  return a.required === b.required && sameShape(a.shape, b.shape);
}

/** As serde writes an enum by default: a bare name, or an object whose only key is the name. */
function isKeyedUnion({ tag, variants }: UnionType): boolean {
  const keys = variants.flatMap((variant) => onlyField(variant)?.key ?? []);
  const names = variants.filter(({ shape }) => namesIn(shape) !== undefined);
  const isApart = new Set(keys).size === keys.length;
  return tag === undefined && keys.length > 0 && keys.length + names.length === variants.length && isApart;
}

function onlyField(variant: Variant): Field | undefined {
  const record = ownRecord(variant)?.record;
  const [field, ...others] = record?.extra === undefined ? (record?.fields ?? []) : [];
  const isPlain = field?.required && !field.sensitive && field.fixed === undefined;
  return isPlain && others.length === 0 ? field : undefined;
}

function namesIn(shape: Shape): string[] | undefined {
  if (shape.kind === "string") return shape.literals;
  if (shape.kind !== "ref" || shape.type.declared || shape.type.opaque || shape.type.sensitive) return undefined;
  const { definition } = shape.type;
  const isClosed = definition.kind === "enum" && definition.base === "string" && !definition.open;
  return isClosed ? definition.members.map(({ value }) => String(value)) : undefined;
}

function keyedHolding(variant: Variant): Pick<Variant, "shape" | "form"> {
  const field = onlyField(variant);
  if (field !== undefined) return { shape: field.shape, form: { kind: "keyed", key: field.key, whole: variant.shape } };
  return { shape: { kind: "null" }, form: { kind: "constant", value: "", whole: variant.shape } };
}

/** The types that are left once the variants hold what they will. `roots` are needed in any case. */
export function typesInUse(roots: NamedType[], holdings: Holdings): Set<NamedType> {
  return reachable(roots, (type) => {
    const { definition } = type;
    if (definition.kind !== "union") return typesIn(type);
    const variants = definition.variants.map((variant) => ({ ...variant, ...holdings.get(variant) }));
    return typesIn({ ...type, definition: { ...definition, variants } });
  });
}

export function applyHoldings(types: NamedType[], holdings: Holdings): void {
  for (const { definition } of types) {
    if (definition.kind !== "union") continue;
    for (const variant of definition.variants) Object.assign(variant, holdings.get(variant));
    if (definition.variants.some(isKnownByName)) keyVariants(definition);
  }
}

/** Gives each bare name a variant of its own, names the others by their keys, and chooses among them by those. */
function keyVariants(union: UnionType): void {
  const variants = union.variants.flatMap((variant): Variant[] => {
    const { form } = variant;
    if (form?.kind !== "constant") return [variant];
    const { whole } = form;
    const members = whole.kind === "ref" && whole.type.definition.kind === "enum" ? whole.type.definition.members : [];
    return namesIn(whole)!.map((value, index) => ({
      ...variant,
      notes: members[index]?.notes ?? variant.notes,
      form: { kind: "constant", value, whole: { kind: "string", literals: [value] } },
    }));
  });
  const textOf = ({ form }: Variant): string => (form!.kind === "constant" ? form!.value : form!.key);
  const claims = variants.map((variant) => {
    const name = identifier(pascal(textOf(variant)), "V");
    const isBare = variant.form!.kind === "constant";
    return { names: [name, `${name}${isBare ? "Name" : "Value"}`], rank: Number(isBare), identity: textOf(variant) };
  });
  settle(claims, ["Self"], ignoreCase).forEach((name, index) => (variants[index]!.name = name));
  const testOf = (variant: Variant): Test =>
    variant.form!.kind === "constant"
      ? { op: "among", values: [textOf(variant)] }
      : (all([isKind("object"), { op: "has", key: textOf(variant) }]) as Test);
  union.variants = variants;
  union.choice = {
    claims: variants.slice(0, -1).map((variant) => ({ variant, test: testOf(variant) })),
    contest: [],
    otherwise: variants.at(-1)!,
  };
}
