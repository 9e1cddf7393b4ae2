// What `Default` gives each type.

import { conjunctionOf } from "../../checks/conjunction.js";
import type { Json, Scalar } from "../../load/json.js";
import { refTo } from "../../model/catalogue.js";
import type { NamedType, Notes, RecordType, Shape, TupleType } from "../../model/model.js";
import { notesOf } from "../../model/notes.js";
import { canSpell } from "../../model/records.js";
import { shapesIn, withoutAlias, withoutNull } from "../../model/references.js";
import { isMapped } from "../queries.js";
import { initialisers, parametersOf } from "./constructors.js";
import { definitionOf, isNullable, storedFields, valueOf } from "./shapes.js";
import { type Lines, listed, packed } from "./syntax.js";

const DERIVED = "Default::default()";

/** The shapes whose own `Default` the type's is made of; nothing for a type that has no natural one. */
export function partsOfDefault(type: NamedType): Shape[] | undefined {
  const [{ definition }, notes] = [type, notesFor(type)];
  switch (definition.kind) {
    case "record":
      return parametersOf(definition).map(({ shape }) => shape);
    case "tuple":
      return definition.items.flatMap((item) =>
        item.required && !overriding(item.shape, item.notes) ? item.shape : [],
      );
    case "alias":
      return shapesIn(definition);
    case "wrapper":
      return overriding(definition.shape, notes) ? [] : [definition.shape];
    case "enum":
    case "union":
      return fits(refTo(type), notes.default) ? [] : undefined;
  }
}

/** The type's `Default`, if that has values of the schema's and so can't be derived. */
export function ownDefault(type: NamedType): Lines | undefined {
  const [{ name, definition }, notes] = [type, notesFor(type)];
  if (definition.kind === "record") return recordDefault(name, definition);
  if (definition.kind === "tuple") return tupleDefault(name, definition);
  const isOwn = definition.kind === "wrapper" ? overriding(definition.shape, notes) : definition.kind === "enum";
  return isOwn && fits(refTo(type), notes.default)
    ? [`default!(${name}, ${valueOf(refTo(type), notes.default)});`]
    : undefined;
}

/** A declared type that narrows another also takes the `default` of that one. */
function notesFor({ declared, schemas, notes }: NamedType): Notes {
  return declared ? notesOf(conjunctionOf(schemas).all) : notes;
}

function recordDefault(name: string, record: RecordType): Lines | undefined {
  const parameters = parametersOf(record);
  const isFilled = storedFields(record).some(({ initial }) => initial !== undefined);
  if (!isFilled && !parameters.some(({ shape, notes }) => overriding(shape, notes))) return undefined;
  if (parameters.length === 0) return [`default!(${name}, Self::new());`];
  const values = initialisers(record, ({ shape, notes }) => overriding(shape, notes) ?? DERIVED);
  return listed(`default!(${name}, Self { `, values, " });", packed);
}

/** The optional items stay out, since one after an absent item would leave a gap. */
function tupleDefault(name: string, { items, rest }: TupleType): Lines | undefined {
  const values = items.map(({ shape, required, notes }) => (required && overriding(shape, notes)) || DERIVED);
  if (values.every((value) => value === DERIVED)) return undefined;
  return listed(`default!(${name}, Self(`, rest === undefined ? values : [...values, DERIVED], "));", packed);
}

/** An expression for the `default` of the notes, if that fits the shape and is not what the shape has anyway. */
function overriding(shape: Shape, { default: value }: Notes): string | undefined {
  return fits(shape, value) && value !== defaultOf(shape) ? valueOf(shape, value) : undefined;
}

/** The JSON of the shape's own `Default`, if that is `null` or the schema's. */
function defaultOf(shape: Shape): Json | undefined {
  if (shape.kind !== "ref") return shape.kind === "nullable" ? null : undefined;
  const type = withoutAlias(shape.type);
  const [{ definition }, notes] = [type, notesFor(type)];
  if (fits(shape, notes.default)) return notes.default;
  return definition.kind === "wrapper" ? defaultOf(definition.shape) : undefined;
}

function fits(shape: Shape, value: Json | undefined): value is Scalar {
  return !endsInMapping(shape) && (value === null ? isNullable(shape) : canSpell(shape, value));
}

/** A type of the user's has no literal. */
function endsInMapping(shape: Shape): boolean {
  const definition = definitionOf(withoutNull(shape));
  return definition?.kind === "wrapper" ? endsInMapping(definition.shape) : isMapped(withoutNull(shape));
}
