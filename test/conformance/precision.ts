import type { Model, NamedType, Shape } from "../../generator/model/model.js";
import { layersOf, shapesIn } from "../../generator/model/references.js";
import { figure } from "./part.js";

export interface Precision {
  /** Of the properties whose schema does not allow everything, the share that became `any`. */
  fallbackShare: number;
  line: string;
}

/** A property counts as `any` if it is one, or holds one anywhere short of the next record. */
export function precisionOf(models: Model[]): Precision {
  const reasons = models
    .flatMap(({ types }) => types)
    .flatMap(({ definition }) => (definition.kind === "record" ? definition.fields : []))
    .map(({ shape }) => reasonsForAny(shape, new Set()));
  const fallback = reasons.filter((why) => why.includes("fallback")).length;
  const free = reasons.filter((why) => why.includes("free") && !why.includes("fallback")).length;
  const typed = reasons.length - free;
  const share = (part: number, whole: number): string =>
    `${figure(part)} of ${figure(whole)} (${((100 * part) / whole).toFixed(2)}%)`;
  return {
    fallbackShare: fallback / typed,
    line: `typed properties that fell back to any: ${share(fallback, typed)}; properties that the schema leaves free: ${share(free, reasons.length)}`,
  };
}

function reasonsForAny(shape: Shape, seen: Set<NamedType>): string[] {
  return layersOf(shape).flatMap((layer) => {
    if (layer.kind === "any") return layer.why;
    if (layer.kind !== "ref" || layer.type.definition.kind === "record" || seen.has(layer.type)) return [];
    seen.add(layer.type);
    return shapesIn(layer.type.definition).flatMap((inner) => reasonsForAny(inner, seen));
  });
}
