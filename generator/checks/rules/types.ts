import { type Json, KINDS } from "../../load/json.js";
import type { TypeName } from "../../load/schema.js";
import { otherMembersOf } from "../../load/subschemas.js";
import { type Conjunction, expand } from "../conjunction.js";
import {
  conditionalsOf,
  declaredKeys,
  itemOf,
  mayApply,
  memberOf,
  namedFor,
  prefixLength,
  typesOf,
  uniteValues,
  valuesOf,
} from "../inference.js";

/** `number` alone is a double. */
export type Sort = TypeName | "unsigned" | "timestamp" | "duration" | "bytes";

/** What an expression can be. */
export interface Static {
  sorts: readonly Sort[];
  /** A value from a document satisfies one of these. */
  schemas?: Conjunction[];
  /** The items of a list that an expression makes. */
  item?: Static;
  /** It is one of these. */
  values?: Json[];
}

export const UNKNOWN: Static = { sorts: KINDS };

export function ofSort(...sorts: Sort[]): Static {
  return { sorts };
}

export function listOf(item: Static): Static {
  return { sorts: ["array"], item };
}

export function ofSchemas(schemas: Conjunction[]): Static {
  return { sorts: [...new Set(schemas.flatMap(typesOf))], schemas };
}

export function unite(types: Static[]): Static {
  const schemas = types.every((type) => type.schemas !== undefined)
    ? types.flatMap((type) => type.schemas!)
    : undefined;
  const lists = types.filter((type) => canBe(type, "array"));
  const item = lists.some((list) => list.item !== undefined) ? unite(lists.map(itemType)) : undefined;
  return { sorts: [...new Set(types.flatMap(({ sorts }) => sorts))], schemas, item };
}

/** The sort of all its values but `null`, if they have just one. */
export function soleSort({ sorts }: Static): Sort | undefined {
  const others = sorts.filter((sort) => sort !== "null");
  return others.length === 1 ? others[0] : undefined;
}

export function isJson({ sorts, item }: Static): boolean {
  return !canBe({ sorts }, "timestamp", "duration", "bytes") && (item === undefined || isJson(item));
}

/** The `format` of a string, if all the schemas that it may come from agree. */
export function formatOf(type: Static): string | undefined {
  const formats = (type.schemas ?? []).map((schema) => mayApply(schema).findLast(({ format }) => format)?.format);
  return soleSort(type) === "string" && new Set(formats).size === 1 ? formats[0] : undefined;
}

/** The values are among these, if they can be listed. */
export function listedValues({ values, schemas }: Static): Json[] | undefined {
  return values ?? (schemas?.length ? uniteValues(schemas.map(valuesOf)) : undefined);
}

/** Whether a value of this type can be of one of the sorts. Any number may turn out to be an integer. */
export function canBe({ sorts }: Static, ...wanted: readonly Sort[]): boolean {
  const widened = (sort: Sort): Sort => (sort === "integer" || sort === "unsigned" ? "number" : sort);
  return sorts.some((sort) => wanted.some((other) => widened(other) === widened(sort)));
}

export function describe({ sorts }: Static): string {
  const nouns: Partial<Record<Sort, string>> = {
    null: "null",
    bytes: "bytes",
    array: "a list",
    object: "an object",
    integer: "an integer",
    unsigned: "an unsigned integer",
  };
  return sorts.length >= KINDS.length
    ? "any value"
    : sorts.map((sort) => nouns[sort] ?? `a ${sort}`).join(" or ") || "no value";
}

export function keysOf({ schemas = [] }: Static): string[] {
  return declaredKeys(schemas.flatMap(mayApply));
}

/** The type of a member, or nothing if the schemas declare other keys but not this one. */
export function memberType(type: Static, key: string): Static | undefined {
  if (type.schemas === undefined) return UNKNOWN;
  const found = type.schemas.flatMap((conjunction) => {
    const own = memberOf(conjunction, key);
    const isNamed = conjunction.parts.some((part) => namedFor(part, key).length > 0);
    if (isNamed || (own.parts.length > 0 && typesOf(own).length > 0)) return [own];
    const conditional = conditionalsOf(conjunction).flatMap((schema) => namedFor(schema, key).map(expand));
    return conditional.length > 0 || !mayApply(conjunction).some(({ required }) => required?.includes(key))
      ? conditional
      : [own];
  });
  if (found.length > 0) return ofSchemas(found);
  return keysOf(type).length === 0 ? UNKNOWN : undefined;
}

export function itemType({ item, schemas }: Static): Static {
  if (item !== undefined || schemas === undefined) return item ?? UNKNOWN;
  const items = schemas.flatMap((conjunction) => {
    const own = Array.from({ length: prefixLength(conjunction) + 1 }, (_, index) => itemOf(conjunction, index));
    const conditional = conditionalsOf(conjunction).flatMap((schema) =>
      schema.items === undefined ? [] : [expand(schema.items)],
    );
    return own.length === 1 && own[0]!.parts.length === 0 && conditional.length > 0 ? conditional : own;
  });
  return ofSchemas(items);
}

/** What a loop or `in` goes through: the items of a list, or the keys of an object. */
export function elementType(type: Static): Static {
  return unite([
    ...(canBe(type, "array") ? [itemType(type)] : []),
    ...(canBe(type, "object") ? [ofSort("string")] : []),
  ]);
}

/** The type of a member whose key isn't known until the rule runs. */
export function anyMemberType({ schemas }: Static): Static {
  const holders = schemas?.flatMap(mayApply) ?? [];
  const children = holders.flatMap((holder) => [...(holder.properties?.values() ?? []), ...otherMembersOf(holder)]);
  return holders.some(({ additionalProperties }) => additionalProperties !== undefined)
    ? ofSchemas(children.map(expand))
    : UNKNOWN;
}
