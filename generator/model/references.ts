import { components, reaching } from "../load/graph.js";
import { flatMap } from "../load/lists.js";
import type { Definition, NamedType, Shape } from "./model.js";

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

/** The shape itself, and those inside it, short of named types. */
export function layersOf(shape: Shape): Shape[] {
  const inner =
    shape.kind === "list"
      ? shape.item
      : shape.kind === "map"
        ? shape.value
        : shape.kind === "nullable"
          ? shape.inner
          : undefined;
  return inner === undefined ? [shape] : [shape, ...layersOf(inner)];
}

export function typesIn({ definition }: NamedType): NamedType[] {
  return flatMap(flatMap(shapesIn(definition), layersOf), (shape) => (shape.kind === "ref" ? [shape.type] : []));
}

/** The types that are, or can hold, one for which `isGoal` is true. */
export function typesHolding(types: NamedType[], isGoal: (type: NamedType) => boolean): Set<NamedType> {
  return reaching(types, typesIn, types.filter(isGoal));
}

export function withoutAlias(type: NamedType): NamedType {
  return type.definition.kind === "alias" ? type.definition.type : type;
}

/** Beyond this many scalars and pointers, a value is too large for the stack. */
const LARGEST_BY_VALUE = 128;

/** Boxes each reference that is held by value, and leads back to its holder or to a large type. */
export function boxReferences(types: NamedType[]): void {
  const slotsIn = ({ definition }: NamedType): Shape[] =>
    shapesIn(definition).map((shape) => (shape.kind === "nullable" ? shape.inner : shape));
  const heldBy = (type: NamedType): Extract<Shape, { kind: "ref" }>[] =>
    slotsIn(type).filter((shape) => shape.kind === "ref");
  const sizes = new Map<NamedType, number>();
  for (const component of components(types, (type) => heldBy(type).map((held) => held.type))) {
    const members = new Set(component);
    for (const type of component) {
      const isOnlyAName = type.definition.kind === "alias" || type.definition.kind === "wrapper";
      for (const held of heldBy(type))
        held.boxed = members.has(held.type) || (!isOnlyAName && sizes.get(held.type)! > LARGEST_BY_VALUE);
      const slots = slotsIn(type).map((shape) =>
        shape.kind === "ref" && !shape.boxed ? (sizes.get(shape.type) ?? 1) : 1,
      );
      sizes.set(
        type,
        slots.reduce((total, size) => (type.definition.kind === "union" ? Math.max(total, size) : total + size), 1),
      );
    }
  }
}

export function markSensitiveHolders(types: NamedType[]): void {
  const isSensitive = ({ sensitive, definition }: NamedType): boolean =>
    sensitive ||
    (definition.kind === "record" && (definition.sensitiveExtra ?? definition.fields.some((field) => field.sensitive)));
  for (const type of typesHolding(types, isSensitive)) type.holdsSensitive = true;
}
