import type { Scalar } from "../load/json.js";
import type { Field, Shape, UnionType } from "./model.js";
import { sameShape, withoutAlias } from "./references.js";

/** A field that a value of the union has, whichever variant holds it. */
export type SharedField = Pick<Field, "key" | "words" | "shape" | "required" | "notes">;

/**
 * The fields that every variant holds in the same way, through nested unions too. Where some variants fix a required
 * scalar, as they do a tag, the shape is the plain scalar: such a variant gives its constant, or its enum's value.
 */
export function sharedFields(union: UnionType): SharedField[] {
  const [first = [], ...others] = fieldsByRecord(union, new Set([union])) ?? [];
  const byKey = others.map((fields) => new Map(fields.map((field) => [field.key, field])));
  return first.flatMap((field) => {
    const all = [field, ...byKey.map((fields) => fields.get(field.key))];
    if (!all.every((each): each is Held => each?.required === field.required && !each.sensitive)) return [];
    const isAlike = all.every(({ shape, fixed }) => fixed === undefined && sameShape(shape, field.shape));
    const isText = field.required && all.every(holdsText);
    if (!isAlike && !isText) return [];
    const { key, words, required, notes } = field;
    return [{ key, words, required, notes, shape: isAlike ? field.shape : { kind: "string" } }];
  });
}

type Held = SharedField & { fixed?: { value: Scalar }; sensitive: boolean };

function fieldsByRecord({ variants }: UnionType, inside: Set<UnionType>): Held[][] | undefined {
  const records: Held[][] = [];
  for (const { shape, form } of variants) {
    if (shape.kind !== "ref" || shape.heldAs || shape.mapped || (form && form.kind !== "marked")) return undefined;
    const { definition, sensitive } = withoutAlias(shape.type);
    if (sensitive) return undefined;
    if (definition.kind === "record") {
      records.push(form?.whole.kind === "ref" ? marked(definition.fields, form.whole, form.key) : definition.fields);
      continue;
    }
    if (definition.kind !== "union" || inside.has(definition)) return undefined;
    const nested = fieldsByRecord(definition, new Set([...inside, definition]));
    if (nested === undefined) return undefined;
    records.push(...nested);
  }
  return records;
}

function marked(fields: Field[], whole: Shape & { kind: "ref" }, key: string): Held[] {
  const { definition } = whole.type;
  return [...fields, ...(definition.kind === "record" ? definition.fields.filter((field) => field.key === key) : [])];
}

function holdsText({ shape, fixed }: Held): boolean {
  if (fixed !== undefined) return typeof fixed.value === "string";
  if (shape.heldAs || shape.mapped) return false;
  const definition = shape.kind === "ref" ? withoutAlias(shape.type).definition : undefined;
  return shape.kind === "string" || (definition?.kind === "enum" && definition.base === "string");
}
