import { WEIGHTS } from "../checks/limits.js";
import type { Planner } from "../checks/planning.js";
import { tally } from "../checks/steps.js";
import { components, cycles } from "../load/graph.js";
import { flatMap } from "../load/lists.js";
import type { Definition, NamedType, Shape } from "./model.js";
import { layersOf, shapesIn, structureOf, typesHolding, typesIn } from "./references.js";
import { rewriter } from "./rewrites.js";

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

/** What `WEIGHTS` already allows for: in an object, and in any other value. */
const SLOTS_IN_OBJECT = 8;
const SLOTS_IN_VALUE = 2;

type Reference = Extract<Shape, { kind: "ref" }>;

function withoutNull(shape: Shape): Shape {
  return shape.kind === "nullable" ? shape.inner : shape;
}

function referencesIn(shapes: Shape[]): Reference[] {
  return shapes.map(withoutNull).filter((shape) => shape.kind === "ref");
}

function sizeOf(shape: Shape, sizes: Sizes): number {
  const inner = withoutNull(shape);
  return inner.kind === "ref" && !inner.boxed ? (sizes.get(inner.type) ?? 1) : 1;
}

function isAlwaysObject(shape: Shape): boolean {
  if (shape.kind !== "ref") return shape.kind === "map";
  const { definition } = shape.type;
  if (definition.kind === "union") return definition.tag !== undefined || shapesIn(definition).every(isAlwaysObject);
  return (
    definition.kind === "record" ||
    (/wrapper|alias/.test(definition.kind) && shapesIn(definition).every(isAlwaysObject))
  );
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
  for (const shape of flatMap(
    flatMap(types, ({ definition }) => shapesIn(definition)),
    layersOf,
  )) {
    if (shape.kind !== "map") continue;
    for (const held of referencesIn([shape.value])) held.boxed = sizes.get(held.type)! > LARGEST_IN_PLACE;
  }
  return sizes;
}

/**
 * Gives a `room` to each entry whose values can hold any number of a large type, since `{}` is enough text for one. Gives
 * the most that it adds for one value.
 */
export function planRoom(planner: Planner, types: NamedType[], sizes: Sizes): number {
  const weightOf = (shape: Shape, isRepeated: boolean): number => {
    const isBoxed = shape.kind === "ref" && shape.boxed;
    const size = isBoxed ? sizes.get(shape.type)! : isRepeated ? sizeOf(shape, sizes) : 0;
    return size > (isAlwaysObject(shape) ? SLOTS_IN_OBJECT : SLOTS_IN_VALUE) ? size * WEIGHTS.slot : 0;
  };
  const weightsIn = (shape: Shape, isRepeated = false): number[] => {
    const inner = shape.kind === "list" ? shape.item : shape.kind === "map" ? shape.value : undefined;
    if (shape.kind === "nullable") return [weightOf(shape, isRepeated), ...weightsIn(shape.inner)];
    return [weightOf(shape, isRepeated), ...(inner === undefined ? [] : weightsIn(inner, true))];
  };
  const heaviestIn = ({ definition }: NamedType): number =>
    shapesIn(definition)
      .flatMap((shape) => weightsIn(shape))
      .reduce((most, weight) => Math.max(most, weight), 0);

  // A type that holds a fixed number of large parts is no heavier than its schema is long.
  const recursive = new Set(cycles(types, typesIn).flat());
  const isHeavy = (type: NamedType): boolean => heaviestIn(type) > 0;
  const visited = typesHolding(types, isHeavy);
  const { checkOf } = rewriter(planner, {
    name: "Weigh",
    visited,
    before: (shape, isRepeated) => (weightOf(shape, isRepeated) === 0 ? [] : tally(weightOf(shape, isRepeated))),
  });
  const repeatsHeavy = (type: NamedType): boolean =>
    (recursive.has(type) && visited.has(type)) ||
    shapesIn(type.definition).some((shape) =>
      layersOf(withoutNull(shape))
        .slice(1)
        .some((layer) => weightOf(layer, true) > 0 || (layer.kind === "ref" && visited.has(layer.type))),
    );
  for (const type of typesHolding(types, repeatsHeavy)) type.entry.room = checkOf(type);

  /** One value can be an item, and then a boxed variant in each of several nested unions. */
  const nestedWeightOf = (type: NamedType): number => {
    const { kind } = type.definition;
    const inPlace = kind === "record" || kind === "tuple" ? [] : referencesIn(shapesIn(type.definition));
    return inPlace.reduce((most, held) => Math.max(most, weightOf(held, false) + nestedWeightOf(held.type)), 0);
  };
  const most = (weigh: (type: NamedType) => number): number =>
    types.reduce((sum, type) => Math.max(sum, weigh(type)), 0);
  return most(heaviestIn) + most(nestedWeightOf);
}
