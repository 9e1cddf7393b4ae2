import type { IntegerWidth, NamedType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import type { GoMapping } from "./mappings.js";
import type { Names } from "./names.js";

/** How Go holds a value of some shape. Declarations, forms and methods all follow from it. */
export type Storage =
  | { kind: "any" | "null" }
  | { kind: "scalar"; type: ScalarType }
  /** `nilable`: it is defined over a slice or map. Only the runtime's `ContractInteger` has no `type`. */
  | { kind: "named"; name: string; nilable: boolean; type?: NamedType }
  | { kind: "list"; inner: Storage }
  | { kind: "map"; key: string; inner: Storage }
  /** Nil is not JSON, except where the holder of the pointer gives it a meaning. */
  | { kind: "pointer"; inner: Storage }
  /** A pointer, slice or map whose nil is null. */
  | { kind: "nullable"; inner: Storage }
  | { kind: "secret"; name: string; inner: Storage }
  /** A type of the user's, in place of the named `type` or of a string. */
  | { kind: "mapped"; mapping: GoMapping; type?: NamedType };

type ScalarType = "bool" | "string" | "float64" | Exclude<IntegerWidth, "safe" | "wide">;

/** A field of a struct, which may be absent. */
export interface Slot {
  /** `nil`: a pointer, slice or map whose nil is absent. `maybe`: the storage is inside a `Maybe`. */
  presence: "always" | "nil" | "maybe";
  storage: Storage;
}

export function storageOf(shape: Shape, names: Names): Storage {
  if (shape.heldAs !== undefined) {
    // A secret doesn't hold its value in place, so that needs no box.
    const inner = storageOf({ ...unboxed(shape), heldAs: undefined }, names);
    return { kind: "secret", name: names.secret.type, inner };
  }
  if (shape.mapped !== undefined)
    return {
      kind: "mapped",
      mapping: names.mapped.get(shape.mapped)!,
      type: shape.kind === "ref" ? shape.type : undefined,
    };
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
      return { kind: "list", inner: storageOf(shape.item, names) };
    case "map": {
      const key = shape.key ? names.type.get(withoutAlias(shape.key))! : "string";
      return { kind: "map", key, inner: storageOf(shape.value, names) };
    }
    case "nullable":
      return { kind: "nullable", inner: withNil(storageOf(shape.inner, names)) };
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
  const hasNil = storage.kind === "named" ? storage.nilable : /^(\*|\[\]|map\[)/.test(goType(storage));
  return hasNil ? storage : { kind: "pointer", inner: storage };
}

export function slotOf(shape: Shape, required: boolean, names: Names): Slot {
  if (required) return { presence: "always", storage: storageOf(shape, names) };
  if (shape.kind === "nullable") return { presence: "maybe", storage: storageOf(shape.inner, names) };
  const storage = storageOf(shape, names);
  return storage.kind === "any" ? { presence: "maybe", storage } : { presence: "nil", storage: withNil(storage) };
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
      return `[]${goType(storage.inner)}`;
    case "map":
      return `map[${storage.key}]${goType(storage.inner)}`;
    case "pointer":
      return `*${goType(storage.inner)}`;
    case "nullable":
      return goType(storage.inner);
    case "secret":
      return `${storage.name}[${goType(storage.inner)}]`;
    case "mapped":
      return storage.mapping.type;
  }
}

export function slotType({ presence, storage }: Slot): string {
  return presence === "maybe" ? `Maybe[${goType(storage)}]` : goType(storage);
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
