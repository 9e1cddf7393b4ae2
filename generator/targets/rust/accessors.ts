// The accessors of the fields that all the variants of a union share.

import { groupBy, remember } from "../../load/maps.js";
import type { Field, NamedType, RecordType, UnionType, Variant } from "../../model/model.js";
import { withoutNull } from "../../model/references.js";
import { sharedFields } from "../../model/shared-fields.js";
import { fieldName } from "./names.js";
import { definitionOf, isBoxed, isCopy, presenceOf, typeOf, UNALIASED } from "./shapes.js";
import { identifier, type Lines, listed, packed, stringLiteral } from "./syntax.js";

/** An accessor of such a name would hide a method that every type has, so it ends in `_`. */
// prettier-ignore
const TRAIT_METHODS = new Set([
  "parse", "validate", "encode", "serialize", "deserialize", "clone", "clone_from", "to_owned", "from", "into", "try_from",
  "try_into", "eq", "ne", "fmt", "read_tape", "write_tape",
]);

/** What an accessor gives, and how from `it`, which is what one variant holds. */
interface Access {
  type: string;
  value: string;
  /** The type is an enum of strings. */
  isEnum?: boolean;
}

interface Accessor extends Omit<Access, "value"> {
  name: string;
  /** For each variant. */
  values: string[];
}

export function accessorLines({ name, sensitive }: NamedType, union: UnionType): Lines {
  if (sensitive) return [];
  const names = union.variants.map((variant) => identifier(variant.name));
  return [...accessorsOf(union).values()].flatMap((accessor) => {
    const alike = groupBy(union.variants.keys(), (index) => accessor.values[index]);
    const arms = [...alike].map(
      ([value, indexes]) => `${indexes.map((index) => names[index]).join(" | ")} => ${value}`,
    );
    return listed(`shared!(${name}.${accessor.name} -> ${accessor.type}, |it| { `, arms, " });", packed);
  });
}

const known = new WeakMap<UnionType, Map<string, Accessor>>();

/** By key. Those of a nested union are worked out once. */
function accessorsOf(union: UnionType): Map<string, Accessor> {
  return remember(known, union, () => {
    const accessors = new Map<string, Accessor>();
    for (const field of sharedFields(union)) {
      const wanted = accessTo(field, "");
      const accesses = union.variants.map((variant) => {
        const access = inVariant(variant, field.key);
        return access?.isEnum && wanted.type === "&str"
          ? { type: "&str", value: `${access.value.replace(/^&/, "")}.as_str()` }
          : access;
      });
      // Variants can differ in what they box deeper inside.
      if (accesses.some((access) => access?.type !== wanted.type)) continue;
      const name = TRAIT_METHODS.has(fieldName(field)) ? `${fieldName(field)}_` : fieldName(field);
      accessors.set(field.key, { ...wanted, name, values: accesses.map((each) => each!.value) });
    }
    return accessors;
  });
}

function inVariant(variant: Variant, key: string): Access | undefined {
  const { form } = variant;
  if (form?.kind === "marked" && form.key === key) return { type: "&str", value: stringLiteral(String(form.value)) };
  const definition = definitionOf(variant.shape) as RecordType | UnionType;
  if (definition.kind === "union") {
    const inner = accessorsOf(definition).get(key);
    return inner && { ...inner, value: `it.${inner.name}()` };
  }
  const field = definition.fields.find((each) => each.key === key)!;
  if (field.fixed !== undefined) return { type: "&str", value: stringLiteral(String(field.fixed.value)) };
  return accessTo(field, `it.${fieldName(field)}`);
}

/** Small values are copied, and strings and boxes are seen through. */
function accessTo(field: Pick<Field, "shape" | "required">, place: string): Access {
  const { shape } = field;
  const inner = withoutNull(shape);
  const isPlain = inner.heldAs === undefined && inner.mapped === undefined;
  const isText = isPlain && inner.kind === "string";
  const isCopied = isPlain && (inner.kind === "ref" ? isCopy(inner.type) : /boolean|integer|number/.test(inner.kind));
  const isPointer = isPlain && isBoxed(inner);
  const target = isText ? "str" : typeOf(isPointer ? { ...inner, boxed: false } : inner, UNALIASED);
  const type = isCopied ? target : `&${target}`;
  if (field.required && inner === shape) {
    const definition = isPlain ? definitionOf(inner) : undefined;
    const isEnum = definition?.kind === "enum" && definition.base === "string";
    return { type, value: isCopied ? place : `&${place}`, isEnum };
  }
  return {
    type: `${presenceOf(field) === "maybe" ? "Maybe" : "Option"}<${type}>`,
    value: isCopied ? place : `${place}.${isText || isPointer ? "as_deref" : "as_ref"}()`,
  };
}
