import { relative } from "node:path";
import type { Contract } from "../load/contract.js";
import { isAnnotation } from "../load/dialect.js";
import { reversed } from "../load/graph.js";
import { type Json, canonical, compareText, isObject, kindOf } from "../load/json.js";
import { remember } from "../load/maps.js";
import { type Schema, asWritten } from "../load/schema.js";
import { stemOf } from "../load/source.js";
import { type Conjunction, type Group, expand, groupsOf, isSynthetic, selfOf } from "./conjunction.js";
import { itemOf, memberOf, requiredOf, typesOf, valuesOf } from "./inference.js";
import { keyNameOf, unsharedNames, withGenericsSpelt } from "./given-names.js";
import { labelBranches } from "./labels.js";
import { type NamePath, below, isTooLong, spell, spellingsOf } from "./name-paths.js";
import { type Claim, capitalise, digest, identifier, pascal, settle } from "./names.js";
import { withinRoots } from "./roots.js";

/** Names that follow from where a schema is written, for types and checks alike. */
export interface Places {
  /** The settled name of each declared schema, in name order. */
  declared: ReadonlyMap<Schema, string>;
  /** The name that a schema asks for. */
  wanted(schema: Schema): NamePath;
  /** The same, but a declared schema gives its settled name. */
  nameOf(schema: Schema): NamePath;
  /** What the branches of a group may be called within it, best first. */
  labels(group: Group): ReadonlyMap<Schema, string[]>;
  /** A schema's file, relative to the contract. */
  fileOf(schema: Schema): string;
  /** A claim to `names`, with fallbacks that don't depend on the order of anything. */
  claim(names: NamePath[], rank: number, schemas: Schema[], more?: () => NamePath[]): Claim;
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
  const ownNames = unsharedNames(contract.schemas);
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

  /** A definition without a name of its own is named after a place that refers to it. */
  const isNameless = (target: Schema): boolean => target.parent?.keyword === "$defs" && keyNameOf(target) === undefined;
  const usersOf = reversed(contract.schemas, ({ refs = [] }) => refs.filter(isNameless));
  const beingNamed = new Set<Schema>();
  const nameByUse = (schema: Schema): NamePath | undefined => {
    beingNamed.add(schema);
    const isOutside = (inner: Schema | undefined): boolean =>
      inner === undefined || (!beingNamed.has(inner) && isOutside(inner.parent?.schema));
    const paths = usersOf(schema).filter(isOutside).map(nameOf);
    beingNamed.delete(schema);
    return paths.sort(byBrevity)[0];
  };

