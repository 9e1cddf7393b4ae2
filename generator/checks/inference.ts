import { reachable } from "../load/graph.js";
import { type Json, KINDS, type Kind, canonical, kindOf } from "../load/json.js";
import { remember } from "../load/maps.js";
import { toRegExp } from "../load/regex.js";
import { type Schema, type TypeName, listedBy } from "../load/schema.js";
import { dependentsOf, includedBy, statedBy } from "../load/subschemas.js";
import { type Conjunction, conjunctionOf, expand, pendingGroups, remembered } from "./conjunction.js";

// What is known of every valid value of a conjunction. Each answer may allow too much, and never too little.

/** In the order of `KINDS`, with `integer` in place of `number` where only integers are allowed. */
export type Types = readonly TypeName[];

export function kindOfType(type: TypeName): Kind {
  return type === "integer" ? "number" : type;
}

/** A wide integer is equal to the double that has its canonical text, which is no `integer`. */
function typeOf(value: Json): TypeName {
  return Number.isSafeInteger(value) ? "integer" : kindOf(value);
}

export function uniteTypes(types: TypeName[]): Types {
  if (types.length === 1) return types;
  const isWhole = types.includes("integer") && !types.includes("number");
  return KINDS.map((kind) => (kind === "number" && isWhole ? "integer" : kind)).filter((type) => types.includes(type));
}

export function intersectTypes(a: Types, b: Types): Types {
  if (b === KINDS) return a;
  const isNumeric = (type: TypeName): boolean => kindOfType(type) === "number";
  return a.flatMap((type) => (b.includes(type) ? type : isNumeric(type) && b.some(isNumeric) ? "integer" : []));
}

/** What a schema's own `type` allows. An open enum stands for the types of its members. */
export function typesStatedBy(schema: Schema): Types | undefined {
  const stated = schema.type && uniteTypes(schema.type);
  const members = schema.open ? listedBy(schema) : undefined;
  if (members === undefined) return stated;
  return intersectTypes(stated ?? KINDS, uniteTypes(members.map(typeOf)));
}

/** What the `type` keywords allow together, if there are any. */
export const statedTypesOf = remembered(({ parts }): Types | undefined => {
  const stated = parts.map(typesStatedBy).filter((types) => types !== undefined);
  return stated.length === 0 ? undefined : stated.reduce(intersectTypes);
});

/** Whether a part is `false` or `{ "not": {} }`. */
export function isFalse({ parts }: Conjunction): boolean {
  return parts.some((part) => part.never || (part.not !== undefined && expand(part.not).parts.length === 0));
}

export const typesOf: (conjunction: Conjunction) => Types = remembered((conjunction) => {
  if (isFalse(conjunction)) return [];
  const values = valuesOf(conjunction);
  const limits = [
    statedTypesOf(conjunction) ?? KINDS,
    ...(values === undefined ? [] : [uniteTypes(values.map(typeOf))]),
    ...pendingGroups(conjunction).map(({ branches }) =>
      uniteTypes(branches.flatMap((branch) => typesOf(expand(branch)))),
    ),
  ];
  return limits.reduce(intersectTypes);
});

export const kindsOf: (conjunction: Conjunction) => Kind[] = remembered((conjunction) =>
  typesOf(conjunction).map(kindOfType),
);

/** The valid values are among these, if they can be listed. */
export const valuesOf: (conjunction: Conjunction) => Json[] | undefined = remembered((conjunction) => {
  const kinds = statedTypesOf(conjunction)?.map(kindOfType) ?? KINDS;
  const ofStatedKind = (value: Json): boolean => kinds.includes(kindOf(value));
  const lists = [
    ...conjunction.parts.map((part) => (part.open ? undefined : listedBy(part))),
    ...pendingGroups(conjunction).map(({ branches }) =>
      uniteValues(
        branches
          .map(expand)
          .filter((branch) => kindsOf(branch).some((kind) => kinds.includes(kind)))
          .map(valuesOf),
      ),
    ),
  ];
  return (
    intersectValues(lists)?.filter(ofStatedKind) ?? (kinds.length === 1 && kinds[0] === "null" ? [null] : undefined)
  );
});

export function uniteValues(lists: (Json[] | undefined)[]): Json[] | undefined {
  return lists.includes(undefined) ? undefined : distinctValues((lists as Json[][]).flat());
}

export function intersectValues(lists: (Json[] | undefined)[]): Json[] | undefined {
  const present = lists.filter((list) => list !== undefined);
  if (present.length === 0) return undefined;
  const texts = present.slice(1).map((list) => new Set(list.map(canonical)));
  return distinctValues(present[0]!).filter((value) => texts.every((known) => known.has(canonical(value))));
}

export function distinctValues(values: Json[]): Json[] {
  return values.length < 2 ? values : [...new Map(values.map((value) => [canonical(value), value])).values()];
}

