import { type Scalar, isScalar } from "../load/json.js";
import { countsOf } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { otherMembersOf } from "../load/subschemas.js";
import { type Conjunction, type Group, expand, synthesise } from "./conjunction.js";
import {
  declaredKeys,
  itemOf,
  memberOf,
  objectBranches,
  prefixLength,
  requiredOf,
  typesOf,
  valuesOf,
} from "./inference.js";
import { keyNameOf, ownNameOf, withGenericsSpelt } from "./given-names.js";
import { capitalise, pascal } from "./names.js";
import { byTagPreference, groupTagging } from "./tags.js";

/** For each branch, a label or none. */
type Labels = (string | undefined)[];

const LONGEST_LABEL = 32;

/** What each branch of a union may be called, best first: what the author gave, then what sets it apart. */
export function labelBranches(group: Group): Map<Schema, string[]> {
  const { branches } = group;
  const conjunctions = branches.map(expand);
  const tags = tagsOf(group);
  const types = conjunctions.map(typeLabel);
  const sources: Labels[] = [
    tags.map((values) => (values?.length === 1 ? values[0] : undefined)),
    branches.map((branch) => branch.name ?? referredName(branch.refs?.[0])),
    partialTags(conjunctions),
    branches.map((branch) => ownNameOf(branch.refs?.[0] ?? branch)),
    branches.map(includedName),
    tags.map((values) => values?.slice(0, 3).join("Or")),
    unique(types),
    byKeys(conjunctions, (branch) => [...requiredOf(branch)]),
    byKeys(conjunctions, (branch) => declaredKeys(branch.parts)),
    unique(conjunctions.map(mapLabel)),
    ...byMembers(conjunctions),
    unique(conjunctions.map(itemKeysLabel)),
    unique(conjunctions.map(limitLabel)),
    types,
  ];
  return new Map(
    branches.map((branch, index) => [
      branch,
      [...new Set(sources.flatMap((labels) => (labels[index] ? [pascal(withGenericsSpelt(labels[index]))] : [])))],
    ]),
  );
}

/** The values of the union's tag in each branch. A tag names a branch even where it may be left out. */
function tagsOf(group: Group): (string[] | undefined)[] {
  const optional = synthesise(group.owner, { required: declaredKeys(objectBranches(group.branches)[0]?.parts ?? []) });
  const tagging = groupTagging(group) ?? groupTagging(group, expand(optional));
  if (tagging === undefined || (tagging.branches.length < 2 && group.branches.length > 1)) return [];
  const tags = new Map(tagging.branches.map((branch, index) => [branch, tagging.tags[index]!]));
  const spell = (tag: Scalar): string => pascal(String(tag));
  return group.branches.map((branch) => tags.get(expand(branch))?.map(spell).sort());
}

/** The constant that only some branches have under one key. */
function partialTags(branches: Conjunction[]): Labels {
  const constantAt = (branch: Conjunction, key: string): string | undefined => {
    const [value, ...others] = valuesOf(memberOf(branch, key)) ?? [];
    return typeof value === "string" && others.length === 0 && value.length <= LONGEST_LABEL ? value : undefined;
  };
  const constants = branches.map(
    (branch) => new Map(declaredKeys(branch.parts).map((key) => [key, constantAt(branch, key)])),
  );
  const keys = new Set(
    constants.flatMap((own) => [...own].flatMap(([key, value]) => (value === undefined ? [] : key))),
  );
  let best: Labels = [];
  const count = (labels: Labels): number => new Set(labels.filter(Boolean)).size;
  for (const key of [...keys].sort(byTagPreference)) {
    const labels = constants.map((own) => own.get(key));
    if (unique(labels).some(Boolean) && count(labels) > count(best)) best = labels;
  }
  return best;
}

function referredName(target: Schema | undefined): string | undefined {
  return target && (target.name ?? (target.parent?.keyword === "$defs" ? keyNameOf(target) : undefined));
}

