import { pascal, settle } from "../../checks/names.js";
import { WIRE_ISSUES } from "../../checks/plan.js";
import { groupBy } from "../../load/maps.js";
import type { Mapping, Model, Shape } from "../../model/model.js";
import { layersIn, layersOf } from "../../model/references.js";
import { isMapped } from "../queries.js";
import { checkSpelling, mappedType, usualType } from "./mappings.js";
import { OUTSIDE } from "./shapes.js";
import { stringLiteral } from "./syntax.js";

/** One entry of the output's `types`, as `conversions.hbs` is given it. */
export interface ConversionView {
  mapping: Mapping;
  /** The marker that selects its `Codec`. */
  via: string;
  plain: string;
  held: string;
  message: string;
  decode: string;
  encode: string;
}

/** Those that some type uses. */
export function conversionViews({ types }: Model): ConversionView[] {
  const used = [...groupBy(types.flatMap(layersIn), ({ mapped }) => mapped)];
  const markers = settle(used.map(([{ from }]) => ({ names: [`Via${pascal(from)}`], rank: 0, identity: from })));
  return used.map(([mapping, shapes], index) => {
    checkSpelling(mapping);
    const held = mappedType(mapping);
    const message = stringLiteral(WIRE_ISSUES.conversion.message + held);
    return { mapping, via: markers[index]!, held, message, ...functionsOf(mapping, shapes.at(-1)!) };
  });
}

export function hasConversion(shape: Shape): boolean {
  return layersOf(shape).some(isMapped);
}

/** The marker that selects the `Codec` of a shape, which is `()` for the usual one. Nothing if Rust can infer it, as there is no other. */
export type Via = (shape: Shape) => string | undefined;

export function viaOf(conversions: ConversionView[]): Via {
  if (conversions.length === 0) return () => undefined;
  return (shape) => conversions.find(({ mapping }) => mapping === layersOf(shape).at(-1)!.mapped)?.via ?? "()";
}

function functionsOf(mapping: Mapping, shape: Shape): Pick<ConversionView, "plain" | "decode" | "encode"> {
  const usual = usualType(mapping);
  if (usual !== undefined)
    return { plain: "String", decode: `|text| ${usual.decode}`, encode: `|value| ${usual.encode}` };
  if (mapping.decode === undefined) {
    return {
      plain: "Value",
      decode: "|json| serde_json::from_value(json).ok()",
      encode: "|value| serde_json::to_value(value).ok()",
    };
  }
  return {
    plain: shape.kind === "ref" ? OUTSIDE.own(shape.type) : "String",
    decode: `|plain| ${mapping.decode}(plain).ok()`,
    encode: `|value| Some(${mapping.encode}(value))`,
  };
}
