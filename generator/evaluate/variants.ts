import { type Json, type JsonObject, isObject } from "../load/json.js";
import type { NamedType, Shape, UnionType } from "../model/model.js";

/** From a valid value and its depth to the index of its variant. */
export type Choose = (value: Json, depth: number) => number;
export type Choices = ReadonlyMap<UnionType, Choose>;

/** How often a valid value holds each variant, at any depth, as `Union.Variant`. */
export function countVariants(choices: Choices, root: NamedType, document: Json): Record<string, number> {
  const counts: Record<string, number> = {};

  const visitShape = (shape: Shape | undefined, value: Json, depth: number): void => {
    if (shape?.kind === "ref") visitType(shape.type, value, depth);
    else if (shape?.kind === "nullable" && value !== null) visitShape(shape.inner, value, depth);
    else if (shape?.kind === "list") for (const item of value as Json[]) visitShape(shape.item, item, depth + 1);
    else if (shape?.kind === "map")
      for (const member of Object.values(value!)) visitShape(shape.value, member, depth + 1);
  };

  const visitType = ({ name, definition }: NamedType, value: Json, depth: number): void => {
    switch (definition.kind) {
      case "union": {
        const variant = definition.variants[choices.get(definition)!(value, depth)]!;
        const key = `${name}.${variant.name}`;
        counts[key] = (counts[key] ?? 0) + 1;
        const { form, shape } = variant;
        if (form?.kind === "keyed") return visitShape(shape, (value as JsonObject)[form.key]!, depth + 1);
        return visitShape(shape, value, depth);
      }
      case "record":
        for (const [key, member] of isObject(value) ? Object.entries(value) : [])
          visitShape(
            definition.fields.find((field) => field.key === key)?.shape ?? definition.extra,
            member,
            depth + 1,
          );
        return;
      case "tuple":
        return (value as Json[]).forEach((item, index) =>
          visitShape(definition.items[index]?.shape ?? definition.rest, item, depth + 1),
        );
      case "wrapper":
        return visitShape(definition.shape, value, depth);
      case "alias":
        return visitType(definition.type, value, depth);
      case "enum":
    }
  };

  visitType(root, document, 0);
  return counts;
}
