// What the language targets ask of the layers of a shape: the shape itself, and those inside it, short of named types.

import type { NamedType, Shape } from "../model/model.js";
import { layersIn, typesHolding } from "../model/references.js";

/** Whether a type of the user's stands in for it. */
export function isMapped(layer: Shape): boolean {
  return layer.mapped !== undefined;
}

/** The types that can hold one of the user's, at any depth. */
export function typesWithMappings(types: NamedType[]): Set<NamedType> {
  return typesHolding(types, (type) => layersIn(type).some(isMapped));
}

/** The contract's type would have masked itself when printed. The user's, which replaces it here, may not. */
export function replacesSensitive(layer: Shape): boolean {
  return isMapped(layer) && layer.kind === "ref" && layer.type.holdsSensitive;
}
