import { conjunctionOf, expand, groupsOf, selfOf } from "../checks/conjunction.js";
import { kindsOf, typesOf, typesStatedBy } from "../checks/inference.js";
import { unknownBranch } from "../checks/keywords/unions.js";
import { settle } from "../checks/names.js";
import { STRING_FORMATS } from "../checks/patterns/formats.js";
import type { Contract } from "../load/contract.js";
import { reachable } from "../load/graph.js";
import { type Json, type JsonObject, isObject, pointerOf } from "../load/json.js";
import { type Field, FIELDS, holdsSchemas, keywordOf, spellingOf } from "../load/keywords.js";
import { unicodeSpelling } from "../load/regex.js";
import { type Schema, listedBy } from "../load/schema.js";
import { constrains, subschemas } from "../load/subschemas.js";
import { supportedPattern } from "../load/version.js";
import type { Model, NamedType } from "../model/model.js";

type Write = (schema: Schema) => Json;

const STANDARD = FIELDS.filter((field) => !["tercet", "derived"].includes(keywordOf(field).vocabulary));

/** In the order of writing. */
const WRITTEN = [...new Set<Field>(["refs", "title", "description", "deprecated", ...STANDARD])];

/** One type as a 2020-12 schema that refers to nothing outside itself, and uses none of Tercet's keywords. */
export function documentOf(
  type: NamedType,
  names: ReadonlyMap<Schema, string>,
  model: Model,
  contract: Contract,
): JsonObject {
  let [root] = type.schemas as [Schema];
  while (!constrains(root) && root.allOf === undefined && root.refs?.length === 1) root = root.refs[0]!;

  const targets = [...new Set([...reachable([root], subschemas)].flatMap(({ refs }) => refs ?? []))];
  const settled = settle(
    targets.map((target) => ({
      names: [names.get(target) ?? (String(target.parent?.key ?? "").replace(/\W/g, "") || "Schema")],
      rank: names.has(target) ? 0 : 1,
      identity: pointerOf(target.place.path),
    })),
  );
  const keys = new Map(targets.map((target, index) => [target, settled[index]!]));
  const write = (schema: Schema): Json =>
    keywordsOf(schema, write, (target) => ({ $ref: `#/$defs/${keys.get(target)!}` }));

  const body = rootKeywordsOf(write(root), type, model, contract);
  const definitions = [...keys]
    .map(([target, key]) => [key, write(target)] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    title: type.name,
    ...(type.notes.description === undefined ? {} : { description: type.notes.description }),
    ...body,
    ...(definitions.length === 0 ? {} : { $defs: Object.fromEntries(definitions) }),
  };
}

/** The schemas that are each all of one type, with its name. */
export function typeNamesOf(types: NamedType[]): Map<Schema, string> {
  const names = new Map<Schema, string>();
  for (const { name, schemas, message } of types)
    if (schemas.length === 1 && !message && !names.has(schemas[0]!)) names.set(schemas[0]!, name);
  return names;
}

/** A type's own schema, written out by `body`. Where its schemas have other names, `part` refers to them. */
export function ownSchemaOf({ name, schemas }: NamedType, names: Map<Schema, string>, body: Write, part: Write): Json {
  return names.get(schemas[0]!) === name ? body(schemas[0]!) : { allOf: schemas.map(part) };
}

/** A type's keywords, with what a whole document of it must meet besides. */
export function rootKeywordsOf(
  written: Json,
  type: NamedType,
  { envelope }: Model,
  { settings }: Contract,
): JsonObject {
  const body: JsonObject = isObject(written) ? { ...written } : written ? {} : { not: {} };
  const { version } = settings;
  if (type.message && envelope !== undefined && version !== undefined) {
    const supported = { type: "string", pattern: supportedPattern({ ...settings, version }) };
    const gate = {
      properties: { [envelope.versionField]: supported },
      required: [envelope.tag, envelope.versionField],
    };
    body.allOf = [...((body.allOf as Json[] | undefined) ?? []), gate];
  }
  // Tools such as MCP's look for this at the root, also where only the branches of a union say it.
  return typesOf(conjunctionOf(type.schemas)).join() === "object" ? { type: "object", ...body } : body;
}

export function keywordsOf(schema: Schema, write: Write, refer: (target: Schema) => JsonObject): Json {
  const types = typesStatedBy(schema);
  if (schema.never || schema.enum?.length === 0 || types?.length === 0) return false;
  const [reference, ...further] = (schema.refs ?? []).map(refer);
  const included = [...further, ...(schema.allOf ?? []).map(write)];
  const union = (keyword: "anyOf" | "oneOf"): Json | undefined => {
    const group = groupsOf(schema).find((each) => each.keyword === keyword);
    const unknown = group && unknownBranch(group, selfOf(schema));
    return group && [...group.branches, ...(unknown === undefined ? [] : [unknown])].map(write);
  };
  const writeAll = (children: Map<string, Schema>, spell = (key: string): string => key): JsonObject =>
    Object.fromEntries([...children].map(([key, child]) => [spell(key), write(child)]));

  const rewritten: Partial<Record<Field, Json | undefined>> = {
    refs: reference?.$ref,
    title: schema.title,
    description: describe(schema),
    deprecated: schema.deprecated || schema.deprecation !== undefined || undefined,
    type: types && (types.length === 1 ? types[0] : [...types]),
    const: schema.open ? undefined : schema.const,
    enum: schema.open ? undefined : schema.enum,
    pattern: schema.pattern === undefined ? patternOfOwnFormat(schema) : unicodeSpelling(schema.pattern),
    minContains: schema.contains && schema.minContains,
    maxContains: schema.contains && schema.maxContains,
    dependentRequired: schema.dependentRequired && Object.fromEntries(schema.dependentRequired),
    patternProperties: schema.patternProperties && writeAll(schema.patternProperties, unicodeSpelling),
    allOf: included.length === 0 ? undefined : included,
    anyOf: union("anyOf"),
    oneOf: union("oneOf"),
    examples: schema.examples ?? (schema.open ? listedBy(schema) : undefined),
  };
  const valueOf = (field: Field): Json | undefined => {
    if (field in rewritten) return rewritten[field];
    if (!holdsSchemas(field)) return schema[field] as Json | undefined;
    const held = schema[field];
    if (held instanceof Map) return writeAll(held);
    return Array.isArray(held) ? held.map(write) : held && write(held);
  };
  const entries = WRITTEN.filter((field) => schema[field] !== undefined || rewritten[field] !== undefined).map(
    (field) => [spellingOf(field), valueOf(field)] as const,
  );
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

/** Other validators don't know the formats that come from OpenAPI. */
function patternOfOwnFormat(schema: Schema): string | undefined {
  const format = schema.assertsFormat ? STRING_FORMATS.get(schema.format!) : undefined;
  return format?.isFromOpenApi && kindsOf(expand(schema)).includes("string") ? format.pattern : undefined;
}

/** The description, with what the schema can't enforce. */
function describe({ description, since, rules = [] }: Schema): string | undefined {
  const sentences = [
    description ?? [],
    since === undefined ? [] : `Since ${since}.`,
    rules.map(({ id, rule }) => `Rule ${id}, which JSON Schema can't check: ${rule}`),
  ].flat();
  return sentences.length === 0 ? undefined : sentences.join("\n\n");
}
