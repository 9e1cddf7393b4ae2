// What `Deserialize` has to know of a type before it reads: see the runtime's `Form`.

import { remember, groupBy } from "../../load/maps.js";
import { refTo } from "../../model/catalogue.js";
import type { Field, NamedType, Shape, UnionType } from "../../model/model.js";
import { jsonShapeOf, structureOf } from "../../model/references.js";
import { inCanonicalOrder } from "../queries.js";
import { isNullable } from "./shapes.js";
import { stringLiteral } from "./syntax.js";

const ANY = "Any";

type Alternative = ReturnType<typeof structureOf>;

const NULL: Alternative = { kind: "null" };
const known = new WeakMap<UnionType, Alternative[]>();

/** What a value of the shape can be, through all its unions. */
function alternativesOf(shape: Shape): Alternative[] {
  const structure = structureOf(shape);
  const ofVariants = ({ variants }: UnionType): Alternative[] => [
    ...new Set(variants.flatMap((variant) => alternativesOf(jsonShapeOf(variant)))),
  ];
  const own = structure.kind === "union" ? remember(known, structure, () => ofVariants(structure)) : [structure];
  return isNullable(shape) ? [...own, NULL] : own;
}

function fieldsOf(type: NamedType): Field[] {
  return inCanonicalOrder(alternativesOf(refTo(type)).flatMap((each) => (each.kind === "record" ? each.fields : [])));
}

/** The keys that the type, or any of its variants, declares. In canonical order. */
export function keysOf(type: NamedType): string[] {
  return [...new Set(fieldsOf(type).map(({ key }) => key))];
}

/** The `Form` of a whole document, unless that is `Any`. Formats that have only text are flat, so it goes one level deep. */
export function formOf(type: NamedType): string | undefined {
  const alternatives = alternativesOf(refTo(type));
  if (!alternatives.every(({ kind }) => kind === "record" || kind === "map")) {
    const form = memberForm(refTo(type));
    return form === ANY ? undefined : form;
  }
  const told = [...groupBy(fieldsOf(type), ({ key }) => key)].flatMap(([key, fields]) => {
    const form = commonForm(fields.map(({ shape }) => memberForm(shape)));
    return form === ANY ? [] : `(${stringLiteral(key)}, ${form})`;
  });
  const others = alternatives.flatMap((each) => {
    if (each.kind === "map") return [each.value];
    return each.kind === "record" && each.extra !== undefined && each.extra.kind !== "any" ? [each.extra] : [];
  });
  const members = `&[${told.join(", ")}]`;
  if (others.length === 0) return `Record(${members})`;
  return `Map(${members}, &${alternatives.length === 1 ? memberForm(others[0]!) : ANY})`;
}

function commonForm(forms: string[]): string {
  return new Set(forms).size === 1 ? forms[0]! : ANY;
}

function memberForm(shape: Shape): string {
  const alternatives = alternativesOf(shape);
  const forms = alternatives.flatMap((each) => {
    switch (each.kind) {
      case "null":
        return [];
      case "boolean":
        return "Boolean";
      case "number":
        return "Number";
      case "integer":
        if (each.width === "uint64") return "Uint64";
        return each.width === "int64" || each.width === "wide" ? "Int64" : "Integer";
      case "enum":
        return each.base === "integer" ? "Integer" : ANY;
      case "list":
        return alternativesOf(each.item).every(isScalar) ? `List(&${memberForm(each.item)})` : ANY;
      default:
        return ANY;
    }
  });
  const form = commonForm(forms);
  return form !== ANY && forms.length < alternatives.length ? `Nullable(&${form})` : form;
}

function isScalar({ kind }: Alternative): boolean {
  return !/record|tuple|list|map|any/.test(kind);
}
