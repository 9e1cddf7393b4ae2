import { flatMap } from "../../load/lists.js";
import type {
  EnumType,
  Field,
  Model,
  NamedType,
  Notes,
  RecordType,
  Shape,
  TupleType,
  UnionType,
  Variant,
} from "../../model/model.js";
import { exported, nameLocals, namedVariants, type Names } from "./names.js";
import { isDefinable, partsOf, slotOf, storageOf, type Slot, type Storage } from "./storage.js";

/** One Go type: a named type of the model, or the type that is defined for a variant. */
export interface GoType {
  name: string;
  notes: Notes;
  /** Absent for a variant's type, which has no API of its own. */
  origin?: NamedType;
  layout: Layout;
  sensitive: boolean;
  /** The methods that keep fmt from printing something sensitive; none if there is nothing. */
  printers: ("Format" | "String" | "GoString")[];
}

export type Layout =
  | { kind: "record"; members: Member[]; fields: Field[]; extra?: Storage; sensitiveExtra?: boolean }
  | { kind: "tuple"; members: Member[]; rest?: Storage }
  | { kind: "union"; tag?: string; sealed: string; variants: GoVariant[] }
  | { kind: "enum"; definition: EnumType; storage: Storage }
  | { kind: "defined"; storage: Storage }
  /** A struct with the one field `Value`. */
  | { kind: "holder"; storage: Storage }
  | { kind: "alias"; target: string };

/** A field of a struct. */
export interface Member extends Slot {
  name: string;
  words: string[];
  notes: Notes;
  /** Absent in a tuple. */
  field?: Field;
}

export interface GoVariant {
  variant: Variant;
  name: string;
  /** Structs of several fields are held by pointer. */
  pointer: boolean;
}

export const METHODS = ["Validate", "Encode", "MarshalJSON", "UnmarshalJSON"];

export function layOut(model: Model, names: Names): GoType[] {
  return flatMap(model.types, (type) => {
    const { name, notes, sensitive, definition } = type;
    const printers = type.holdsSensitive && definition.kind !== "alias" ? printersOf(type) : [];
    const own: GoType = { name, notes, origin: type, layout: layoutOf(type, printers, names), sensitive, printers };
    const variants = [...(names.variant.get(type) ?? [])].map(([variant, variantName]): GoType => {
      const storage = storageOf(variant.shape);
      const holds = sensitive || partsOf(storage).some((part) => part.kind === "named" && part.type?.holdsSensitive);
      const layout = wrapperLayout(variant.shape);
      return { name: variantName, notes: variant.notes, layout, sensitive, printers: holds ? ["Format"] : [] };
    });
    return [own, ...variants];
  });
}

/** `Format` covers every verb, but a field of that name is too common to rename. */
function printersOf({ definition }: NamedType): GoType["printers"] {
  const hasFormat = definition.kind === "record" && definition.fields.some(({ words }) => exported(words) === "Format");
  return hasFormat ? ["String", "GoString"] : ["Format"];
}

function layoutOf(type: NamedType, printers: string[], names: Names): Layout {
  const { definition } = type;
  switch (definition.kind) {
    case "record":
      return recordLayout(definition, printers.length > 0 ? [...printers, "LogValue"] : []);
    case "tuple":
      return tupleLayout(definition);
    case "union":
      return unionLayout(type, definition, names);
    case "enum": {
      const storage: Storage = { kind: "scalar", type: definition.base === "string" ? "string" : "int64" };
      return { kind: "enum", definition, storage };
    }
    case "wrapper":
      return wrapperLayout(definition.shape);
    case "alias":
      return { kind: "alias", target: definition.type.name };
  }
}

function wrapperLayout(shape: Shape): Layout {
  const storage = storageOf(shape);
  return { kind: isDefinable(storage) ? "defined" : "holder", storage };
}

function recordLayout({ fields, extra, sensitiveExtra }: RecordType, methods: string[]): Layout {
  const stored = fields.filter(({ fixed }) => fixed === undefined);
  const wanted = stored.map(({ words }) => exported(words));
  const members = nameLocals(wanted, [...METHODS, ...methods, "Extra"], "Field").map((name, index): Member => {
    const field = stored[index]!;
    return { name, words: field.words, notes: field.notes, field, ...slotOf(field.shape, field.required) };
  });
  return { kind: "record", members, fields, extra: extra && storageOf(extra), sensitiveExtra };
}

function tupleLayout({ items, rest }: TupleType): Layout {
  const members = items.map(({ shape, required, notes }, index): Member => {
    return { name: `Item${index}`, words: [`item${index}`], notes, ...slotOf(shape, required) };
  });
  return { kind: "tuple", members, rest: rest && storageOf(rest) };
}

function unionLayout(type: NamedType, definition: UnionType, names: Names): Layout {
  const named = namedVariants(definition);
  const variants = definition.variants.map((variant): GoVariant => {
    const own = named.get(variant);
    if (own === undefined) return { variant, name: names.variant.get(type)!.get(variant)!, pointer: false };
    return { variant, name: own.name, pointer: ["record", "tuple"].includes(own.definition.kind) };
  });
  return { kind: "union", tag: definition.tag, sealed: names.sealed.get(type)!, variants };
}

/** Everything that a type's fields hold directly. */
export function storagesOf(layout: Layout): Storage[] {
  const further = layout.kind === "record" ? layout.extra : layout.kind === "tuple" ? layout.rest : undefined;
  const members = "members" in layout ? layout.members.map(({ storage }) => storage) : [];
  return [...members, ...(further ? [further] : []), ...("storage" in layout ? [layout.storage] : [])];
}
