import type { Scalar } from "../../load/json.js";
import type { Choice, EnumType, Field, NamedType, Notes, RecordType, Shape, Variant } from "../../model/model.js";
import { layersOf } from "../../model/references.js";
import { exported, isSecret, nameLocals, typeHeldBy, type Names } from "./names.js";
import { slotOf, storageOf, type Slot, type Storage } from "./storage.js";

/** One Go type: a named type of the model, or the type that is defined for a variant. */
export interface GoType {
  name: string;
  notes: Notes;
  /** Absent for a variant's type, which has no API of its own. */
  origin?: NamedType;
  layout: Layout;
  sensitive: boolean;
  /** The methods that keep fmt and slog from printing something sensitive; none if there is nothing, or if it embeds them. */
  printers: ("Format" | "String" | "GoString" | "LogValue")[];
}

export type Layout =
  | RecordLayout
  | { kind: "tuple"; members: Member[]; rest?: Storage }
  | { kind: "union"; tag?: string; choice?: Choice; sealed: string; variants: GoVariant[] }
  | { kind: "enum"; definition: EnumType }
  | { kind: "defined"; storage: Storage }
  /** A struct with one field: `Value`, or a secret, which is embedded so that its methods are the struct's too. */
  | { kind: "holder"; field: string; storage: Storage }
  | { kind: "alias"; target: string };

interface RecordLayout {
  kind: "record";
  members: Member[];
  fields: Field[];
  /** The map of undeclared keys. */
  rest?: Storage;
  sensitiveExtra?: true;
  /** For a variant's type: the record that it is defined over, and the member that it adds to that. */
  over?: string;
  mark?: { key: string; value: Scalar };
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
  /** Its type is defined for it alone. */
  isOwn: boolean;
  /** Structs of several fields are held by pointer. */
  pointer: boolean;
}

export const METHODS = ["Validate", "Encode", "MarshalJSON", "UnmarshalJSON", "MarshalYAML", "UnmarshalYAML"];

export function layOut(names: Names): GoType[] {
  return [...names.type].flatMap(([type, name]) => {
    const { notes, sensitive } = type;
    const own: GoType = {
      name,
      notes,
      origin: type,
      layout: layoutOf(type, names),
      sensitive,
      printers: printersOf(type),
    };
    const variants = [...(names.variant.get(type) ?? [])];
    return [own, ...variants.map(([variant, variantName]) => variantType(variantName, variant, type, names))];
  });
}

/** A variant that only adds a mark or a key to a record has that record's fields. */
function recordUnder(variant: Variant): NamedType | undefined {
  const type = variant.form && typeHeldBy(variant);
  return type?.definition.kind === "record" ? type : undefined;
}

function variantType(name: string, variant: Variant, { sensitive }: NamedType, names: Names): GoType {
  const { notes, shape, form } = variant;
  const record = recordUnder(variant);
  if (record === undefined) {
    const layout = wrapperLayout(shape, names);
    const isMasked = sensitive || layersOf(shape).some(holdsSensitive);
    return { name, notes, layout, sensitive, printers: isMasked && !isSecret(shape) ? ["Format", "LogValue"] : [] };
  }
  const mark = form?.kind === "marked" ? form : undefined;
  const layout = { ...(layoutOf(record, names) as RecordLayout), over: names.type.get(record), mark };
  const printers = printersOf({ ...record, holdsSensitive: sensitive || record.holdsSensitive });
  return { name, notes, layout, sensitive: sensitive || record.sensitive, printers };
}

function holdsSensitive(shape: Shape): boolean {
  return isSecret(shape) || (shape.kind === "ref" && shape.type.holdsSensitive);
}

/** `Format` covers every verb, but a field of that name is too common to rename. */
function printersOf({ definition, holdsSensitive: isMasked }: NamedType): GoType["printers"] {
  if (!isMasked || definition.kind === "alias" || (definition.kind === "wrapper" && isSecret(definition.shape)))
    return [];
  const hasFormat = definition.kind === "record" && definition.fields.some(({ words }) => exported(words) === "Format");
  return hasFormat ? ["String", "GoString", "LogValue"] : ["Format", "LogValue"];
}

function layoutOf(type: NamedType, names: Names): Layout {
  const { definition } = type;
  switch (definition.kind) {
    case "record":
      return recordLayout(definition, printersOf(type), names);
    case "tuple": {
      const members = definition.items.map(({ shape, required, notes }, index): Member => {
        return { name: `Item${index}`, words: [`item${index}`], notes, ...slotOf(shape, required, names) };
      });
      return {
        kind: "tuple",
        members,
        rest: definition.rest && storageOf({ kind: "list", item: definition.rest }, names),
      };
    }
    case "union": {
      const variants = definition.variants.map((each) => heldVariant(each, names.variant.get(type)!.get(each), names));
      return { ...definition, sealed: names.sealed.get(type)!, variants };
    }
    case "enum":
      return { kind: "enum", definition };
    case "wrapper":
      return wrapperLayout(definition.shape, names);
    case "alias":
      return { kind: "alias", target: names.type.get(definition.type)! };
  }
}

/** A type that is defined over a pointer or an interface can have no methods, and one over a named type loses them. */
export function wrapperLayout(shape: Shape, names: Names): Layout & { kind: "defined" | "holder" } {
  const storage = storageOf(shape, names);
  if (["null", "scalar", "list", "map"].includes(storage.kind)) return { kind: "defined", storage };
  return { kind: "holder", field: storage.kind === "secret" ? names.secret.type : "Value", storage };
}

function recordLayout({ fields, extra, sensitiveExtra }: RecordType, methods: string[], names: Names): Layout {
  const stored = fields.filter(({ fixed }) => fixed === undefined);
  const wanted = stored.map(({ words }) => exported(words));
  const members = nameLocals(wanted, [...METHODS, ...methods, "Extra"], "Field").map((name, index): Member => {
    const field = stored[index]!;
    return { name, words: field.words, notes: field.notes, field, ...slotOf(field.shape, field.required, names) };
  });
  const rest = extra && storageOf({ kind: "map", value: extra }, names);
  return { kind: "record", members, fields, rest, sensitiveExtra };
}

function heldVariant(variant: Variant, own: string | undefined, names: Names): GoVariant {
  if (own !== undefined) return { variant, name: own, isOwn: true, pointer: recordUnder(variant) !== undefined };
  const named = typeHeldBy(variant)!;
  const pointer = ["record", "tuple"].includes(named.definition.kind);
  return { variant, name: names.type.get(named)!, isOwn: false, pointer };
}

/** All that a type holds directly, by the name of its field. A defined type has none. */
export function placesOf(layout: Layout): { name: string; storage: Storage }[] {
  if ("storage" in layout) return [{ name: layout.kind === "holder" ? layout.field : "", storage: layout.storage }];
  if (!("members" in layout)) return [];
  const { kind, members, rest } = layout;
  return rest ? [...members, { name: kind === "record" ? "Extra" : "Rest", storage: rest }] : members;
}
