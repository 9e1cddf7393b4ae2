// Which standard traits each type can have.

import { components, reaching } from "../../load/graph.js";
import type { Mapping, Model, NamedType, Shape } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import { usualType } from "./mappings.js";
import { isCopy, scalarOf, storedFields, typeDefault } from "./shapes.js";

/** A type can derive each of these if all its parts have it. */
const STRUCTURAL = ["Copy", "Eq", "Hash", "PartialOrd", "Ord"] as const;
type Structural = (typeof STRUCTURAL)[number];

export interface Traits {
  /** All that it derives, but `Debug`. */
  derived(type: NamedType): string[];
  /** It has a `Default` that can't be derived, since that gives a value of the schema's. */
  hasOwnDefault(type: NamedType): boolean;
}

/** `asked` are the output's `derives`. They also say what the user's own types have. */
export function traitsOf({ types }: Model, asked: string[]): Traits {
  const promised = new Set([...asked, ...(asked.includes("Ord") ? ["Eq", "PartialOrd"] : [])]);
  const lacking = new Map(STRUCTURAL.map((trait) => [trait, typesWithout(trait, types, promised)]));
  const defaults = typesWithDefault(types, promised);
  const others = asked.filter((name) => name !== "Default" && !lacking.has(name as Structural));

  const isWanted = (trait: Structural, type: NamedType): boolean => {
    if (promised.has(trait) || trait === "Eq" || trait === "Hash") return true;
    return trait === "Copy" ? isCopy(type) : scalarOf(type) !== undefined;
  };
  const hasOwnDefault = (type: NamedType): boolean => {
    const { definition } = type;
    const isFilled = definition.kind === "record" && storedFields(definition).some(({ initial }) => initial);
    return defaults.has(type) && (isFilled || typeDefault(type) !== undefined);
  };
  return {
    hasOwnDefault,
    derived(type) {
      const has = (trait: Structural): boolean => isWanted(trait, type) && !lacking.get(trait)!.has(type);
      return [
        "Clone",
        ...(has("Copy") ? ["Copy"] : []),
        ...(defaults.has(type) && !hasOwnDefault(type) ? ["Default"] : []),
        "PartialEq",
        ...STRUCTURAL.filter((trait) => trait !== "Copy" && has(trait)),
        ...others,
      ];
    },
  };
}

/** Every layer of every value that the Rust type holds. */
function heldLayers({ definition }: NamedType): Shape[] {
  const stored = definition.kind === "record" ? { ...definition, fields: storedFields(definition) } : definition;
  return shapesIn(stored).flatMap(layersOf);
}

function ownTypesIn(shapes: Shape[]): NamedType[] {
  return shapes.flatMap((shape) => (shape.kind === "ref" && shape.mapped === undefined ? [shape.type] : []));
}

function typesWithout(trait: Structural, types: NamedType[], promised: Set<string>): Set<NamedType> {
  const lacks = (type: NamedType): boolean =>
    (trait === "Copy" && scalarOf(type) === "open string") ||
    heldLayers(type).some(
      (layer) => !(layer.mapped ? mappingHas(trait, layer.mapped, promised) : layerHas(trait, layer)),
    );
  return reaching(types, (type) => ownTypesIn(heldLayers(type)), types.filter(lacks));
}

function layerHas(trait: Structural, layer: Shape): boolean {
  switch (layer.kind) {
    case "number":
      return trait === "Copy" || trait === "PartialOrd";
    case "any":
      return trait === "Eq" || trait === "Hash";
    case "string":
    case "list":
    case "map":
      return trait !== "Copy";
    case "ref":
      return trait !== "Copy" || !layer.boxed;
    case "null":
    case "boolean":
    case "integer":
    case "nullable":
      return true;
  }
}

function mappingHas(trait: Structural | "Default", mapping: Mapping, promised: Set<string>): boolean {
  if (usualType(mapping) === undefined) return promised.has(trait);
  // No time, date or UUID is a sensible default.
  if (trait === "Default") return !/date|uuid/.test(mapping.from);
  return trait !== "Copy" || mapping.from !== "byte";
}

/** The values that a default is made of; nothing for a type that has no natural one. */
function partsOfDefault(type: NamedType): Shape[] | undefined {
  const { definition } = type;
  if (typeDefault(type) !== undefined) return [];
  switch (definition.kind) {
    case "record":
      return storedFields(definition).flatMap(({ shape, required, initial }) => (required && !initial ? [shape] : []));
    case "tuple":
      return definition.items.flatMap(({ shape, required }) => (required ? [shape] : []));
    case "wrapper":
    case "alias":
      return shapesIn(definition);
    case "enum":
    case "union":
      return undefined;
  }
}

function typesWithDefault(types: NamedType[], promised: Set<string>): Set<NamedType> {
  const found = new Set<NamedType>();
  const hasDefault = (shape: Shape): boolean =>
    shape.mapped ? mappingHas("Default", shape.mapped, promised) : shape.kind !== "ref" || found.has(shape.type);
  // Each type comes after its parts, so none in a cycle is ever found.
  for (const type of components(types, (each) => ownTypesIn(partsOfDefault(each) ?? [])).flat()) {
    if (partsOfDefault(type)?.every(hasDefault)) found.add(type);
  }
  return found;
}
