import { reaching } from "../load/graph.js";
import type { Definition, Field, NamedType, Shape, Variant } from "./model.js";

/** The shapes directly in a definition. */
export function shapesIn(definition: Definition): Shape[] {
  switch (definition.kind) {
    case "record":
      return [
        ...definition.fields.map(({ shape }) => shape),
        ...(definition.extra === undefined ? [] : [{ kind: "map", value: definition.extra } as const]),
      ];
    case "union":
      return definition.variants.map(({ shape }) => shape);
    case "tuple":
      return [
        ...definition.items.map(({ shape }) => shape),
        ...(definition.rest === undefined ? [] : [{ kind: "list", item: definition.rest } as const]),
      ];
    case "wrapper":
      return [definition.shape];
    case "alias":
      return [{ kind: "ref", type: definition.type, boxed: false }];
    case "enum":
      return [];
  }
}

/** None, unless it is a record. */
export function fieldsIn({ definition }: NamedType): Field[] {
  return definition.kind === "record" ? definition.fields : [];
}

/** None, unless it is a union. */
export function variantsIn({ definition }: NamedType): Variant[] {
  return definition.kind === "union" ? definition.variants : [];
}

/** The shape itself, and those inside it, short of named types. */
export function layersOf(shape: Shape): Shape[] {
  if (shape.kind === "list") return [shape, ...layersOf(shape.item)];
  if (shape.kind === "map") return [shape, ...layersOf(shape.value)];
  return shape.kind === "nullable" ? [shape, ...layersOf(shape.inner)] : [shape];
}

export function layersIn({ definition }: NamedType): Shape[] {
  return shapesIn(definition).flatMap(layersOf);
}

/** The types that the shapes refer to at any layer, apart from those of a map's keys. */
export function referredBy(shapes: Shape[]): NamedType[] {
  return shapes.flatMap(layersOf).flatMap((shape) => (shape.kind === "ref" ? shape.type : []));
}

export function withoutNull(shape: Shape): Shape {
  return shape.kind === "nullable" ? shape.inner : shape;
}

/** Replaces, in place, the innermost layer of each shape in a definition. */
export function mapShapes(definition: Definition, replace: (shape: Shape) => Shape): void {
  const mapped = (shape: Shape): Shape => {
    if (shape.kind === "list") return { ...shape, item: mapped(shape.item) };
    if (shape.kind === "map") return { ...shape, value: mapped(shape.value) };
    return shape.kind === "nullable" ? { ...shape, inner: mapped(shape.inner) } : replace(shape);
  };
  switch (definition.kind) {
    case "record":
      for (const field of definition.fields) field.shape = mapped(field.shape);
      definition.extra &&= mapped(definition.extra);
      return;
    case "union":
      for (const variant of definition.variants) variant.shape = mapped(variant.shape);
      return;
    case "tuple":
      for (const item of definition.items) item.shape = mapped(item.shape);
      definition.rest &&= mapped(definition.rest);
      return;
    case "wrapper":
      definition.shape = mapped(definition.shape);
      return;
    case "enum":
    case "alias":
  }
}

/** The type that a layer refers to, or that of a map's keys. */
export function typeNamedBy(layer: Shape): NamedType | undefined {
  return layer.kind === "ref" ? layer.type : layer.kind === "map" ? layer.key : undefined;
}

export function typesIn(type: NamedType): NamedType[] {
  return layersIn(type).flatMap((layer) => typeNamedBy(layer) ?? []);
}

/** The types that are, or can hold, one for which `isGoal` is true. */
export function typesHolding(types: NamedType[], isGoal: (type: NamedType) => boolean): Set<NamedType> {
  return reaching(types, typesIn, types.filter(isGoal));
}

export function withoutAlias(type: NamedType): NamedType {
  return type.definition.kind === "alias" ? type.definition.type : type;
}

/** Through aliases, wrappers and nullables, what a value of the shape is. */
export function structureOf(shape: Shape): Exclude<Shape, { kind: "nullable" | "ref" }> | Structure {
  if (shape.kind === "nullable") return structureOf(shape.inner);
  if (shape.kind !== "ref") return shape;
  const { definition } = withoutAlias(shape.type);
  return definition.kind === "wrapper" ? structureOf(definition.shape) : (definition as Structure);
}

type Structure = Exclude<Definition, { kind: "wrapper" | "alias" }>;

/** The members and items that a shape has room for, unless it is a union. `extra` and `rest` stand for all further ones. */
export function contentsOf(shape: Shape): { fields: Map<string, Field>; extra?: Shape; items: Shape[]; rest?: Shape } {
  const structure = structureOf(shape);
  const empty = { fields: new Map(), items: [] };
  switch (structure.kind) {
    case "any":
      return { ...empty, extra: INSIDE_FREE, rest: INSIDE_FREE };
    case "map":
      return { ...empty, extra: structure.value };
    case "record":
      return { ...empty, fields: new Map(structure.fields.map((field) => [field.key, field])), extra: structure.extra };
    case "list":
      return { ...empty, rest: structure.item };
    case "tuple":
      return { ...empty, items: structure.items.map((item) => item.shape), rest: structure.rest };
    default:
      return empty;
  }
}

/** Walks know shapes by identity, and have to tell this one from a free-form value that an author wrote. */
const INSIDE_FREE: Shape = { kind: "any", why: "free" };

/** Whether its JSON is a bare name, or an object whose only key is its name. */
export function isKnownByName({ form }: Variant): boolean {
  return form !== undefined && form.kind !== "marked";
}

/** The shape of a variant's whole JSON. */
export function jsonShapeOf({ shape, form }: Variant): Shape {
  return form?.whole ?? shape;
}

/** Whether code holds the two as one type. */
export function sameShape(a: Shape, b: Shape): boolean {
  if (a.heldAs?.kind !== b.heldAs?.kind || a.mapped?.type !== b.mapped?.type) return false;
  if (a.kind === "ref" && b.kind === "ref") return withoutAlias(a.type) === withoutAlias(b.type);
  if (a.kind === "list" && b.kind === "list") return sameShape(a.item, b.item);
  if (a.kind === "map" && b.kind === "map") return a.key === b.key && sameShape(a.value, b.value);
  if (a.kind === "nullable" && b.kind === "nullable") return sameShape(a.inner, b.inner);
  return a.kind === "integer" && b.kind === "integer" ? a.width === b.width : a.kind === b.kind;
}
