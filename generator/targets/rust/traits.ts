// Which standard traits each type can have.

import { components, reaching } from "../../load/graph.js";
import type { Mapping, Model, NamedType, Shape } from "../../model/model.js";
import { layersOf, shapesIn } from "../../model/references.js";
import { ownDefault, partsOfDefault } from "./defaults.js";
import { usualType } from "./mappings.js";
import { isCopy, scalarOf, storedFields } from "./shapes.js";
import type { Lines } from "./syntax.js";

/** A type can derive each of these if all its parts have it. */
const STRUCTURAL = ["Copy", "Eq", "Hash", "PartialOrd", "Ord"] as const;
type Structural = (typeof STRUCTURAL)[number];

export interface Traits {
  /** All that it derives, but `Debug`. */
  derived(type: NamedType): string[];
  /** Its `Default`, if it has one that can't be derived. */
  ownDefault(type: NamedType): Lines;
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
  return {
    ownDefault: (type) => (defaults.has(type) && ownDefault(type)) || [],
    derived(type) {
      const has = (trait: Structural): boolean => isWanted(trait, type) && !lacking.get(trait)!.has(type);
      return [
        "Clone",
        ...(has("Copy") ? ["Copy"] : []),
        ...(defaults.has(type) && ownDefault(type) === undefined ? ["Default"] : []),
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
