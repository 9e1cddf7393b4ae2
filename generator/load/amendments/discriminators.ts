import { type Fault, faultAt, within } from "../fault.js";
import { isObject, type Json } from "../json.js";
import { remember, groupByEach } from "../maps.js";
import { type Schema, listedBy, writtenKeywords } from "../schema.js";
import { constrains } from "../subschemas.js";
import { addBranch, addSchema, declaredFor, included, listersOf, moveAssertions } from "./nodes.js";

export interface Scope {
  schemas: Schema[];
  /** Grows by the record of each parent. */
  declared: Schema[];
  faults: Fault[];
  /** What a reference that is written in a schema leads to. */
  resolve(from: Schema, reference: string): Schema | undefined;
}

interface Discriminator {
  key: string;
  /** The tags that the mapping gives each schema. */
  tags: Map<Schema, string[]>;
  /** Takes a value whose tag is absent or unknown. */
  fallback?: Schema;
}

/** Makes each `discriminator` a tagged union: of the branches beside it, or of the types that extend its schema. */
export function applyDiscriminators(scope: Scope, owners: Schema[]): void {
  const discriminators = new Map(owners.map((owner) => [owner, read(scope, owner)]));
  const mapped = [...discriminators.values()].flatMap((discriminator) => [...(discriminator?.tags.keys() ?? [])]);
  const candidates = owners.length === 0 ? [] : [...new Set([...scope.declared, ...mapped])];
  const extenders = groupByEach(candidates.filter(addsToItsBases), (schema) => included(schema).slice(1));
  for (const [owner, discriminator] of discriminators) {
    if (discriminator === undefined) continue;
    const children = (extenders.get(owner) ?? []).filter((child) => mayHold(owner, child));
    const inherited = included(owner)
      .slice(1)
      .some((base) => owners.includes(base) && (base.oneOf ?? base.anyOf) === undefined);
    if (children.length > 0 && !inherited) splitParent(scope, owner, children, discriminator, extenders);
    if ((owner.oneOf ?? owner.anyOf) !== undefined) tagBranches(scope, owner, discriminator);
  }
}

/** One that only refers to another, or only lets it be null, is a second name for it. */
function addsToItsBases(schema: Schema): boolean {
  const { allOf, properties } = schema;
  const isWrapper = writtenKeywords(schema).nullable === true && !allOf?.some((part) => part.properties);
  return properties !== undefined || (allOf !== undefined && !isWrapper);
}

/** A parent that lists its branches has no other children. */
function mayHold({ oneOf, anyOf = oneOf }: Schema, child: Schema): boolean {
  return anyOf?.some(({ refs }) => refs?.includes(child)) ?? true;
}

function read({ declared, faults, resolve }: Scope, owner: Schema): Discriminator | undefined {
  const written = writtenKeywords(owner).discriminator;
  const place = within(owner.place, "discriminator");
  const key = isObject(written) ? written.propertyName : written;
  if (typeof key !== "string") {
    faults.push(faultAt(place, '"discriminator" names no property.', 'Write it like { "propertyName": "kind" }.'));
    return undefined;
  }
  const find = (target: unknown, ...path: string[]): Schema | undefined => {
    const found = declared.find(({ parent }) => parent?.key === target) ?? resolve(owner, String(target));
    const fix = "Give a schema's name, or a reference to it.";
    if (found === undefined)
      faults.push(faultAt(within(place, ...path), `${JSON.stringify(target)} leads to no schema.`, fix));
    return found;
  };
  const { mapping, defaultMapping } = isObject(written) ? written : ({} as Record<string, undefined>);
  const tags = new Map<Schema, string[]>();
  for (const [tag, target] of Object.entries(isObject(mapping) ? mapping : {})) {
    // For a nested union Pydantic writes the union itself, whose branches have the tag.
    const schema = isObject(target) ? undefined : find(target, "mapping", tag);
    if (schema !== undefined) remember(tags, schema, () => []).push(tag);
  }
  return { key, tags, fallback: defaultMapping === undefined ? undefined : find(defaultMapping, "defaultMapping") };
}

/** The parent's own fields move to a record, `PetBase`, which its children then extend. Its name goes to their union. */
function splitParent(
  scope: Scope,
  parent: Schema,
  children: Schema[],
  discriminator: Discriminator,
  extenders: Map<Schema, Schema[]>,
): void {
  const { schemas, declared } = scope;
  const name = parent.name ?? parent.parent?.key ?? parent.title ?? "Root";
  const definition = { schema: parent.parent?.schema ?? parent, keyword: "$defs", key: `${name} Base` };
  const base = moveAssertions(schemas, parent, definition, ["oneOf", "anyOf", "open"]);
  declared.push(base);
  for (const part of children.flatMap(included)) {
    if (part.refs?.includes(parent))
      Object.assign(part, { refs: part.refs.map((target) => (target === parent ? base : target)), isAmended: true });
  }
  tagChildren(scope, parent, children, discriminator, extenders);
  if ((parent.oneOf ?? parent.anyOf) !== undefined) return;

  const { tags } = discriminator;
  const isConcrete = tags.has(parent) || (tags.size === 0 && listersOf(base, discriminator.key).length === 0);
  if (isConcrete) tags.set(base, tags.get(parent) ?? [String(name)]);
  if (discriminator.fallback === parent) discriminator.fallback = base;
  const members = [...children, ...(isConcrete || discriminator.fallback === base ? [base] : [])];
  parent.oneOf = [];
  for (const member of members) addBranch(schemas, parent, "oneOf", { refs: [member] }, member);
}

