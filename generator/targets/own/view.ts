import { canonical, type Json } from "../../load/json.js";
import type { Definition, IntegerWidth, NamedType, Notes, Shape, Field } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import { header } from "../header.js";
import { deprecationText, noteLines } from "../notes.js";
import type { Request } from "../target.js";

/**
 * What a contract's own templates see. It is plain data without cycles: a shape names the type that it refers to. What
 * doesn't apply is `null` or empty, never missing, so that a misspelt name can be reported.
 */
export interface ContractView {
  /** The "generated, do not edit" line, without comment marks. */
  header: string;
  name: string;
  version: string | null;
  /** The output's `package` option. */
  package: string | null;
  /** The name of the root type. */
  root: string | null;
  constants: { name: string; value: Json }[];
  /** In name order. */
  types: TypeView[];
}

export interface NotesView {
  /** The lines of a doc comment: the description, the version that added it, and the default. */
  doc: string[];
  since: string | null;
  /** The text for a deprecation marker. */
  deprecated: string | null;
  /** As JSON text. */
  default: string | null;
  /** As JSON texts. */
  examples: string[];
}

export interface TypeView extends NotesView {
  name: string;
  kind: Definition["kind"];
  /** Whether the author declared it. The others are named after their place. */
  declared: boolean;
  /** Its schema file, relative to the contract. */
  source: string;
  opaque: boolean;
  sensitive: boolean;
  /** An enum or a union that may gain members. */
  open: boolean;
  /** A record's. */
  fields: FieldView[];
  /** The key that tells a union's variants apart. */
  tag: string | null;
  variants: VariantView[];
  /** An enum's. */
  members: MemberView[];
  /** A tuple's. */
  items: ItemView[];
  /** A record's undeclared keys, or a tuple's further items, if it can have any. */
  rest: ShapeView | null;
  /** What a wrapper or an alias stands for, or an enum's base. */
  shape: ShapeView | null;
}

export interface ItemView extends NotesView {
  shape: ShapeView;
  required: boolean;
}

export interface FieldView extends ItemView {
  /** The key in JSON. */
  key: string;
  /** An ASCII identifier in snake case, unique in its record however it is cased. */
  name: string;
  /** As JSON text, the only value of a required field that has just one. */
  fixed: string | null;
  sensitive: boolean;
}

export interface VariantView extends NotesView {
  name: string;
  shape: ShapeView;
  /** The values of the tag that choose it. */
  tags: Json[];
  /** It stands for the members that an open union doesn't know yet. */
  unknown: boolean;
}

export interface MemberView extends NotesView {
  name: string;
  value: string | number;
}

export interface ShapeView {
  kind: Shape["kind"];
  /** The name of the type that a `ref` refers to. */
  type: string | null;
  /** A list's item, a map's value, or what a `nullable` is when it isn't null. */
  inner: ShapeView | null;
  /** A string's format, or an integer's width. */
  format: string | IntegerWidth | null;
  /** The only valid values of a scalar, if they are known. */
  literals: Json[];
}

export function contractView({ contract, model, output }: Request): ContractView {
  return {
    header: header(model.name),
    name: model.name,
    version: contract.settings.version ?? null,
    package: output.package ?? null,
    root: model.root?.name ?? null,
    constants: model.constants.map(({ name, value }) => ({ name, value })),
    types: model.types.map(typeView),
  };
}

function typeView({ name, declared, source, opaque, sensitive, notes, definition }: NamedType): TypeView {
  const empty = { open: false, fields: [], tag: null, variants: [], members: [], items: [], rest: null, shape: null };
  const { kind } = definition;
  return { name, kind, declared, source, opaque, sensitive, ...notesView(notes), ...empty, ...parts(definition) };
}

function parts(definition: Definition): Partial<TypeView> {
  switch (definition.kind) {
    case "record":
      return {
        fields: definition.fields.map((field) => ({
          key: field.key,
          name: field.words.join("_"),
          ...itemView(field),
          fixed: field.fixed === undefined ? null : canonical(field.fixed.value),
          sensitive: field.sensitive,
        })),
        rest: definition.extra ? shapeView(definition.extra) : null,
      };
    case "union":
      return {
        tag: definition.tag ?? null,
        open: definition.variants.some(({ unknown }) => unknown),
        variants: definition.variants.map(({ name, shape, tags = [], unknown, notes }) => ({
          name,
          shape: shapeView(shape),
          tags,
          unknown,
          ...notesView(notes),
        })),
      };
    case "enum":
      return {
        open: definition.open,
        shape: shapeView(
          definition.base === "string" ? { kind: "string" } : { kind: "integer", width: "safe", exact: false },
        ),
        members: definition.members.map(({ name, value, notes }) => ({ name, value, ...notesView(notes) })),
      };
    case "tuple":
      return { items: definition.items.map(itemView), rest: definition.rest ? shapeView(definition.rest) : null };
    case "wrapper":
    case "alias":
      return { shape: shapeView(shapesIn(definition)[0]!) };
  }
}

function itemView({ shape, required, notes }: Pick<Field, "shape" | "required" | "notes">): ItemView {
  return { shape: shapeView(shape), required, ...notesView(notes) };
}

function shapeView(shape: Shape): ShapeView {
  const [, inner] = layersOf(shape);
  return {
    kind: shape.kind,
    type: shape.kind === "ref" ? shape.type.name : null,
    inner: inner === undefined ? null : shapeView(inner),
    format: shape.kind === "integer" ? shape.width : shape.kind === "string" ? (shape.format ?? null) : null,
    literals: ("literals" in shape && shape.literals) || [],
  };
}

function notesView(notes: Notes): NotesView {
  return {
    doc: noteLines(notes),
    since: notes.since ?? null,
    deprecated: notes.deprecated === undefined ? null : deprecationText(notes.deprecated),
    default: notes.default === undefined ? null : canonical(notes.default),
    examples: (notes.examples ?? []).map(canonical),
  };
}
