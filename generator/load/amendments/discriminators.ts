import { type Fault, faultAt, within } from "../fault.js";
import { isObject } from "../json.js";
import { remember } from "../memo.js";
import type { Schema } from "../schema.js";
import { constrains } from "../subschemas.js";
import { addSchema, included, listersOf, moveAssertions, writtenKeywords } from "./nodes.js";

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
  const extenders = new Map<Schema, Schema[]>();
  for (const schema of owners.length === 0 ? [] : scope.declared) {
    // One that only refers to another is a second name for it.
    const addsToIt = schema.allOf !== undefined || schema.properties !== undefined;
    for (const base of addsToIt ? included(schema).slice(1) : []) remember(extenders, base, () => []).push(schema);
  }
  for (const owner of owners) {
    const discriminator = read(scope, owner);
    if (discriminator === undefined) continue;
    const children = (extenders.get(owner) ?? []).filter((child) =>
      (owner.oneOf ?? owner.anyOf) ? isBranchOf(owner, child) : true,
    );
    const inherited = included(owner)
      .slice(1)
      .some((base) => owners.includes(base) && (base.oneOf ?? base.anyOf) === undefined);
    if (children.length > 0 && !inherited) splitParent(scope, owner, children, discriminator, extenders);
    if ((owner.oneOf ?? owner.anyOf) !== undefined) tagBranches(scope, owner, discriminator);
  }
}

function isBranchOf({ oneOf, anyOf = oneOf }: Schema, child: Schema): boolean {
  return anyOf!.some(({ refs }) => refs?.includes(child));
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
    if (found === undefined)
      faults.push(
        faultAt(
          within(place, ...path),
          `${JSON.stringify(target)} leads to no schema.`,
          "Give a schema's name, or a reference to it.",
        ),
      );
    return found;
  };
  const { mapping, defaultMapping } = isObject(written) ? written : ({} as Record<string, undefined>);
  const tags = new Map<Schema, string[]>();
  for (const [tag, target] of Object.entries(isObject(mapping) ? mapping : {})) {
    const schema = find(target, "mapping", tag);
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
  const base = moveAssertions(
    schemas,
    parent,
    { schema: parent.parent?.schema ?? parent, keyword: "$defs", key: `${name} Base` },
    ["oneOf", "anyOf", "open"],
  );
  declared.push(base);
  for (const part of children.flatMap(included)) {
    if (part.refs?.includes(parent))
      Object.assign(part, { refs: part.refs.map((target) => (target === parent ? base : target)), isAmended: true });
  }
  // A type that nothing extends has one tag wherever it is used.
  for (const child of children.filter((each) => !extenders.has(each))) fixTag(scope, child, child, discriminator);
  if ((parent.oneOf ?? parent.anyOf) !== undefined) return;

  const { tags } = discriminator;
  const isConcrete = tags.has(parent) || (tags.size === 0 && listersOf(base, discriminator.key).length === 0);
  if (isConcrete) tags.set(base, tags.get(parent) ?? [String(name)]);
  if (discriminator.fallback === parent) discriminator.fallback = base;
  const members = [...children, ...(isConcrete || discriminator.fallback === base ? [base] : [])];
  parent.oneOf = members.map((member, key) =>
    addSchema(schemas, member, { refs: [member] }, { schema: parent, keyword: "oneOf", key }),
  );
}

function tagBranches(scope: Scope, owner: Schema, discriminator: Discriminator): void {
  const { key, fallback } = discriminator;
  const branches = (owner.oneOf ?? owner.anyOf)!;
  const isType = (schema: Schema): boolean =>
    discriminator.tags.has(schema) ||
    (schema.parent?.keyword === "$defs" && (constrains(schema) || schema.allOf !== undefined));
  const targetOf = (branch: Schema): Schema => included(branch).find(isType) ?? branch;
  const tagged = branches.filter((branch) => fallback === undefined || targetOf(branch) !== fallback);
  for (const branch of tagged) fixTag(scope, branch, targetOf(branch), discriminator);
  if (fallback === undefined) return;

  const known = tagged.flatMap((branch) => listersOf(branch, key)).flatMap((lister) => lister.enum ?? [lister.const!]);
  const rest =
    branches.find((branch) => !tagged.includes(branch)) ??
    addSchema(
      scope.schemas,
      owner,
      { refs: [fallback] },
      { schema: owner, keyword: owner.oneOf ? "oneOf" : "anyOf", key: branches.length },
    );
  if (!branches.includes(rest)) branches.push(rest);
  const hasKnownTag = {
    required: [key],
    properties: new Map([[key, addSchema(scope.schemas, owner, { enum: known })]]),
  };
  Object.assign(rest, {
    not: addSchema(scope.schemas, owner, hasKnownTag, { schema: rest, keyword: "not" }),
    isAmended: true,
  });
}

/** Requires the tag in `holder`, with the values that the mapping gives `target`, or else its own, or else its name. */
function fixTag({ schemas }: Scope, holder: Schema, target: Schema, { key, tags }: Discriminator): void {
  const listers = listersOf(holder, key);
  const name =
    writtenKeywords(target)["x-discriminator-value"] ??
    (target.parent?.keyword === "$defs" ? target.parent.key : undefined);
  const isFixed = listers.some((lister) => (lister.enum?.length ?? 1) === 1);
  const mayBeNamed = name !== undefined && !isFixed && listers.every((lister) => lister.enum!.includes(name));
  const texts = tags.get(target) ?? (mayBeNamed ? [name] : undefined);
  // A mapping's keys are text, even where the tag is a number or a boolean.
  const typed = included(holder).flatMap(({ properties }) =>
    properties?.has(key) ? included(properties.get(key)!) : [],
  );
  const isText = typed.every(
    ({ type, const: only, enum: listed = only === undefined ? [] : [only] }) =>
      (type?.includes("string") ?? true) && listed.every((value) => typeof value === "string" || value === null),
  );
  const values = texts?.map((text) =>
    !isText && /^(-?\d+|true|false)$/.test(String(text)) ? (JSON.parse(String(text)) as number) : text,
  );

  const tag = addSchema(
    schemas,
    holder,
    { required: [key] },
    { schema: holder, keyword: "allOf", key: holder.allOf?.length ?? 0 },
  );
  if (values !== undefined) {
    const member = addSchema(schemas, holder, { enum: values }, { schema: tag, keyword: "properties", key });
    tag.properties = new Map([[key, member]]);
    if (holder !== target) member.isTag = true;
  }
  Object.assign(holder, { allOf: [...(holder.allOf ?? []), tag], isAmended: true });
}
