import type { IntegerWidth, NamedType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { converterOf, type Converter } from "./conversions.js";
import type { Names } from "./names.js";

/** How Go holds a value of some shape. Types, readers and writers all follow from it. */
export type Storage =
  | { kind: "any" }
  | { kind: "null" }
  | { kind: "scalar"; type: ScalarType }
  /** A type with `read` and `write` methods. `nilable`: it is defined over a slice or map. */
  | { kind: "named"; name: string; nilable: boolean; type?: NamedType }
  | { kind: "list"; item: Storage }
  | { kind: "map"; key: string; value: Storage }
  /** Nil is not JSON, except where the holder of the pointer gives it a meaning. */
  | { kind: "pointer"; to: Storage }
  /** A pointer, slice or map whose nil is null. */
  | { kind: "nullable"; inner: Storage }
  /** Another type than `json`, which is what is read and written. */
  | { kind: "converted"; json: Storage; converter: Converter };

type ScalarType = "bool" | "string" | "float64" | Exclude<IntegerWidth, "safe" | "wide">;

/** A field of a struct, which may be absent. */
export interface Slot {
  /** `nil`: a pointer, slice or map whose nil is absent. `maybe`: the storage is inside a `Maybe`. */
  presence: "always" | "nil" | "maybe";
  storage: Storage;
}

export function storageOf(shape: Shape, names: Names): Storage {
  if (shape.heldAs === undefined) return jsonStorageOf(shape, names);
  // What is converted is not held in place, so it needs no box.
  const json = shape.kind === "ref" ? namedStorage(shape.type) : jsonStorageOf(shape, names);
  return { kind: "converted", json, converter: converterOf(shape.heldAs, names) };
}

function jsonStorageOf(shape: Shape, names: Names): Storage {
  switch (shape.kind) {
    case "any":
    case "null":
      return { kind: shape.kind };
    case "boolean":
    case "number":
    case "string":
    case "integer": {
      const type = scalarTypeOf(shape);
      return type === undefined ? { kind: "named", name: "ContractInteger", nilable: false } : { kind: "scalar", type };
    }
    case "list":
      return { kind: "list", item: storageOf(shape.item, names) };
    case "map": {
      const key = shape.key ? withoutAlias(shape.key).name : "string";
      return { kind: "map", key, value: storageOf(shape.value, names) };
    }
    case "nullable":
      return { kind: "nullable", inner: withNil(storageOf(shape.inner, names)) };
    case "ref": {
      const named = namedStorage(shape.type);
      return shape.boxed ? withNil(named) : named;
    }
  }
}

const SCALAR_TYPES: Partial<Record<Shape["kind"], ScalarType>> = {
  boolean: "bool",
  number: "float64",
  string: "string",
};

function scalarTypeOf(shape: Shape): ScalarType | undefined {
  if (shape.kind !== "integer") return SCALAR_TYPES[shape.kind];
  return shape.width === "wide" ? undefined : shape.width === "safe" ? "int64" : shape.width;
}

/** Aliases are spelt as their targets, because Go refuses some cycles that pass through an alias. */
export function namedStorage(alias: NamedType): Storage {
  const type = withoutAlias(alias);
  const kind = plainShapeOf(type)?.kind;
  return { kind: "named", name: type.name, nilable: kind === "list" || kind === "map", type };
}

/** What a wrapper names, unless that is converted. */
function plainShapeOf({ definition }: NamedType): Shape | undefined {
  return definition.kind === "wrapper" && definition.shape.heldAs === undefined ? definition.shape : undefined;
}

function withNil(storage: Storage): Storage {
  const hasNil = storage.kind === "named" ? storage.nilable : ["list", "map", "pointer"].includes(storage.kind);
  return hasNil ? storage : { kind: "pointer", to: storage };
}

export function slotOf(shape: Shape, required: boolean, names: Names): Slot {
  if (required) return { presence: "always", storage: storageOf(shape, names) };
  if (shape.kind === "nullable") return { presence: "maybe", storage: storageOf(shape.inner, names) };
  const storage = storageOf(shape, names);
  return storage.kind === "any" ? { presence: "maybe", storage } : { presence: "nil", storage: withNil(storage) };
}

/** Whether a type can be defined over it. One over a pointer or interface has no methods, and one over a named type loses them. */
export function isDefinable(storage: Storage): boolean {
  return ["null", "scalar", "list", "map"].includes(storage.kind);
}

/** The scalar type that a storage is, or is defined over. */
export function scalarOf(storage: Storage): string | undefined {
  if (storage.kind === "scalar") return storage.type;
  if (storage.kind !== "named" || storage.type === undefined) return undefined;
  const { definition } = storage.type;
  if (definition.kind === "enum") return definition.base === "string" ? "string" : "int64";
  const shape = plainShapeOf(storage.type);
  return shape && scalarTypeOf(shape);
}

export function goType(storage: Storage): string {
  switch (storage.kind) {
    case "any":
      return "any";
    case "null":
      return "struct{}";
    case "scalar":
      return storage.type;
    case "named":
      return storage.name;
    case "list":
      return `[]${goType(storage.item)}`;
    case "map":
      return `map[${storage.key}]${goType(storage.value)}`;
    case "pointer":
      return `*${goType(storage.to)}`;
    case "nullable":
      return goType(storage.inner);
    case "converted":
      return storage.converter.type(goType(storage.json));
  }
}

export function slotType({ presence, storage }: Slot): string {
  return presence === "maybe" ? `Maybe[${goType(storage)}]` : goType(storage);
}

/** The storage and everything inside it, without entering named types. */
export function partsOf(storage: Storage): Storage[] {
  switch (storage.kind) {
    case "list":
      return [storage, ...partsOf(storage.item)];
    case "map":
      return [storage, ...partsOf(storage.value)];
    case "pointer":
      return [storage, ...partsOf(storage.to)];
    case "nullable":
      return [storage, ...partsOf(storage.inner)];
    case "converted":
      return [storage, ...partsOf(storage.json)];
    default:
      return [storage];
  }
}

/** The operand for calling a method on a variable, such as `v` for `*v`. */
export function receiver(variable: string): string {
  const pointer = variable.replace(/^\*/, "");
  return pointer.startsWith("*") ? `(${pointer})` : pointer;
}

/** The operand for indexing a variable, such as `(*v)` for `*v`. */
export function indexable(variable: string): string {
  return variable.startsWith("*") ? `(${variable})` : variable;
}