/** Wherever a child is used it has its own tag, or that of a type that extends it. */
function tagChildren(
  scope: Scope,
  parent: Schema,
  children: Schema[],
  discriminator: Discriminator,
  extenders: Map<Schema, Schema[]>,
): void {
  const own = new Map(children.map((child) => [child, tagsFor(child, child, discriminator)]));
  const familyOf = (child: Schema): Schema[] => [child, ...(extenders.get(child) ?? [])];
  const tagsOfAll = (members: Schema[]): Json[] | undefined =>
    members.every((member) => own.get(member)) ? members.flatMap((member) => own.get(member)!) : undefined;
  const unions = scope.schemas.filter((schema) => schema !== parent && schema.oneOf !== undefined);
  for (const child of children) requireTag(scope, child, discriminator.key, tagsOfAll(familyOf(child)), false);

  // In a `oneOf` of a type and one that extends it, each tag belongs to the nearer of the two.
  for (const { oneOf: branches = [] } of unions) {
    const listed = branches.map(({ refs }) => refs?.find((target) => own.has(target)));
    listed.forEach((child, index) => {
      if (child === undefined) return;
      const below = extenders.get(child) ?? [];
      const taken = below.filter((other) => listed.includes(other)).flatMap(familyOf);
      const tags = tagsOfAll(familyOf(child).filter((member) => !taken.includes(member)));
      if (taken.length > 0) requireTag(scope, branches[index]!, discriminator.key, tags, true);
    });
  }
}

function tagBranches(scope: Scope, owner: Schema, discriminator: Discriminator): void {
  const { key, fallback } = discriminator;
  const branches = (owner.oneOf ?? owner.anyOf)!;
  const isType = (schema: Schema): boolean =>
    discriminator.tags.has(schema) ||
    (schema.parent?.keyword === "$defs" && (constrains(schema) || schema.allOf !== undefined));
  const targetOf = (branch: Schema): Schema => included(branch).find(isType) ?? branch;
  const tagged = branches.filter((branch) => fallback === undefined || targetOf(branch) !== fallback);
  for (const branch of tagged)
    requireTag(scope, branch, key, tagsFor(branch, targetOf(branch), discriminator), branch !== targetOf(branch));
  if (fallback === undefined) return;

  const known = tagged.flatMap((branch) => listersOf(branch, key)).flatMap((lister) => lister.enum ?? [lister.const!]);
  const rest =
    branches.find((branch) => !tagged.includes(branch)) ??
    addBranch(scope.schemas, owner, owner.oneOf ? "oneOf" : "anyOf", { refs: [fallback] });
  const hasKnownTag = {
    required: [key],
    properties: new Map([[key, addSchema(scope.schemas, owner, { enum: known })]]),
  };
  rest.not = addSchema(scope.schemas, owner, hasKnownTag, { schema: rest, keyword: "not" });
  rest.isAmended = true;
}

/** The tags that the mapping gives `target`, or else its name. Nothing if `holder` has tags of its own that stand. */
function tagsFor(holder: Schema, target: Schema, { key, tags }: Discriminator): Json[] | undefined {
  const listers = listersOf(holder, key);
  const name =
    writtenKeywords(target)["x-discriminator-value"] ??
    (target.parent?.keyword === "$defs" ? target.parent.key : undefined);
  const isFixed = listers.some((lister) => (lister.enum?.length ?? 1) === 1);
  const mayBeNamed = name !== undefined && !isFixed && listers.every((lister) => lister.enum!.includes(name));
  const texts = tags.get(target) ?? (mayBeNamed ? [name] : undefined);
  // A mapping's keys are text, even where the tag is a number or a boolean.
  const isText = declaredFor(included(holder), key).every(
    (schema) =>
      (schema.type?.includes("string") ?? true) &&
      (listedBy(schema) ?? []).every((value) => typeof value === "string" || value === null),
  );
  const values = texts?.map((text) =>
    !isText && /^(-?\d+|true|false)$/i.test(String(text)) ? (JSON.parse(String(text).toLowerCase()) as Json) : text,
  );
  // A tool may spell a key as its own language prints it, such as `Kind.CAT`.
  const isMisspelt =
    values !== undefined && listers.some((lister) => !values.some((value) => listedBy(lister)!.includes(value)));
  return isMisspelt ? undefined : values;
}

/** `isBranch`: the tag belongs to the union, and not to the type that `holder` refers to. */
function requireTag(
  { schemas }: Scope,
  holder: Schema,
  key: string,
  values: Json[] | undefined,
  isBranch: boolean,
): void {
  const tag = addBranch(schemas, holder, "allOf", { required: [key] });
  if (values !== undefined) {
    const member = addSchema(schemas, holder, { enum: values }, { schema: tag, keyword: "properties", key });
    tag.properties = new Map([[key, member]]);
    if (isBranch) member.isTag = true;
  }
  holder.isAmended = true;
}
