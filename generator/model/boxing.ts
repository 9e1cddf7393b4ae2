import { components } from "../load/graph.js";
import type { Definition, NamedType, Shape } from "./model.js";
import { layersIn, shapesIn, structureOf, withoutNull } from "./references.js";

/** For each type, the scalars and pointers that a value of it holds in place, whether or not they are filled. */
export type Sizes = ReadonlyMap<NamedType, number>;

/** Beyond this, a value is too large to be held in place. */
const LARGEST_IN_PLACE = 128;
/** Every value of a union pays for its largest variant, and a scalar has fewer bytes to pay with. */
const LARGEST_VARIANT = 16;
const LARGEST_BESIDE_SCALARS = 4;
/** A record larger than this holds its optional parts apart, unless they are small. */
const LARGEST_RECORD = 256;
const SMALL_PART = 4;

type Reference = Extract<Shape, { kind: "ref" }>;

function referencesIn(shapes: Shape[]): Reference[] {
  return shapes.map(withoutNull).filter((shape) => shape.kind === "ref");
}

export function sizeOf(shape: Shape, sizes: Sizes): number {
  const inner = withoutNull(shape);
  return inner.kind === "ref" && !inner.boxed ? (sizes.get(inner.type) ?? 1) : 1;
}

function largestHeldBy(definition: Definition): number {
  if (definition.kind === "alias" || definition.kind === "wrapper") return Infinity;
  if (definition.kind !== "union") return LARGEST_IN_PLACE;
  const isScalar = (shape: Shape): boolean => !/record|union|tuple|list|map/.test(structureOf(shape).kind);
  return shapesIn(definition).some(isScalar) ? LARGEST_BESIDE_SCALARS : LARGEST_VARIANT;
}

/** Boxes each reference that is held in place, and leads back to its holder or makes it large, and each very large value of a map. */
export function boxReferences(types: NamedType[]): Sizes {
  const heldBy = ({ definition }: NamedType): Reference[] => referencesIn(shapesIn(definition));
  const sizes = new Map<NamedType, number>();
  const measure = ({ definition }: NamedType): number =>
    shapesIn(definition)
      .map((shape) => sizeOf(shape, sizes))
      .reduce((total, size) => (definition.kind === "union" ? Math.max(total, size) : total + size), 1);

  for (const component of components(types, (type) => heldBy(type).map((held) => held.type))) {
    const members = new Set(component);
    for (const type of component) {
      const { definition } = type;
      const largest = largestHeldBy(definition);
      for (const held of heldBy(type)) held.boxed = members.has(held.type) || sizes.get(held.type)! > largest;
      if (definition.kind === "record" && measure(type) > LARGEST_RECORD) {
        const optional = definition.fields.filter(({ required }) => !required).map(({ shape }) => shape);
        for (const held of referencesIn(optional)) held.boxed ||= sizes.get(held.type)! > SMALL_PART;
      }
      sizes.set(type, measure(type));
    }
  }
  // A map keeps room for several values, and Rust's copies a new one some thirty times on the stack when unoptimised.
  for (const shape of types.flatMap(layersIn)) {
    if (shape.kind !== "map") continue;
    for (const held of referencesIn([shape.value])) held.boxed = sizes.get(held.type)! > LARGEST_IN_PLACE;
  }
  return sizes;
}
