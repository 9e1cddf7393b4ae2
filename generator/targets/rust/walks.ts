// The methods of a `Codec` that visit the parts of a value before it is built.

import type { NamedType, Shape } from "../../model/model.js";
import { layersOf } from "../../model/references.js";
import { typesWithMappings } from "../queries.js";
import { bulkyTypes } from "./bulk.js";
import { hasConversion, type Via } from "./conversions.js";
import { OUTSIDE, storedFields, typeOf } from "./shapes.js";
import { block, type Lines, stringLiteral } from "./syntax.js";
import { byVariant, onHeld } from "./variants.js";

interface Walk {
  method: string;
  /** Whether there is anything to do inside a value of the shape. */
  enters(shape: Shape): boolean;
  /** What follows a call that is not the last thing done. */
  propagate: "" | "?";
  /** The result where there is nothing to do. */
  done: string;
  /** A call for `v`, which has no field or position of its own in `parent`. */
  other(shape: Shape, isMember: boolean): string;
}

/** A function from a type to the further items of its `Codec`. */
export function walksOf(types: NamedType[], via: Via): (type: NamedType) => Lines {
  const codec = (shape: Shape, type = typeOf(shape, OUTSIDE)): string =>
    via(shape) === undefined ? `<${type}>` : `<${type} as Codec<${via(shape)}>>`;
  const holds = (shape: Shape, among: Set<NamedType>): boolean =>
    layersOf(shape).some((layer) => layer.kind === "ref" && among.has(layer.type));

  const bulky = bulkyTypes(types);
  const ahead: Walk = {
    method: "read_ahead",
    enters: (shape) => holds(shape, bulky) && !hasConversion(shape),
    propagate: "",
    done: "()",
    other: (shape) => `${codec(shape, `Box<${typeOf(shape, OUTSIDE)}>`)}::read_ahead(cx, v)`,
  };
  const converting = typesWithMappings(types);
  const convert: Walk = {
    method: "convert",
    enters: (shape) => holds(shape, converting) || hasConversion(shape),
    propagate: "?",
    done: "Ok(())",
    other: (shape, isMember) =>
      isMember
        ? `cx.convert_extra::<${typeOf(shape, OUTSIDE)}, ${via(shape)}>(parent, v)`
        : `${codec(shape)}::convert(cx, v)`,
  };

  function bodyOf({ definition }: NamedType, { method, enters, propagate, done, other }: Walk): Lines {
    const call = (shape: Shape): string => `${codec(shape)}::${method}(cx, v)`;
    const arm = (pattern: string, shape: Shape | undefined, visit = call): Lines =>
      shape !== undefined && enters(shape) ? [`${pattern} => ${visit(shape)}${propagate},`] : [];
    const loop = (head: string, subject: string, arms: Lines): Lines => [
      ...block(head, block(`match ${subject}`, [...arms, "_ => {}"])),
      ...(propagate === "" ? [] : [done]),
    ];
    switch (definition.kind) {
      case "record": {
        const fields = storedFields(definition).flatMap(({ key, shape }) => arm(stringLiteral(key), shape));
        const rest = arm("key if !Self::ENTRY.declares(key)", definition.extra, (shape) => other(shape, true));
        return ["let parent = v;", ...loop("for v in cx.children(parent)", "v.key", [...fields, ...rest])];
      }
      case "tuple": {
        const items = definition.items.flatMap(({ shape }, index) => arm(String(index), shape));
        const rest = arm(`_ if index >= ${definition.items.length}`, definition.rest, (shape) => other(shape, false));
        return loop("for (index, v) in cx.children(v).enumerate()", "index", [...items, ...rest]);
      }
      case "union":
        return byVariant(definition, (variant) =>
          enters(variant.shape) ? onHeld(variant, `${codec(variant.shape)}::${method}`) : done,
        );
      case "wrapper":
        return [enters(definition.shape) ? call(definition.shape) : done];
      case "enum":
      case "alias":
        return [done];
    }
  }

  return (type) => [
    ...(bulky.has(type)
      ? ["const BULKY: bool = true;", ...block("fn read_ahead(cx: &mut Checker, v: &Node)", bodyOf(type, ahead))]
      : []),
    ...(converting.has(type)
      ? block("fn convert(cx: &mut Checker, v: &Node) -> Converted", bodyOf(type, convert))
      : []),
  ];
}
