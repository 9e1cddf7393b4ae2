import { expand, groupsOf, pendingGroups, synthesise } from "../checks/conjunction.js";
import { declaredKeys, memberOf, requiredOf, typesOf } from "../checks/inference.js";
import type { Planner } from "../checks/planning.js";
import { byTagPreference, tagValuesOf } from "../checks/tags.js";
import type { Scalar } from "../load/json.js";
import { groupBy, groupByEach } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { includedBy } from "../load/subschemas.js";

/**
 * Types that extend one base and fix its tag are a family. Gives each family an open union, `AnyBase`, unless its author
 * wrote one. A member that is itself a base stands in that union as its own family.
 */
export function familyUnions({ places, contract }: Planner): Schema[] {
  const records = [...places.declared.keys()].filter((schema) => isRecord(schema) && !schema.isCopy);
  const children = groupByEach(records, (schema) => basesOf(schema, places.declared));
  const written = contract.schemas
    .flatMap(groupsOf)
    .map(({ branches }) => new Set(branches.flatMap((branch) => expand(branch).all)));

  const unions = new Map<Schema, Schema | undefined>();
  const unionOf = (base: Schema): Schema | undefined => {
    if (unions.has(base)) return unions.get(base);
    const members = isRecord(base) ? taggedAmong(base, children.get(base) ?? []) : [];
    const isWanted = members.length > 1 && !written.some((included) => members.every((each) => included.has(each)));
    const union = isWanted
      ? synthesise(base, {
          name: `Any${places.declared.get(base)!}`,
          description: `Any of the types that extend ${places.declared.get(base)!}, by its tag.`,
          refs: [base],
          open: true,
          oneOf: members.map((member) => synthesise(member, { refs: [unionOf(member) ?? member] })),
        })
      : undefined;
    unions.set(base, union);
    return union;
  };
  return [...children.keys()].flatMap((base) => unionOf(base) ?? []);
}

function isRecord(schema: Schema): boolean {
  return typesOf(expand(schema)).join() === "object" && pendingGroups(expand(schema)).length === 0;
}

/** The declared types that a schema includes, and not through another. */
function basesOf(schema: Schema, declared: ReadonlyMap<Schema, string>): Schema[] {
  return includedBy(schema).flatMap((inner) => (declared.has(inner) ? [inner] : basesOf(inner, declared)));
}

/** Under the key that tells the most of them apart, the children that have a tag of their own. */
function taggedAmong(base: Schema, children: Schema[]): Schema[] {
  if (children.length < 2) return [];
  const keys = declaredKeys(expand(base).parts).filter(
    (key) => requiredOf(expand(base)).has(key) && typesOf(memberOf(expand(base), key)).join() !== "boolean",
  );
  let best: Schema[] = [];
  for (const key of keys.sort(byTagPreference)) {
    const tagsOf = (child: Schema): Scalar[] => tagValuesOf(expand(child), key) ?? [];
    const byTag = groupBy(children, (child) => (tagsOf(child).length === 1 ? tagsOf(child)[0] : undefined));
    const alone = [...byTag.values()].flatMap((holders) => (holders.length === 1 ? holders : []));
    if (alone.length > best.length) best = alone;
  }
  return best;
}
