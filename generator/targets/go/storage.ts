import type { IntegerWidth, NamedType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";

/** How Go holds a value of some shape. Types, readers and writers all follow from it. */
export type Storage =
  | { kind: "any" }
  | { kind: "null" }
  | { kind: "scalar"; type: "bool" | "string" | "float64" | Exclude<IntegerWidth, "safe" | "wide"> }
  /** A type with `read` and `write` methods. `nilable`: it is defined over a slice or map. */
  | { kind: "named"; name: string; nilable: boolean; type?: NamedType }
  | { kind: "list"; item: Storage }
  | { kind: "map"; key: string; value: Storage }
  /** Nil is not JSON, except where the holder of the pointer gives it a meaning. */
  | { kind: "pointer"; to: Storage }
  /** A pointer, slice or map whose nil is null. */
  | { kind: "nullable"; inner: Storage };

/** A field of a struct, which may be absent. */
export interface Slot {
  /** `nil`: a pointer, slice or map whose nil is absent. `maybe`: the storage is inside a `Maybe`. */
  presence: "always" | "nil" | "maybe";
  storage: Storage;
}

export function storageOf(shape: Shape): Storage {
  switch (shape.kind) {
    case "any":
    case "null":
      return { kind: shape.kind };
    case "boolean":
      return { kind: "scalar", type: "bool" };
    case "number":
      return { kind: "scalar", type: "float64" };
    case "string":
      return { kind: "scalar", type: "string" };
    case "integer":
      if (shape.width === "wide") return { kind: "named", name: "ContractInteger", nilable: false };
      return { kind: "scalar", type: shape.width === "safe" ? "int64" : shape.width };
    case "list":
      return { kind: "list", item: storageOf(shape.item) };
    case "map":
      return { kind: "map", key: shape.key ? withoutAlias(shape.key).name : "string", value: storageOf(shape.value) };
    case "nullable":
      return { kind: "nullable", inner: withNil(storageOf(shape.inner)) };
    case "ref": {
      const named = namedStorage(shape.type);
      return shape.boxed ? withNil(named) : named;
    }
  }
}

/** Aliases are spelt as their targets, because Go refuses some cycles that pass through an alias. */
export function namedStorage(alias: NamedType): Storage {
  const type = withoutAlias(alias);
  const { definition } = type;
  const nilable = definition.kind === "wrapper" && ["list", "map"].includes(definition.shape.kind);
  return { kind: "named", name: type.name, nilable, type };
}

function withNil(storage: Storage): Storage {
  const hasNil = storage.kind === "named" ? storage.nilable : ["list", "map", "pointer"].includes(storage.kind);
  return hasNil ? storage : { kind: "pointer", to: storage };
}

export function slotOf(shape: Shape, required: boolean): Slot {
  if (required) return { presence: "always", storage: storageOf(shape) };
  if (shape.kind === "nullable") return { presence: "maybe", storage: storageOf(shape.inner) };
  if (shape.kind === "any") return { presence: "maybe", storage: storageOf(shape) };
  return { presence: "nil", storage: withNil(storageOf(shape)) };
}

/** Whether a type can be defined over it. One over a pointer or interface has no methods, and one over a named type loses them. */
export function isDefinable(storage: Storage): boolean {
  return ["null", "scalar", "list", "map"].includes(storage.kind);
}

/** The scalar type that a storage is, or is defined over. */
export function scalarOf(storage: Storage): string | undefined {
  const definition = storage.kind === "named" ? storage.type?.definition : undefined;
  if (definition?.kind === "enum") return definition.base === "string" ? "string" : "int64";
  const held = definition?.kind === "wrapper" ? storageOf(definition.shape) : storage;
  return held.kind === "scalar" ? held.type : undefined;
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
    default:
      return [storage];
  }
}

/** The operand for calling a pointer method on a variable, such as `v` for `*v`. */
export function receiver(variable: string): string {
  const pointer = variable.replace(/^\*/, "");
  return pointer.startsWith("*") ? `(${pointer})` : pointer;
}

/** The operand for indexing a variable, such as `(*v)` for `*v`. */
export function indexable(variable: string): string {
  return variable.startsWith("*") ? `(${variable})` : variable;
}