  const wanted = (schema: Schema): NamePath => {
    const { parent } = schema;
    // A title such as `other` labels a branch within its union, and would be a poor name for a type.
    const own = ownNames.get(schema);
    const isLabel = /Of$/.test(parent?.keyword ?? "") && own !== undefined && /^\p{Ll}\S*$/u.test(own);
    const stem = parent === undefined ? stemOf(schema.place.file.path) : undefined;
    const given = schema.name ?? keyNameOf(schema) ?? (isLabel ? undefined : own) ?? stem;
    if (given !== undefined) return identifier(pascal(withGenericsSpelt(given)), "Type");
    return nameByUse(schema) ?? below(nameOf(parent!.schema), suffixOf(schema));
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
    remember(labelsByGroup, group.key, () => labelBranches(group));

  const claim = (candidates: string[], rank: number, schemas: Schema[], more?: () => NamePath[]): Claim => {
    const written = schemas.filter((schema) => !isSynthetic(schema));
    const paths = (schema: Schema): string =>
      `${fileOf(schema)}#${schema.place.path.filter((step) => typeof step === "string").join("/")}${schema.copiedFor ? paths(schema.copiedFor) : ""}`;
    // What outlasts the most changes to the schema is tried first.
    const identities = [
      paths,
      (schema: Schema): string => paths(schema) + outlineOf(schema),
      (schema: Schema): string => writtenText(schema, false),
      writtenText,
    ];
    return {
      names: [spell(candidates[0]!)],
      further() {
        const others = [...candidates, ...(more?.() ?? [])].flatMap(spellingsOf).slice(1);
        return [...others.filter((name) => !isTooLong(name)), ...others.filter(isTooLong)];
      },
      rank,
      identity: (attempt) =>
        written
          .map((schema) => (identities[attempt] ?? writtenText)(schema))
          .sort()
          .join(),
    };
  };

  const claims = contract.declared.map((schema) => {
    const name = wanted(schema);
    const file = identifier(pascal(fileOf(schema).replace(/[^/]*$/, stemOf)), "Type");
    const { parent } = schema;
    const holder = parent === undefined || parent.schema.parent === undefined ? file : nameOf(parent.schema);
    const folders = parent?.keyword === "$defs" ? schema.place.path.slice(parent.schema.place.path.length + 1, -1) : [];
    const qualified =
      parent === undefined
        ? [file, `${name}Root`]
        : [
            ...(folders.length === 0 ? [] : [identifier(pascal(folders.join(" ")), "Type") + name]),
            spell(holder) + name,
            name + capitalise(digest(String(parent.key))),
          ];
    if (schema.isCopy) return claim(qualified, 5, [schema]);
    // A name that needs no respelling is the author's own, and beats one that only came out the same.
    const rank = schema.name !== undefined ? 0 : parent?.key === name ? 1 : parent !== undefined ? 2 : 3;
    if (reserved.includes(name)) return claim([`${name}Type`, ...qualified], 4, [schema]);
    return claim([name, ...qualified], rank, [schema]);
  });
  const settled = settle(claims, reserved);
  const named = contract.declared.map((schema, index) => [schema, settled[index]!] as const);
  declared = new Map(named.sort(([, a], [, b]) => compareText(a, b)));
  names.clear();
  return { declared: withinRoots(contract, declared), wanted, nameOf, labels, fileOf, claim };
}

export function byBrevity(a: string, b: string): number {
  return a.length - b.length || compareText(a, b);
}

/** The types of a schema and of the members that it requires, with what it refers to and the values that it lists. */
function outlineOf(schema: Schema): string {
  const describe = (conjunction: Conjunction): Json => [
    [...typesOf(conjunction)],
    (valuesOf(conjunction) ?? []).map(canonical).sort(),
    conjunction.all.flatMap((each) => keyNameOf(each) ?? []).sort(),
  ];
  const whole = expand(schema);
  const members = [...requiredOf(whole)].sort().map((key) => [key, describe(memberOf(whole, key))]);
  return canonical([describe(whole), describe(itemOf(whole, 0)), members]);
}

/** A schema as written, without what only documents it. */
function writtenText(schema: Schema, withNumbers = true): string {
  const bare = (value: Json): Json => {
    if (!withNumbers && kindOf(value) === "number") return 0;
    if (Array.isArray(value)) return value.map((item) => canonical(bare(item))).sort();
    if (!isObject(value)) return value;
    const said = Object.entries(value).filter(([key, member]) => isObject(member) || !isAnnotation(key));
    return Object.fromEntries(said.map(([key, member]) => [key, bare(member)]));
  };
  return canonical(bare(asWritten(schema)));
}

/** The innermost schema that says all that `conjunction` says, if there is one. */
export function originOf(conjunction: Conjunction): Schema | undefined {
  return conjunction.all.find((schema) => !isSynthetic(schema) && expand(schema).key === conjunction.key);
}

/** What a conjunction may be called, best first. */
export function namesFor(places: Places, conjunction: Conjunction): NamePath[] {
  const madeUp = conjunction.roots.findLast((root) => isSynthetic(root) && root.name !== undefined);
  if (madeUp !== undefined) return [madeUp.name!];
  const origin = originOf(conjunction);
  if (origin !== undefined) {
    const name = places.nameOf(origin);
    return origin.copiedFor === undefined ? [name] : [name, below(places.nameOf(origin.copiedFor), name)];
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
  return others.length === 0 ? [name] : [name, below(others.at(-1)!, name)];
}
