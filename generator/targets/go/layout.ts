import { flatMap } from "../../load/lists.js";
import type {
  Choice,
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
import { withoutAlias } from "../../model/references.js";
import { exported, isSecret, nameLocals, namedVariants, type Names } from "./names.js";
import { isDefinable, partsOf, slotOf, storageOf, type Slot, type Storage } from "./storage.js";

/** One Go type: a named type of the model, or the type that is defined for a variant. */
export interface GoType {
  name: string;
  notes: Notes;
  /** Absent for a variant's type, which has no API of its own. */
  origin?: NamedType;
  /** For a variant's type. */
  union?: NamedType;
  /** The record that a variant's type is defined over. */
  over?: string;
  /** It only serves to read and write a record with the mark of its variant. */
  hidden?: boolean;
  layout: Layout;
  sensitive: boolean;
  /** The methods that keep fmt from printing something sensitive; none if there is nothing, or if it embeds them. */
  printers: ("Format" | "String" | "GoString")[];
}

export type Layout =
  | { kind: "record"; members: Member[]; fields: Field[]; extra?: Storage; sensitiveExtra?: boolean }
  | { kind: "tuple"; members: Member[]; rest?: Storage }
  | { kind: "union"; tag?: string; choice?: Choice; sealed: string; variants: GoVariant[] }
  | { kind: "enum"; definition: EnumType; storage: Storage }
  | { kind: "defined"; storage: Storage }
  /** A struct with one field: `Value`, or a secret, which is embedded so that its methods are the struct's too. */
  | Holder
  | { kind: "alias"; target: string };

export interface Holder {
  kind: "holder";
  field: string;
  embeds: boolean;
  storage: Storage;
}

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
  /** The type that reads and writes a named record with its mark. */
  markedAs?: string;
}

export const METHODS = ["Validate", "Encode", "MarshalJSON", "UnmarshalJSON", "MarshalYAML", "UnmarshalYAML"];

export function layOut(model: Model, names: Names): GoType[] {
  return flatMap(model.types, (type) => {
    const { name, notes, sensitive, definition } = type;
    const isSecretItself = definition.kind === "wrapper" && isSecret(definition.shape);
    const printers = type.holdsSensitive && definition.kind !== "alias" && !isSecretItself ? printersOf(type) : [];
    const own: GoType = { name, notes, origin: type, layout: layoutOf(type, printers, names), sensitive, printers };
    const variants = [...(names.variant.get(type) ?? [])].map(([variant, variantName]): GoType => {
      if (recordHeldBy(variant)) return overRecord(variantName, variant, type, names);
      const layout = wrapperLayout(variant.shape, names);
      const isMasked = !isSecret(variant.shape) && (sensitive || partsOf(layout.storage).some(holdsSensitive));
      const masks: GoType["printers"] = isMasked ? ["Format"] : [];
      return { name: variantName, notes: variant.notes, union: type, layout, sensitive, printers: masks };
    });
    const marked = (own.layout.kind === "union" ? own.layout.variants : []).flatMap(({ variant, markedAs }) =>
      markedAs === undefined ? [] : { ...overRecord(markedAs, variant, type, names), hidden: true },
    );
    return [own, ...variants, ...marked];
  });
}

function recordHeldBy({ shape, form }: Variant): NamedType | undefined {
  const type = form !== undefined && shape.kind === "ref" && !shape.heldAs ? withoutAlias(shape.type) : undefined;
  return type?.definition.kind === "record" ? type : undefined;
}

function overRecord(name: string, variant: Variant, union: NamedType, names: Names): GoType {
  const record = recordHeldBy(variant)!;
  const printers = record.holdsSensitive ? printersOf(record) : [];
  const layout = layoutOf(record, printers, names) as Layout & { kind: "record" };
  const { form, notes } = variant;
  if (form?.kind === "marked") {
    const mark = {
      key: form.key,
      words: [],
      shape: form.whole,
      required: true,
      sensitive: false,
      notes: {},
      schemas: [],
    };
    layout.fields = [...layout.fields, { ...mark, fixed: { value: form.value } }];
  }
  return { name, notes, union, over: record.name, layout, sensitive: union.sensitive || record.sensitive, printers };
}

function holdsSensitive(storage: Storage): boolean {
  if (storage.kind === "converted") return storage.converter.sensitive;
  return storage.kind === "named" && storage.type?.holdsSensitive === true;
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
      return recordLayout(definition, printers.length > 0 ? [...printers, "LogValue"] : [], names);
    case "tuple":
      return tupleLayout(definition, names);
    case "union":
      return unionLayout(type, definition, names);
    case "enum": {
      const storage: Storage = { kind: "scalar", type: definition.base === "string" ? "string" : "int64" };
      return { kind: "enum", definition, storage };
    }
    case "wrapper":
      return wrapperLayout(definition.shape, names);
    case "alias":
      return { kind: "alias", target: definition.type.name };
  }
}

export function wrapperLayout(shape: Shape, names: Names): Layout & { kind: "defined" | "holder" } {
  const storage = storageOf(shape, names);
  if (isDefinable(storage)) return { kind: "defined", storage };
  const embeds = isSecret(shape);
  return { kind: "holder", field: embeds ? names.secret.type : "Value", embeds, storage };
}

function recordLayout({ fields, extra, sensitiveExtra }: RecordType, methods: string[], names: Names): Layout {
  const stored = fields.filter(({ fixed }) => fixed === undefined);
  const wanted = stored.map(({ words }) => exported(words));
  const members = nameLocals(wanted, [...METHODS, ...methods, "Extra"], "Field").map((name, index): Member => {
    const field = stored[index]!;
    return { name, words: field.words, notes: field.notes, field, ...slotOf(field.shape, field.required, names) };
  });
  return { kind: "record", members, fields, extra: extra && storageOf(extra, names), sensitiveExtra };
}

function tupleLayout({ items, rest }: TupleType, names: Names): Layout {
  const members = items.map(({ shape, required, notes }, index): Member => {
    return { name: `Item${index}`, words: [`item${index}`], notes, ...slotOf(shape, required, names) };
  });
  return { kind: "tuple", members, rest: rest && storageOf(rest, names) };
}

function unionLayout(type: NamedType, definition: UnionType, names: Names): Layout {
  const named = namedVariants(definition);
  const variants = definition.variants.map((variant): GoVariant => {
    const own = named.get(variant);
    if (own === undefined)
      return { variant, name: names.variant.get(type)!.get(variant)!, pointer: recordHeldBy(variant) !== undefined };
    const markedAs = variant.form?.kind === "marked" ? `marked${type.name}_${variant.name}` : undefined;
    return { variant, markedAs, name: own.name, pointer: ["record", "tuple"].includes(own.definition.kind) };
  });
  return { kind: "union", tag: definition.tag, choice: definition.choice, sealed: names.sealed.get(type)!, variants };
}

/** Everything that a type's fields hold directly. */
export function storagesOf(layout: Layout): Storage[] {
  const further = layout.kind === "record" ? layout.extra : layout.kind === "tuple" ? layout.rest : undefined;
  const members = "members" in layout ? layout.members.map(({ storage }) => storage) : [];
  return [...members, ...(further ? [further] : []), ...("storage" in layout ? [layout.storage] : [])];
}
