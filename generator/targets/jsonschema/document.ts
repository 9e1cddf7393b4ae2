import { expand, groupsOf, selfOf } from "../../checks/conjunction.js";
import { listedBy, typesOf, typesStatedBy } from "../../checks/facts.js";
import { unknownBranch } from "../../checks/keywords/unions.js";
import { settle } from "../../checks/names.js";
import type { Contract } from "../../load/contract.js";
import { reachable } from "../../load/graph.js";
import { type Json, type JsonObject, isObject, pointerOf } from "../../load/json.js";
import { unicodeSpelling } from "../../load/regex.js";
import { type Schema, constrains, subschemas } from "../../load/schema.js";
import { supportedPattern } from "../../load/version.js";
import type { Model, NamedType } from "../../model/model.js";

// prettier-ignore
const PLAIN = [
  "format", "minLength", "maxLength", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
  "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "required", "default", "readOnly", "writeOnly",
] as const;

// prettier-ignore
const NESTED = [
  "properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames", "dependentSchemas",
  "prefixItems", "items", "unevaluatedItems", "contains", "not",
] as const;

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

  const written = write(root);
  const body: JsonObject = isObject(written) ? written : written ? {} : { not: {} };
  const { envelope } = model;
  const { version } = contract.settings;
  if (type.message && envelope !== undefined && version !== undefined) {
    const supported = { type: "string", pattern: supportedPattern({ ...contract.settings, version }) };
    const gate = {
      properties: { [envelope.versionField]: supported },
      required: [envelope.tag, envelope.versionField],
    };
    body.allOf = [...((body.allOf as Json[] | undefined) ?? []), gate];
  }
  const definitions = [...keys]
    .map(([target, key]) => [key, write(target)] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    title: type.name,
    ...(type.notes.description === undefined ? {} : { description: type.notes.description }),
    // Tools such as MCP's look for this at the root, also where only the branches of a union say it.
    ...(typesOf(expand(root)).join() === "object" ? { type: "object" } : {}),
    ...body,
    ...(definitions.length === 0 ? {} : { $defs: Object.fromEntries(definitions) }),
  };
}

function keywordsOf(schema: Schema, write: (child: Schema) => Json, refer: (target: Schema) => JsonObject): Json {
  if (schema.never || schema.enum?.length === 0) return false;
  const out: JsonObject = {};
  const set = (keyword: string, value: Json | undefined): void => void (value !== undefined && (out[keyword] = value));
  const types = typesStatedBy(schema);
  if (types?.length === 0) return false;

  const [reference, ...further] = (schema.refs ?? []).map(refer);
  set("$ref", reference?.$ref);
  set("title", schema.title);
  set("description", describe(schema));
  set("deprecated", schema.deprecated || schema.deprecation !== undefined || undefined);
  set("type", types && (types.length === 1 ? types[0] : [...types]));
  if (!schema.open) {
    set("const", schema.const);
    set("enum", schema.enum);
  }
  set("pattern", schema.pattern && unicodeSpelling(schema.pattern));
  for (const keyword of PLAIN) set(keyword, schema[keyword]);
  if (schema.contains !== undefined)
    for (const keyword of ["minContains", "maxContains"] as const) set(keyword, schema[keyword]);
  set("dependentRequired", schema.dependentRequired && Object.fromEntries(schema.dependentRequired));
  for (const keyword of NESTED) {
    const held = schema[keyword];
    const spelt = (key: string): string => (keyword === "patternProperties" ? unicodeSpelling(key) : key);
    if (held instanceof Map)
      set(keyword, Object.fromEntries([...held].map(([key, child]) => [spelt(key), write(child)])));
    else set(keyword, Array.isArray(held) ? held.map(write) : held && write(held));
  }
  const included = [...further, ...(schema.allOf ?? []).map(write)];
  set("allOf", included.length === 0 ? undefined : included);
  for (const group of groupsOf(schema)) {
    const unknown = unknownBranch(group, selfOf(schema));
    set(group.keyword, [...group.branches, ...(unknown === undefined ? [] : [unknown])].map(write));
  }
  for (const [keyword, child] of [
    ["if", schema.if],
    ["then", schema.ifTrue],
    ["else", schema.ifFalse],
  ] as const)
    set(keyword, child && write(child));
  set("examples", schema.examples ?? (schema.open ? listedBy(schema) : undefined));
  return out;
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
