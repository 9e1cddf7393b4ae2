// What is known of the JSON that a Rust value is written as, however that value was built.

import type { Step } from "../../checks/plan.js";
import { call } from "../../checks/steps.js";
import { type Kind, type Scalar, kindOf } from "../../load/json.js";
import { FREE } from "../../model/catalogue.js";
import type { Definition, Field, Shape, Variant } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";

/** Any value of a shape that passes some steps. */
export interface Value {
  shape: Shape;
  /** It is written straight to text, and not to a tape. Then its integers are safe, and each named type in it is valid. */
  direct: boolean;
  passes: Step[];
  /** It is this constant, whatever its shape. */
  fixed?: { value: Scalar };
}

/** A member or an item. */
export interface Child {
  value: Value;
  present: boolean;
}

/** One of the forms that a value can take. */
export interface Possibility {
  kind: Kind;
  /** It is one of these. */
  among?: Scalar[];
  /** It is none of these. */
  besides: Scalar[];
  integer?: "safe" | "exact";
  /** By key, or by position. */
  children: Map<string | number, Child>;
  /** Any child that isn't listed. Without this, there is none. */
  others?: Value | undefined;
  /** The names of checks that it passes. */
  passed: Set<string>;
  /** The answers to tests, by their spelling. */
  answers: Map<string, boolean>;
}

/** A form, and steps that are known to pass on it. With a `tag`, those hold of the object before the tag is added. */
export interface Lead {
  possibility: Possibility;
  passes: Step[];
  tag?: { key: string; value: Scalar };
}

export function valueOf(shape: Shape, direct: boolean): Value {
  return { shape, direct, passes: [] };
}

export function constant(value: Scalar): Value {
  return { ...valueOf(FREE, false), fixed: { value } };
}

function lead(kind: Kind, known: Partial<Possibility> = {}): Lead {
  const possibility = { kind, besides: [], children: new Map(), passed: new Set<string>(), answers: new Map() };
  return { possibility: { ...possibility, ...known }, passes: [] };
}

function scalars(among: Scalar[]): Lead {
  return lead(kindOf(among[0]!), { among, ...(among.every(Number.isSafeInteger) && { integer: "safe" }) });
}

function passing(leads: Lead[], passes: Step[]): Lead[] {
  return leads.map((each) => (each.tag === undefined ? { ...each, passes: [...each.passes, ...passes] } : each));
}

/** Every form that the value can take. Each call gives new ones, to which more may be added. */
export function leadsOf({ shape, direct, passes, fixed }: Value): Lead[] {
  return passing(fixed === undefined ? leadsOfShape(shape, direct) : [scalars([fixed.value])], passes);
}

function leadsOfShape(shape: Shape, direct: boolean): Lead[] {
  // A type of the user's may be written as anything.
  if (shape.mapped !== undefined) return leadsOfShape(FREE, false);
  switch (shape.kind) {
    case "any": {
      const others = valueOf(FREE, false);
      const containers = [lead("array", { others }), lead("object", { others })];
      return [scalars([null]), scalars([true, false]), lead("number"), lead("string"), ...containers];
    }
    case "null":
      return [scalars([null])];
    case "boolean":
      return [scalars([true, false])];
    case "integer":
      return [lead("number", { integer: direct && !shape.exact ? "safe" : "exact" })];
    case "number":
    case "string":
      return [lead(shape.kind)];
    case "list":
      return [lead("array", { others: valueOf(shape.item, direct) })];
    case "map":
      return [lead("object", { others: valueOf(shape.value, direct) })];
    case "nullable":
      return [scalars([null]), ...leadsOfShape(shape.inner, direct)];
    case "ref": {
      // The type may be checked as a whole on a tape, and then the types inside it don't check themselves.
      const { definition, entry } = withoutAlias(shape.type);
      return passing(leadsOfDefinition(definition, false), direct ? call(entry.accept) : []);
    }
  }
}

export function leadsOfDefinition(definition: Definition, direct: boolean): Lead[] {
  const others = (shape?: Shape): Value | undefined => shape && valueOf(shape, direct);
  const child = ({ shape, required, fixed }: Pick<Field, "shape" | "required" | "fixed">): Child => ({
    value: fixed === undefined ? valueOf(shape, direct) : constant(fixed.value),
    present: required,
  });
  switch (definition.kind) {
    case "record": {
      const children = new Map(definition.fields.map((field) => [field.key, child(field)]));
      return [lead("object", { children, others: others(definition.extra) })];
    }
    case "tuple":
      return [
        lead("array", { children: new Map(definition.items.map(child).entries()), others: others(definition.rest) }),
      ];
    case "union":
      return definition.variants.flatMap((variant) => leadsOfVariant(variant, direct));
    case "enum":
      if (!definition.open) return [scalars(definition.members.map(({ value }) => value))];
      return definition.base === "string" ? [lead("string")] : [lead("number", { integer: direct ? "safe" : "exact" })];
    case "wrapper":
      return leadsOfShape(definition.shape, direct);
    case "alias":
      return leadsOfDefinition(definition.type.definition, direct);
  }
}

export function leadsOfVariant({ shape, form }: Variant, direct: boolean): Lead[] {
  switch (form?.kind) {
    case undefined:
      return leadsOfShape(shape, direct);
    case "constant":
      return [scalars([form.value])];
    case "keyed":
      return [lead("object", { children: new Map([[form.key, { value: valueOf(shape, direct), present: true }]]) })];
    case "marked":
      return leadsOfShape(shape, direct).map((each) => ({ ...each, tag: form }));
  }
}
