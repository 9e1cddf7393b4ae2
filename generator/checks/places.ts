import { relative } from "node:path";
import type { Contract } from "../load/contract.js";
import { stemOf } from "../load/index.js";
import { canonical } from "../load/json.js";
import { remember } from "../load/memo.js";
import { type Schema, asWritten } from "../load/schema.js";
import { type Conjunction, type Group, expand, groupsOf, isSynthetic, selfOf } from "./conjunction.js";
import { typesOf } from "./facts.js";
import { labelBranches } from "./labels.js";
import { type Claim, capitalise, digest, identifier, pascal, settle } from "./names.js";

/** Names that follow from where a schema is written, for types and checks alike. */
export interface Places {
  /** The settled name of each declared schema, in name order. */
  declared: ReadonlyMap<Schema, string>;
  /** The name that a schema asks for. */
  wanted(schema: Schema): string;
  /** The same, but a declared schema gives its settled name. */
  nameOf(schema: Schema): string;
  /** What the branches of a group may be called within it, best first. */
  labels(group: Group): ReadonlyMap<Schema, string[]>;
  /** A schema's file, relative to the contract. */
  fileOf(schema: Schema): string;
  /** A claim to `names`, with fallbacks that don't depend on the order of anything. */
  claim(names: string[], rank: number, schemas: Schema[]): Claim;
}

const SUFFIXES: Record<string, string> = {
  items: "Item",
  unevaluatedItems: "Item",
  contains: "Match",
  additionalProperties: "Value",
  unevaluatedProperties: "Value",
  patternProperties: "Value",
  propertyNames: "Key",
  if: "Condition",
  not: "Exclusion",
  "x-lifecycle": "Context",
};

export function createPlaces(contract: Contract, reserved: string[]): Places {
  const titles = new Map<string, number>();
  for (const { title, copiedFor } of contract.schemas) {
    if (title !== undefined && copiedFor === undefined) titles.set(title, (titles.get(title) ?? 0) + 1);
  }
  let declared = new Map<Schema, string>();
  const names = new Map<Schema, string>();
  const labelsByGroup = new Map<string, Map<Schema, string[]>>();
  const ownFiles = new Set(contract.files);

  const files = new Map<string, string>();
  const fileOf = ({ place: { file } }: Schema): string =>
    remember(files, file.path, () => {
      // Where a bundled meta-schema is installed differs from one machine to the next.
      const bundled = ownFiles.has(file) ? undefined : /node_modules.*[\\/]refs[\\/](.*)/.exec(file.path)?.[1];
      return (bundled ?? relative(contract.dir, file.path)).replaceAll("\\", "/");
    });

  const titleOf = ({ title }: Schema): string | undefined =>
    title !== undefined && titles.get(title) === 1 && title.length <= 40 && /[A-Za-z]/.test(title) ? title : undefined;

  const wanted = (schema: Schema): string => {
    const { parent } = schema;
    const defined = parent?.keyword === "$defs" || parent?.keyword === "$ref" ? String(parent.key) : undefined;
    const given =
      schema.name ?? defined ?? titleOf(schema) ?? (parent === undefined ? stemOf(schema.place.file.path) : undefined);
    return given === undefined ? nameOf(parent!.schema) + suffixOf(schema) : identifier(pascal(given), "Type");
  };

  const suffixOf = (schema: Schema): string => {
    const { schema: owner, keyword, key } = schema.parent!;
    if (keyword === "properties") return pascal(String(key));
    if (keyword === "prefixItems") return `Item${key}`;
    const group = groupsOf(owner).find((candidate) => candidate.keyword === keyword);
    if (group === undefined) return SUFFIXES[keyword] ?? "";
    const isNull = (branch: Schema): boolean => typesOf(expand(branch)).join() === "null";
    const first = group.branches.findIndex((branch) => !isNull(branch));
    if (first >= 0 && first === group.branches.findLastIndex((branch) => !isNull(branch))) return "";
    return labels(group).get(group.branches[key as number]!)![0]!;
  };

  const nameOf = (schema: Schema): string => declared.get(schema) ?? remember(names, schema, () => wanted(schema));

  const labels = (group: Group): Map<Schema, string[]> =>
    remember(labelsByGroup, group.key, () => labelBranches(group, titleOf));

  const claim = (candidates: string[], rank: number, schemas: Schema[]): Claim => {
    const written = schemas.filter((schema) => !isSynthetic(schema));
    const paths = (schema: Schema): string =>
      `${fileOf(schema)}#${schema.place.path.filter((step) => typeof step === "string").join("/")}${schema.copiedFor ? paths(schema.copiedFor) : ""}`;
    const content = (schema: Schema): string => paths(schema) + canonical(asWritten(schema));
    return {
      names: candidates,
      rank,
      // The path is tried first, since it outlasts a change to the schema.
      identity: (attempt) =>
        written
          .map(attempt === 0 ? paths : content)
          .sort()
          .join(),
    };
  };

  const claims = contract.declared.map((schema) => {
    const name = wanted(schema);
    const file = identifier(pascal(fileOf(schema).replace(/[^/]*$/, stemOf)), "Type");
    const { parent } = schema;
    const holder = parent === undefined || parent.schema.parent === undefined ? file : nameOf(parent.schema);
    const qualified =
      parent === undefined ? [file, `${name}Root`] : [holder + name, name + capitalise(digest(String(parent.key)))];
    // A name that needs no respelling is the author's own, and beats one that only came out the same.
    const rank = schema.name !== undefined ? 0 : parent?.key === name ? 1 : parent !== undefined ? 2 : 3;
    return claim([reserved.includes(name) ? `${name}Type` : name, ...qualified], reserved.includes(name) ? 4 : rank, [
      schema,
    ]);
  });
  const settled = settle(claims, reserved);
  declared = new Map(
    contract.declared
      .map((schema, index) => [schema, settled[index]!] as const)
      .sort(([, a], [, b]) => (a < b ? -1 : 1)),
  );
  names.clear();
  return { declared, wanted, nameOf, labels, fileOf, claim };
}

/** The innermost schema that says all that `conjunction` says, if there is one. */
export function originOf(conjunction: Conjunction): Schema | undefined {
  return conjunction.all.find((schema) => !isSynthetic(schema) && expand(schema).key === conjunction.key);
}

/** What a conjunction may be called, best first. */
export function namesFor(places: Places, conjunction: Conjunction): string[] {
  const origin = originOf(conjunction);
  if (origin !== undefined) {
    const name = places.nameOf(origin);
    return origin.copiedFor === undefined ? [name] : [name, places.nameOf(origin.copiedFor) + name];
  }
  // Of the places that describe one value, that of the most derived type names it.
  const [name = "Value", ...others] = conjunction.roots
    .flatMap((root) => (isSynthetic(root) ? (root.anyOf ?? []) : [root]))
    .filter((root) => !isSynthetic(root))
    .map((root) => ({
      name: places.nameOf(root),
      reach: expand(selfOf(root.parent?.schema ?? root).roots[0]!).all.length,
    }))
    .sort((a, b) => b.reach - a.reach || (a.name < b.name ? -1 : 1))
    .map((place) => place.name);
  return others.length === 0 ? [name] : [name, others.at(-1) + name];
}
