import type { Schema } from "../load/schema.js";
import { type Conjunction, type Group, expand, synthesise } from "./conjunction.js";
import { declaredKeys, objectBranches, requiredOf, typesOf } from "./facts.js";
import { capitalise, pascal } from "./names.js";
import { groupTagging } from "./tags.js";

/** Names each branch by tag, else by the name that the author gave, else by JSON type, else by the keys that set it apart. */
export function labelBranches(group: Group, titleOf: (schema: Schema) => string | undefined): Map<Schema, string[]> {
  // A tag names a branch even where it may be left out.
  const optional = synthesise(group.owner, { required: declaredKeys(objectBranches(group.branches)[0]?.parts ?? []) });
  const tagging = groupTagging(group) ?? groupTagging(group, expand(optional));
  const isTagged = tagging !== undefined && (tagging.branches.length > 1 || group.branches.length === 1);
  const tagsOf = new Map(tagging?.branches.map((branch, index) => [branch, tagging.tags[index]!]));
  const conjunctions = group.branches.map(expand);
  const count = (lists: Iterable<string>[]): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const list of lists) for (const item of list) counts.set(item, (counts.get(item) ?? 0) + 1);
    return counts;
  };
  const typeLabel = (branch: Conjunction): string =>
    typesOf(branch).length > 2 ? "Object" : typesOf(branch).map(capitalise).join("Or") || "Never";
  const typeCounts = count(conjunctions.map((branch) => [typeLabel(branch)]));
  const keyings = [
    (branch: Conjunction): string[] => [...requiredOf(branch)],
    (branch: Conjunction): string[] => declaredKeys(branch.parts),
  ].map((keysOf) => ({ keysOf, counts: count(conjunctions.map(keysOf)) }));

  return new Map(
    group.branches.map((schema) => {
      const branch = expand(schema);
      const tags = tagsOf
        .get(branch)
        ?.map((tag) => pascal(String(tag)))
        .sort();
      const target = schema.refs?.[0];
      const given =
        schema.name ??
        target?.name ??
        (target?.parent?.keyword === "$defs" ? String(target.parent.key) : titleOf(target ?? schema));
      const type = typeLabel(branch);
      const byKeys = keyings.map(({ keysOf, counts }) =>
        keysOf(branch)
          .filter((key) => counts.get(key)! < conjunctions.length)
          .sort()
          .slice(0, 3)
          .map(pascal)
          .join(""),
      );
      const candidates = [
        isTagged && tags?.length === 1 ? tags[0] : undefined,
        given === undefined ? undefined : pascal(given),
        isTagged ? tags?.slice(0, 3).join("Or") : undefined,
        typeCounts.get(type) === 1 ? type : undefined,
        ...byKeys,
        type,
      ];
      return [schema, candidates.filter((label) => label !== undefined && label !== "") as string[]];
    }),
  );
}
