import type { NamedType, Shape } from "../../model/model.js";

/** Whether a type holds a date-time, and so needs `toDate`. */
export function hasDateTime({ definition }: NamedType): boolean {
  switch (definition.kind) {
    case "record":
      return definition.fields.some(({ shape }) => isDateTime(shape)) || isDateTime(definition.extra);
    case "union":
      return definition.variants.some(({ shape }) => isDateTime(shape));
    case "tuple":
      return definition.items.some(({ shape }) => isDateTime(shape)) || isDateTime(definition.rest);
    case "wrapper":
      return isDateTime(definition.shape);
    case "enum":
    case "alias":
      return false;
  }
}

function isDateTime(shape: Shape | undefined): boolean {
  if (shape?.kind === "list") return isDateTime(shape.item);
  if (shape?.kind === "map") return isDateTime(shape.value);
  if (shape?.kind === "nullable") return isDateTime(shape.inner);
  return shape?.kind === "string" && shape.format === "date-time";
}