/** The one named schema that a branch includes through `allOf`. */
function includedName({ allOf = [] }: Schema): string | undefined {
  const names = allOf.flatMap(({ refs }) => referredName(refs?.[0]) ?? []);
  return names.length === 1 ? names[0] : undefined;
}

function typeLabel(branch: Conjunction): string {
  const types = typesOf(branch);
  if (types.join() === "array") return `${contentLabel(itemOf(branch, Infinity))}Array`;
  return types.length > 2 ? "Object" : types.map(capitalise).join("Or") || "Never";
}

/** What a list or a map holds, if a word or two can say it. */
function contentLabel(content: Conjunction): string {
  const name = content.roots.length === 1 ? referredName(content.roots[0]!.refs?.[0]) : undefined;
  if (name !== undefined) return name.length <= LONGEST_LABEL ? pascal(withGenericsSpelt(name)) : "";
  const [type, ...others] = typesOf(content);
  return type === undefined || others.length > 0 ? "" : capitalise(type);
}

function mapLabel(branch: Conjunction): string | undefined {
  if (typesOf(branch).join() !== "object" || declaredKeys(branch.parts).length > 0) return undefined;
  const value = branch.parts.flatMap(otherMembersOf).find(({ never }) => !never);
  return value && `${contentLabel(expand(value))}Map`;
}

/** By the keys that the fewest other branches have. */
function byKeys(branches: Conjunction[], keysOf: (branch: Conjunction) => string[]): Labels {
  const keys = branches.map(keysOf);
  const counts = countsOf(keys.flat());
  const objects = branches.filter((branch) => typesOf(branch).includes("object")).length;
  return keys.map((own) => {
    const fewest = Math.min(...own.map((key) => counts.get(key)!));
    const rarest = own.filter((key) => counts.get(key) === fewest && fewest < objects).sort();
    const [first = "", second = ""] = rarest.map(pascal);
    return first.length + second.length <= LONGEST_LABEL ? first + second : first;
  });
}

/** By a key that several branches have, with its constant or its type in this one. */
function byMembers(branches: Conjunction[]): Labels[] {
  const keys = branches.map((branch) => declaredKeys(branch.parts));
  const describers = [
    (member: Conjunction): string | undefined => valuesOf(member)?.filter(isScalar).map(String).sort()[0],
    (member: Conjunction): string => contentLabel(member).replace("Array", "") || typeLabel(member),
  ];
  return describers.map((describe) => {
    const traits = branches.map((branch, index) =>
      keys[index]!.flatMap((key) => {
        const text = describe(memberOf(branch, key));
        return text === undefined ? [] : [pascal(key) + pascal(text)];
      }),
    );
    const counts = countsOf(traits.flat());
    return traits.map(
      (own) => own.filter((trait) => counts.get(trait) === 1 && trait.length <= LONGEST_LABEL).sort()[0],
    );
  });
}

/** Lists of different records, by a key of those. */
function itemKeysLabel(branch: Conjunction): string | undefined {
  if (typesOf(branch).join() !== "array") return undefined;
  const positions = Array.from({ length: prefixLength(branch) }, (_, index) => contentLabel(itemOf(branch, index)));
  if (positions.length > 0) return `${positions.slice(0, 3).join("")}Tuple`;
  const item = itemOf(branch, 0);
  const [key] = [...[...requiredOf(item)].sort(), ...declaredKeys(item.parts).sort()];
  return key === undefined ? (valuesOf(item) ? "EnumArray" : undefined) : `${pascal(key)}Array`;
}

/** Values of one type, by the kind of limit on them. */
function limitLabel(branch: Conjunction): string | undefined {
  const format = branch.parts.findLast((part) => part.format !== undefined)?.format;
  if (format !== undefined) return format;
  if (valuesOf(branch) !== undefined) return "Enum";
  return branch.parts.some(({ pattern }) => pattern !== undefined) ? "Pattern" : undefined;
}

function unique(labels: Labels): Labels {
  const counts = countsOf(labels);
  return labels.map((label) => (counts.get(label) === 1 ? label : undefined));
}