/** The keys that every valid object has. */
export const requiredOf: (conjunction: Conjunction) => ReadonlySet<string> = remembered((conjunction) => {
  const common = pendingGroups(conjunction).flatMap(({ owner, branches }) => {
    const [first = [], ...rest] = owner.open ? [] : objectBranches(branches).map(requiredOf);
    return [...first].filter((key) => rest.every((keys) => keys.has(key)));
  });
  return new Set([...conjunction.parts.flatMap(({ required }) => required ?? []), ...common]);
});

export function objectBranches(branches: Schema[]): Conjunction[] {
  return branches.map(expand).filter((branch) => kindsOf(branch).includes("object"));
}

/** The keys under `properties`, inherited ones first. */
export function declaredKeys(schemas: Schema[]): string[] {
  return [...new Set(schemas.flatMap(({ properties }) => [...(properties?.keys() ?? [])]))];
}

/** For each key under `properties`, inherited ones first, what the schemas that declare it say of it. */
export function declarationsIn(schemas: Schema[]): Map<string, Schema[]> {
  const found = new Map<string, Schema[]>();
  for (const { properties } of schemas)
    properties?.forEach((child, key) => remember(found, key, (): Schema[] => []).push(child));
  return found;
}

/** The subschemas that one schema names for a key, in `properties` or by a pattern. */
export function namedFor({ properties, patternProperties }: Schema, key: string): Schema[] {
  const property = properties?.get(key);
  const named = property === undefined ? [] : [property];
  if (patternProperties === undefined) return named;
  const patterns = remember(keyPatterns, patternProperties, () =>
    [...patternProperties].map(([pattern, child]) => ({ keys: toRegExp(pattern), child })),
  );
  return [...named, ...patterns.filter(({ keys }) => keys.test(key)).map(({ child }) => child)];
}

const keyPatterns = new WeakMap<Map<string, Schema>, { keys: RegExp; child: Schema }[]>();

/** What the member `key` must satisfy. */
export function memberOf({ parts }: Conjunction, key: string): Conjunction {
  return conjunctionOf(statedForMember(parts, key));
}

/** What the item at `index` must satisfy. */
export function itemOf({ parts }: Conjunction, index: number): Conjunction {
  return conjunctionOf(statedForItem(parts, index));
}

function statedForMember(parts: Schema[], key: string): Schema[] {
  return parts.flatMap((part) => {
    const named = namedFor(part, key);
    return named.length > 0 ? named : (part.additionalProperties ?? []);
  });
}

function statedForItem(parts: Schema[], index: number): Schema[] {
  return parts.flatMap(({ prefixItems, items }) => prefixItems?.[index] ?? items ?? []);
}

/** As `memberOf`, for a value that no schema applies to but `parts`. So `unevaluatedProperties` counts too. */
export function memberSchemas(parts: Schema[], key: string): Schema[] {
  const schemas = statedForMember(parts, key);
  return schemas.length > 0 ? schemas : statedBy(parts, "unevaluatedProperties");
}

export function itemSchemas(parts: Schema[], index: number): Schema[] {
  const schemas = statedForItem(parts, index);
  return schemas.length > 0 ? schemas : statedBy(parts, "unevaluatedItems");
}

/** By `type` and `false` alone. */
export function allowedKinds(parts: Iterable<Schema>): Kind[] {
  let types: Types = KINDS;
  for (const { never, type } of parts) types = never ? [] : type ? intersectTypes(types, type) : types;
  return types.map(kindOfType);
}

export function prefixLength({ parts }: Pick<Conjunction, "parts">): number {
  return Math.max(0, ...parts.map(({ prefixItems }) => prefixItems?.length ?? 0));
}

/** The schemas that apply to some valid values but not to all: unchosen branches, `then`, `else` and dependents. */
export const conditionalsOf = remembered((conjunction): Schema[] => {
  if (!conjunction.parts.some((part) => part.if ?? part.dependentSchemas ?? part.anyOf ?? part.oneOf)) return [];
  const starts = [
    ...conjunction.parts.flatMap(dependentsOf),
    ...pendingGroups(conjunction).flatMap(({ branches }) => branches),
  ];
  const inner = (schema: Schema): Schema[] =>
    [includedBy(schema), schema.anyOf, schema.oneOf, dependentsOf(schema)].flatMap((list) => list ?? []);
  const certain = new Set(conjunction.all);
  return [...reachable(starts, inner)].filter((schema) => !certain.has(schema));
});

/** The schemas that apply to all valid values, and those that apply to some. */
export function mayApply(conjunction: Conjunction): Schema[] {
  return [...conjunction.parts, ...conditionalsOf(conjunction)];
}

export function isSensitive({ all }: Conjunction): boolean {
  return all.some(({ sensitive }) => sensitive !== undefined);
}
