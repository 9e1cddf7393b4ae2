import type { Field, UnionType } from "./model.js";
import { fieldsIn, sameShape, withoutAlias } from "./references.js";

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
    if (!all.every((each): each is Field => each?.required === field.required && !each.sensitive)) return [];
    const isAlike = all.every(({ shape, fixed }) => fixed === undefined && sameShape(shape, field.shape));
    const isText = field.required && all.every(holdsText);
    if (!isAlike && !isText) return [];
    const { key, words, required, notes } = field;
    return [{ key, words, required, notes, shape: isAlike ? field.shape : { kind: "string" } }];
  });
}

function fieldsByRecord({ variants }: UnionType, inside: Set<UnionType>): Field[][] | undefined {
  const records: Field[][] = [];
  for (const { shape, form } of variants) {
    if (shape.kind !== "ref" || shape.heldAs || shape.mapped || (form && form.kind !== "marked")) return undefined;
    const { definition, sensitive } = withoutAlias(shape.type);
    if (sensitive) return undefined;
    if (definition.kind === "record") {
      const mark = form?.whole.kind === "ref" ? fieldsIn(form.whole.type).filter(({ key }) => key === form.key) : [];
      records.push([...definition.fields, ...mark]);
      continue;
    }
    if (definition.kind !== "union" || inside.has(definition)) return undefined;
    const nested = fieldsByRecord(definition, new Set([...inside, definition]));
    if (nested === undefined) return undefined;
    records.push(...nested);
  }
  return records;
}

function holdsText({ shape, fixed }: Field): boolean {
  if (fixed !== undefined) return typeof fixed.value === "string";
  if (shape.heldAs || shape.mapped) return false;
  const definition = shape.kind === "ref" ? withoutAlias(shape.type).definition : undefined;
  return shape.kind === "string" || (definition?.kind === "enum" && definition.base === "string");
}
