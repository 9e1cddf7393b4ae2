import { type Json, type JsonObject, isObject } from "../load/json.js";
import { countsOf, remember } from "../load/maps.js";
import { refTo } from "../model/catalogue.js";
import type { NamedType, Shape, UnionType } from "../model/model.js";
import { withoutAlias, contentsOf, structureOf } from "../model/references.js";

/** From a valid value and its depth to the index of its variant. */
export type Choose = (value: Json, depth: number) => number;
export type Choices = ReadonlyMap<UnionType, Choose>;

/** How often a valid value holds each variant, at any depth, as `Union.Variant`. */
export function countVariants(choices: Choices, root: NamedType, document: Json): Record<string, number> {
  const met: string[] = [];
  const contents = new Map<object, ReturnType<typeof contentsOf>>();

  function visit(shape: Shape | undefined, value: Json, depth: number): void {
    if (shape === undefined || shape.kind === "any") return;
    if (shape.kind === "nullable") return value === null ? undefined : visit(shape.inner, value, depth);
    if (shape.kind === "ref") {
      const { name, definition } = withoutAlias(shape.type);
      if (definition.kind === "wrapper") return visit(definition.shape, value, depth);
      if (definition.kind === "union") return visitUnion(name, definition, value, depth);
    }
    const { fields, extra, items, rest } = remember(contents, structureOf(shape), () => contentsOf(shape));
    if (Array.isArray(value)) value.forEach((item, index) => visit(items[index] ?? rest, item, depth + 1));
    for (const [key, member] of isObject(value) ? Object.entries(value) : [])
      visit(fields.get(key)?.shape ?? extra, member, depth + 1);
  }

  function visitUnion(name: string, union: UnionType, value: Json, depth: number): void {
    const { name: variant, form, shape } = union.variants[choices.get(union)!(value, depth)]!;
    met.push(`${name}.${variant}`);
    if (form?.kind === "keyed") visit(shape, (value as JsonObject)[form.key]!, depth + 1);
    else visit(shape, value, depth);
  }

  visit(refTo(root), document, 0);
  return Object.fromEntries(countsOf(met));
}
