import { MAX_DEPTH, WEIGHTS, type Weight } from "../checks/limits.js";
import { components, isCycle } from "../load/graph.js";
import { type Sizes, sizeOf } from "./boxing.js";
import type { NamedType, Shape } from "./model.js";
import { fieldsIn, shapesIn, referredBy } from "./references.js";

/** What `WEIGHTS` already allows for: in an object, and in any other value. */
const SLOTS_IN_OBJECT = 8;
const SLOTS_IN_VALUE = 2;
/** A map in Rust has room for this many values from its first. */
const VALUES_IN_TABLE = 11;

/**
 * `{}` is text enough for a record of any size, so large types weigh more than their text shows. This gives each entry its
 * weight, and returns that of each key. A key weighs what it does in its heaviest field, so no variant need be chosen.
 */
export function planWeights(types: NamedType[], sizes: Sizes): Map<string, Weight> {
  const ofTypes = new Map<NamedType, Weight | undefined>();

  /** Of a shape that takes `slots` apart from its holder. */
  const ofSlots = (shape: Shape, slots: number): Weight | undefined => {
    const objectsOnly = isAlwaysObject(shape);
    const isLarge = slots > (objectsOnly ? SLOTS_IN_OBJECT : SLOTS_IN_VALUE);
    return isLarge ? { bytes: slots * WEIGHTS.slot, levels: 0, objectsOnly, table: 0 } : undefined;
  };
  const ofShape = (shape: Shape): Weight | undefined => {
    if (shape.kind === "nullable") return ofShape(shape.inner);
    if (shape.kind === "ref")
      return together(ofTypes.get(shape.type), shape.boxed ? ofSlots(shape, sizes.get(shape.type)!) : undefined);
    const each = shape.kind === "list" ? shape.item : shape.kind === "map" ? shape.value : undefined;
    if (each === undefined) return undefined;
    const slots = sizeOf(each, sizes);
    const weight = below(together(ofShape(each), ofSlots(each, slots)));
    if (shape.kind === "list" || slots <= SLOTS_IN_VALUE) return weight;
    return { bytes: 0, levels: 0, objectsOnly: true, ...weight, table: VALUES_IN_TABLE * slots * WEIGHTS.slot };
  };
  const ofType = (type: NamedType): Weight | undefined => {
    const weight = unkeyedShapesOf(type).map(ofShape).reduce(either, undefined);
    return type.definition.kind === "tuple" ? below(weight) : weight;
  };

  const referred = (type: NamedType): NamedType[] => referredBy(unkeyedShapesOf(type));
  for (const component of components(types, referred)) {
    const weight = component.map(ofType).reduce(either, undefined);
    const whole = weight && isCycle(component, referred) ? { ...below(weight)!, levels: MAX_DEPTH } : weight;
    for (const type of component) ofTypes.set(type, whole);
  }

  const ofKeys = new Map<string, Weight>();
  for (const type of types) {
    if (ofTypes.get(type)?.levels || ofTypes.get(type)?.table)
      type.entry.weight = either(type.entry.weight, ofTypes.get(type));
    for (const { key, shape } of fieldsIn(type)) {
      const weight = either(ofKeys.get(key), ofShape(shape));
      if (weight !== undefined) ofKeys.set(key, weight);
    }
  }
  return new Map([...ofKeys].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The shapes in a type that no declared key leads to. */
function unkeyedShapesOf({ definition }: NamedType): Shape[] {
  return definition.kind === "record" ? shapesIn(definition).slice(definition.fields.length) : shapesIn(definition);
}

function below(weight: Weight | undefined): Weight | undefined {
  return weight && { ...weight, bytes: weight.bytes + weight.table, levels: weight.levels + 1, table: 0 };
}

function either(a: Weight | undefined, b: Weight | undefined): Weight | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return {
    bytes: Math.max(a.bytes, b.bytes),
    levels: Math.max(a.levels, b.levels),
    objectsOnly: a.objectsOnly && b.objectsOnly,
    table: Math.max(a.table, b.table),
  };
}

function together(a: Weight | undefined, b: Weight | undefined): Weight | undefined {
  return a && b ? { ...either(a, b)!, bytes: a.bytes + b.bytes } : (a ?? b);
}

function isAlwaysObject(shape: Shape): boolean {
  if (shape.kind !== "ref") return shape.kind === "map";
  const { definition } = shape.type;
  if (definition.kind === "record") return true;
  return definition.kind !== "enum" && definition.kind !== "tuple" && shapesIn(definition).every(isAlwaysObject);
}
