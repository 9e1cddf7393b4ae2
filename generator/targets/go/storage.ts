import type { NamedType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import type { GoMapping } from "./mappings.js";
import type { Names } from "./names.js";

/** How Go holds a value of some shape, and the `name` of that type. Declarations, forms and methods all follow from it. */
export type Storage = { name: string } & (
  | { kind: "any" | "null" | "scalar" }
  /** `nilable`: it is defined over a slice or map. Only the runtime's `ContractInteger` has no `type`. */
  | { kind: "named"; nilable: boolean; type?: NamedType }
  | { kind: "list" | "map" | "secret"; inner: Storage }
  /** Nil is not JSON, except where the holder of the pointer gives it a meaning. */
  | { kind: "pointer"; inner: Storage }
  /** A pointer, slice or map whose nil is null. */
  | { kind: "nullable"; inner: Storage }
  /** A type of the user's, in place of a named type or of a string. */
  | { kind: "mapped"; mapping: GoMapping }
);

const SCALARS = { boolean: "bool", number: "float64", string: "string" };

/** A field of a struct, which may be absent. */
export interface Slot {
  /** `nil`: a pointer, slice or map whose nil is absent. `maybe`: the storage is inside a `Maybe`. */
  presence: "always" | "nil" | "maybe";
  storage: Storage;
  type: string;
}

export function storageOf(shape: Shape, names: Names): Storage {
  if (shape.heldAs !== undefined) {
    // A secret doesn't hold its value in place, so that needs no box.
    const inner = storageOf({ ...unboxed(shape), heldAs: undefined }, names);
    return { kind: "secret", name: `${names.secret.type}[${inner.name}]`, inner };
  }
  const mapping = shape.mapped && names.mapped.get(shape.mapped);
  if (mapping !== undefined) return { kind: "mapped", name: mapping.type, mapping };
  switch (shape.kind) {
    case "any":
    case "null":
      return { kind: shape.kind, name: shape.kind === "any" ? "any" : "struct{}" };
    case "boolean":
    case "number":
    case "string":
      return { kind: "scalar", name: SCALARS[shape.kind] };
    case "integer":
      if (shape.width === "wide") return { kind: "named", name: "ContractInteger", nilable: false };
      return { kind: "scalar", name: shape.width === "safe" ? "int64" : shape.width };
    case "list": {
      const inner = storageOf(shape.item, names);
      return { kind: "list", name: `[]${inner.name}`, inner };
    }
    case "map": {
      const key = shape.key ? names.type.get(withoutAlias(shape.key))! : "string";
      const inner = storageOf(shape.value, names);
      return { kind: "map", name: `map[${key}]${inner.name}`, inner };
    }
    case "nullable": {
      const inner = withNil(storageOf(shape.inner, names));
      return { kind: "nullable", name: inner.name, inner };
    }
    case "ref": {
      // Aliases are spelt as their targets, because Go refuses some cycles that pass through an alias.
      const type = withoutAlias(shape.type);
      const wrapped = type.definition.kind === "wrapper" ? type.definition.shape : undefined;
      const nilable = (wrapped?.kind === "list" || wrapped?.kind === "map") && wrapped.heldAs === undefined;
      const named: Storage = { kind: "named", name: names.type.get(type)!, nilable, type };
      return shape.boxed ? withNil(named) : named;
    }
  }
}

export function unboxed(shape: Shape): Shape {
  if (shape.kind === "nullable") return { ...shape, inner: unboxed(shape.inner) };
  return shape.kind === "ref" ? { ...shape, boxed: false } : shape;
}

function withNil(storage: Storage): Storage {
  const hasNil = storage.kind === "named" ? storage.nilable : /^(\*|\[\]|map\[)/.test(storage.name);
  return hasNil ? storage : { kind: "pointer", name: `*${storage.name}`, inner: storage };
}

export function slotOf(shape: Shape, required: boolean, names: Names): Slot {
  const inner = storageOf(!required && shape.kind === "nullable" ? shape.inner : shape, names);
  if (!required && (shape.kind === "nullable" || inner.kind === "any"))
    return { presence: "maybe", storage: inner, type: `Maybe[${inner.name}]` };
  const storage = required ? inner : withNil(inner);
  return { presence: required ? "always" : "nil", storage, type: storage.name };
}

/** The storage and everything inside it, short of named types. `depth` counts the lists and maps around each. */
export function partsOf(storage: Storage, depth = 0): { storage: Storage; depth: number }[] {
  const below = storage.kind === "list" || storage.kind === "map" ? depth + 1 : depth;
  return [{ storage, depth }, ...("inner" in storage ? partsOf(storage.inner, below) : [])];
}

/** What a file imports to spell these. */
export function importsOf(storages: Storage[]): string[] {
  return storages
    .flatMap((each) => partsOf(each))
    .flatMap(({ storage }) => (storage.kind === "mapped" ? storage.mapping.typeImports : []));
}
