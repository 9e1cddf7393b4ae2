import type { Model, NamedType, Shape } from "../../generator/model/model.js";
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
  if (shape.kind === "any") return [shape.why];
  return innerShapes(shape, seen).flatMap((inner) => reasonsForAny(inner, seen));
}

function innerShapes(shape: Shape, seen: Set<NamedType>): Shape[] {
  if (shape.kind === "list") return [shape.item];
  if (shape.kind === "map") return [shape.value];
  if (shape.kind === "nullable") return [shape.inner];
  if (shape.kind !== "ref" || seen.has(shape.type)) return [];
  seen.add(shape.type);
  const { definition } = shape.type;
  switch (definition.kind) {
    case "record":
    case "enum":
      return [];
    case "wrapper":
      return [definition.shape];
    case "alias":
      return [{ ...shape, type: definition.type }];
    case "union":
      return definition.variants.map((variant) => variant.shape);
    case "tuple":
      return [
        ...definition.items.map((item) => item.shape),
        ...(definition.rest === undefined ? [] : [definition.rest]),
      ];
  }
}
