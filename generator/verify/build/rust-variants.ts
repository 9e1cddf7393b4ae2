import { reachable } from "../../load/graph.js";
import type { NamedType, Shape } from "../../model/model.js";
import { typesHolding, typesIn } from "../../model/references.js";
import { fieldName } from "../../targets/rust/names.js";
import { presenceOf, type Slot, storedFields } from "../../targets/rust/shapes.js";
import { identifier } from "../../targets/rust/syntax.js";
import type { Unit } from "./harness.js";

/** Rust that walks a unit's values through their public fields, and counts the variants that it meets. */
export interface VariantCounters {
  /** Plain functions, and only for the types that can hold a union, which keeps the driver quick to build. */
  functions: string[];
  nameOf(type: NamedType): string;
}

export function variantCounters({ id, subject }: Unit): VariantCounters {
  const used = [...reachable(subject.types, typesIn)];
  const holders = typesHolding(used, ({ definition }) => definition.kind === "union");
  const nameOf = (type: NamedType): string => (holders.has(type) ? `${id}_${type.name}` : "driver::no_variants");

  /** `value` is a reference. */
  function inShape(shape: Shape, value: string): string {
    const plain = shape.heldAs === undefined ? `(${value})` : `(${value}).reveal()`;
    switch (shape.kind) {
      case "ref":
        return holders.has(shape.type) ? `${nameOf(shape.type)}(${plain}, counts);` : "";
      case "nullable":
        return around(`if let Some(value) = ${plain}`, shape.inner);
      case "list":
        return around(`for value in ${plain}`, shape.item);
      case "map":
        return around(`for value in ${plain}.values()`, shape.value);
      default:
        return "";
    }
  }

  function around(head: string, inner: Shape | undefined): string {
    const body = inner === undefined ? "" : inShape(inner, "value");
    return body && `${head} { ${body} }`;
  }

  function inSlot(slot: Slot, member: string | number): string {
    const { shape } = slot;
    if (presenceOf(slot) === "required") return inShape(shape, `&value.${member}`);
    return shape.kind === "nullable"
      ? around(`if let Some(value) = value.${member}.value()`, shape.inner)
      : around(`if let Some(value) = &value.${member}`, shape);
  }

  function inType({ name, definition }: NamedType): string[] {
    switch (definition.kind) {
      case "record":
        return [
          ...storedFields(definition).map((field) => inSlot(field, fieldName(field))),
          around("for value in value.extra.values()", definition.extra),
        ];
      case "tuple":
        return [
          ...definition.items.map(inSlot),
          around(`for value in &value.${definition.items.length}`, definition.rest),
        ];
      case "union": {
        const arms = definition.variants.map(({ name: variant, shape }) => {
          const pattern = `${id}::${name}::${identifier(variant)}${shape.kind === "null" ? "" : "(value)"}`;
          return `${pattern} => { counts.add("${name}.${variant}"); ${inShape(shape, "value")} }`;
        });
        return ["match value {", ...arms, "}"];
      }
      case "wrapper":
        return [inShape(definition.shape, "&value.0")];
      case "alias":
        return [`${nameOf(definition.type)}(value, counts);`];
      case "enum":
        return [];
    }
  }

  const functions = [...holders].map((type) => {
    const body = inType(type).filter((line) => line !== "");
    return `fn ${nameOf(type)}(value: &${id}::${type.name}, counts: &mut driver::Variants) { ${body.join(" ")} }`;
  });
  return { functions, nameOf };
}
