import { reaching } from "../../load/graph.js";
import type { Field, Model, NamedType, Shape, Variant } from "../../model/model.js";
import { layersIn, layersOf, typesIn, variantsIn, withoutAlias, typeNamedBy } from "../../model/references.js";
import { isMapped, replacesSensitive } from "../queries.js";
import { mappedClass } from "./mappings.js";

// A value is written by what it is: a record knows its keys, and an enum its value. Only a variant's tag and a type of the
// user's depend on where they stand, and need a writer.

/** How a model's values are held. The types, the readers and the writers all follow it. */
export interface Storage {
  /** Whether the value differs from its JSON. */
  isBuilt(shape: Shape): boolean;
  needsWriter(shape: Shape): boolean;
  /** Whether printing the value would show something sensitive. A record masks its own fields. */
  wouldLeak(shape: Shape): boolean;
  /** The variants that are held in a class of their own, in its field `value`. The others are held as they are. */
  wrapped: ReadonlySet<Variant>;
}

const JSON_CLASSES = ["None", "bool", "int", "float", "str", "list", "dict"];
export const SCALAR_CLASSES = { null: "None", boolean: "bool", integer: "int", number: "float", string: "str" };

export function decideStorage({ types }: Model): Storage {
  const isRecord = ({ definition }: NamedType): boolean => definition.kind === "record";
  const hasForm = (type: NamedType, kind: string): boolean => variantsIn(type).some(({ form }) => form?.kind === kind);

  /** Whether a shape is or holds one of the layers or types that are sought, without looking inside a record. */
  function finder(isLayer: (layer: Shape) => boolean, isType: (type: NamedType) => boolean): (shape: Shape) => boolean {
    const goals = types.filter((type) => isType(type) || (!isRecord(type) && layersIn(type).some(isLayer)));
    const found = reaching(types, (type) => (isRecord(type) ? [] : typesIn(type)), goals);
    return (shape) => layersOf(shape).some((layer) => isLayer(layer) || found.has(typeNamedBy(layer)!));
  }

  const isBuilt = finder(
    (layer) => layer.kind === "number" || layer.heldAs !== undefined || isMapped(layer),
    (type) => ["record", "enum", "tuple"].includes(type.definition.kind) || hasForm(type, "keyed"),
  );
  const needsWriter = finder(isMapped, (type) => hasForm(type, "marked"));
  const wouldLeak = finder(replacesSensitive, (type) => type.sensitive && !isRecord(withoutAlias(type)));

  // A variant that needs a writer has to be told from the others by its class.
  const isWrapped = (variant: Variant, variants: Variant[]): boolean => {
    if (variant.form?.kind === "keyed") return true;
    if (variant.form?.kind !== "marked" && !needsWriter(variant.shape)) return false;
    const own = classesOfVariant(variant);
    const clashes = (other: Variant): boolean => classesOfVariant(other).some((name) => own.includes(name));
    return own.includes("object") || variants.some((other) => other !== variant && clashes(other));
  };
  const wrapped = types.map(variantsIn).flatMap((variants) => variants.filter((each) => isWrapped(each, variants)));
  return { isBuilt, needsWriter, wouldLeak, wrapped: new Set(wrapped) };
}

function classesOfVariant({ shape, form }: Variant): string[] {
  return form?.kind === "keyed" ? [] : form?.kind === "constant" ? ["str"] : classesOf(shape);
}

/** The classes that a value of the shape may have; `object` if they are not known. */
function classesOf(shape: Shape): string[] {
  if (shape.heldAs !== undefined) return ["Secret"];
  if (shape.mapped !== undefined) return [mappedClass(shape.mapped)];
  switch (shape.kind) {
    case "any":
      return JSON_CLASSES;
    case "list":
      return ["list"];
    case "map":
      return ["dict"];
    case "nullable":
      return ["None", ...classesOf(shape.inner)];
    case "ref":
      return classesOfType(shape.type);
    default:
      return [SCALAR_CLASSES[shape.kind]];
  }
}

function classesOfType({ name, definition }: NamedType): string[] {
  switch (definition.kind) {
    case "record":
      return [`record ${name}`];
    case "enum":
      return [SCALAR_CLASSES[definition.base]];
    case "tuple":
      return ["list"];
    case "union":
      return definition.variants.flatMap(classesOfVariant);
    case "wrapper":
      return classesOf(definition.shape);
    case "alias":
      return classesOfType(definition.type);
  }
}

/** What an optional field holds when its key is left out: `None`, unless that could be its value. */
export function omittedAs({ shape }: Field): "None" | "ABSENT" {
  return classesOf({ ...shape, mapped: undefined }).includes("None") ? "ABSENT" : "None";
}
