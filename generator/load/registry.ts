import { pathToFileURL } from "node:url";
import type { Settings } from "./contract.js";
import { isJsonSchemaFormat } from "./descriptions/asyncapi.js";
import { isDescription } from "./descriptions/index.js";
import {
  type Dialect,
  VOCABULARIES,
  descriptionDialect,
  dialectOf,
  draftNamedBy,
  isAtLeast,
  vocabularyName,
} from "./dialect.js";
import { type Fault, type Place, type SourceFile, faultAt, within } from "./fault.js";
import { type Json, type JsonObject, isObject, pointerOf, valueAt } from "./json.js";
import { remember } from "./maps.js";
import { normalise } from "./normalise.js";
import type { Graph, Schema } from "./schema.js";
import { screenKeywords } from "./screen.js";
import { stemOf } from "./source.js";
import { resolveUri } from "./uri.js";
import { readVendorKeywords } from "./vendor.js";

/** A schema with a base URI of its own, and what is written inside it. */
export interface Resource {
  uri: string;
  root: Schema;
  dialect: Dialect;
  anchors: Map<string, Schema>;
  /** `$recursiveAnchor` is the dynamic anchor with the empty name. */
  dynamicAnchors: Map<string, Schema>;
}

export interface Reference {
  from: Schema;
  keyword: "$ref" | "$dynamicRef" | "$recursiveRef";
  target: string;
}

/** Every schema read so far, and how to find it. */
export interface Registry {
  settings: Settings;
  /** For a file without `$schema`. */
  dialect: Dialect;
  /** The document that answers for a URI, if there is one on disk. */
  fetch(uri: string): SourceFile | undefined;
  graph: Graph;
  schemas: Schema[];
  byPlace: Map<SourceFile, Map<string, Schema>>;
  /** More than one resource under a URI makes a reference to it ambiguous. */
  byUri: Map<string, Resource[]>;
  resourceOf: Map<Schema, Resource>;
  /** The API descriptions and the files that they lead to, with the dialect of their schemas. */
  described: Map<SourceFile, Dialect>;
  /** For such a file, the resource that holds its schemas. Its root is no schema, and is not in the graph. */
  holders: Map<SourceFile, Resource>;
  references: Reference[];
  faults: Fault[];
}

/** Reads a whole file, which also answers for `uri`. */
export function readDocument(
  registry: Registry,
  file: SourceFile,
  uri = pathToFileURL(file.path).href,
  dialect = registry.dialect,
): void {
  const root = registry.byPlace.get(file)?.get("");
  const resource =
    holderOf(registry, file) ??
    registry.resourceOf.get(root ?? readSchema(registry, { file, path: [] }, file.value, { uri, dialect }))!;
  register(registry, uri, resource);
}

/** Nothing for a file that is a schema by its own account. */
function holderOf(registry: Registry, file: SourceFile): Resource | undefined {
  const dialect = registry.described.get(file);
  const { value } = file;
  const isSchema =
    isObject(value) && !isDescription(file) && (typeof value.$schema === "string" || typeof value.$id === "string");
  if (dialect === undefined || isSchema) return undefined;
  return remember(registry.holders, file, () => {
    const uri = pathToFileURL(file.path).href;
    const root: Schema = { id: -1, graph: registry.graph, place: { file, path: [] }, draft: dialect.draft };
    const resource = { uri, root, dialect, anchors: new Map(), dynamicAnchors: new Map() };
    registry.byPlace.set(file, new Map());
    register(registry, uri, resource);
    return resource;
  });
}

/** A schema of an API description, as a definition of that name. */
export function readDefinition(registry: Registry, place: Place, key: string): Schema {
  const holder = holderOf(registry, place.file);
  if (holder === undefined) {
    readDocument(registry, place.file, undefined, registry.described.get(place.file));
    return schemaAt(registry, place)!;
  }
  const value = valueAt(place.file.value, place.path)!;
  return readSchema(registry, place, value, holder, { schema: holder.root, keyword: "$defs", key });
}

/** The schema at a place in a file that is already read, even where no known keyword leads. */
export function schemaAt(registry: Registry, { file, path }: Place): Schema | undefined {
  const known = registry.byPlace.get(file)!;
  const value = valueAt(file.value, path);
  if (!isObject(value) && typeof value !== "boolean") return undefined;
  for (let length = path.length; length >= 0; length--) {
    const holder = known.get(pointerOf(path.slice(0, length)));
    if (holder === undefined) continue;
    if (length === path.length) return holder;
    const parent = { schema: holder, keyword: "$ref", key: path.at(-1)! };
    return readSchema(registry, { file, path }, value, registry.resourceOf.get(holder)!, parent);
  }
  const holder = registry.holders.get(file)!;
  // AsyncAPI 3 may wrap a schema with its format.
  const format = isObject(value) && value.schema !== undefined ? value.schemaFormat : undefined;
  if (typeof format === "string")
    return isJsonSchemaFormat(format) ? schemaAt(registry, { file, path: [...path, "schema"] }) : undefined;
  const key = path.at(-1) ?? stemOf(file.path);
  return readSchema(registry, { file, path }, value, holder, { schema: holder.root, keyword: "$ref", key });
}

function register(registry: Registry, uri: string, resource: Resource): void {
  const known = registry.byUri.get(uri) ?? [];
  if (!known.includes(resource)) registry.byUri.set(uri, [...known, resource]);
}

function readSchema(
  registry: Registry,
  place: Place,
  raw: Json,
  outer: Resource | Pick<Resource, "uri" | "dialect">,
  parent?: Schema["parent"],
): Schema {
  const known = registry.byPlace.get(place.file) ?? new Map<string, Schema>();
  const pointer = pointerOf(place.path);
  if (known.has(pointer)) return known.get(pointer)!;

  const declaresDialect = isObject(raw) && (parent === undefined || raw.$id !== undefined || raw.id !== undefined);
  const dialect = (declaresDialect ? readDialect(registry, raw, place, outer.uri) : undefined) ?? outer.dialect;
  const schema: Schema = { id: registry.schemas.length, graph: registry.graph, place, draft: dialect.draft, parent };
  registry.schemas.push(schema);
  registry.byPlace.set(place.file, known.set(pointer, schema));

  if (raw === false) schema.never = true;
  else if (raw !== true && !isObject(raw)) {
    registry.faults.push(
      faultAt(
        place,
        "A schema must be an object, true or false.",
        'Write it like { "type": "string" }. Example documents belong under fixtures/.',
      ),
    );
  }
  // A list under `items` has had one meaning in every draft that allows it, so it counts unless the file names another.
  const hasOldTuple =
    isObject(raw) &&
    Array.isArray(raw.items) &&
    raw.prefixItems === undefined &&
    dialect.draft === "draft2020-12" &&
    valueAt(place.file.value, ["$schema"]) === undefined;
  const keywords = isObject(raw)
    ? screenKeywords(raw, place, hasOldTuple ? { ...dialect, ...dialectOf("draft2019-09") } : dialect, registry.faults)
    : {};
  if (hasOldTuple) schema.isAmended = true;

  // A file keeps its ID even where an old draft's `$ref` hides it, since other files may know it by that.
  const idKeyword = dialect.draft === "draft4" ? "id" : "$id";
  const written = parent === undefined && isObject(raw) ? raw[idKeyword] : keywords[idKeyword];
  // An ID that is no URI still starts a resource, and the references inside it must not bind to the outer one.
  const id =
    typeof written === "string" ? (resolveUri(written, outer.uri) ?? { uri: written, fragment: "" }) : undefined;
  const uri = id?.uri ?? outer.uri;
  const resource: Resource =
    "root" in outer && uri === outer.uri
      ? outer
      : { uri, root: schema, dialect, anchors: new Map(), dynamicAnchors: new Map() };
  if (resource.root === schema) register(registry, uri, resource);
  registry.resourceOf.set(schema, resource);

  const oldAnchor = isAtLeast(dialect.draft, "draft2019-09") ? undefined : id?.fragment;
  for (const anchor of [oldAnchor, keywords.$anchor, keywords.$dynamicAnchor]) {
    if (typeof anchor === "string" && !resource.anchors.has(anchor)) resource.anchors.set(anchor, schema);
  }
  if (typeof keywords.$dynamicAnchor === "string") resource.dynamicAnchors.set(keywords.$dynamicAnchor, schema);
  if (keywords.$recursiveAnchor === true && resource.root === schema) resource.dynamicAnchors.set("", schema);
  for (const keyword of ["$ref", "$dynamicRef", "$recursiveRef"] as const) {
    const target = keywords[keyword];
    if (typeof target === "string") registry.references.push({ from: schema, keyword, target });
  }

  normalise(schema, keywords, (path, keyword, key) =>
    readSchema(registry, within(place, ...path), valueAt(raw, path)!, resource, { schema, keyword, key }),
  );
  if (typeof keywords.exclusiveMinimum === "boolean" || typeof keywords.exclusiveMaximum === "boolean")
    schema.isAmended ||= dialect.isMixed || undefined;
  if (isObject(raw)) readVendorKeywords(schema, raw, dialect.isMixed === true);
  if (schema.format !== undefined)
    schema.assertsFormat = dialect.assertsFormat || registry.settings.formats === "assert";
  return schema;
}

/** The dialect that `$schema` names: a draft, or a meta-schema on disk that builds on one. */
function readDialect(registry: Registry, raw: JsonObject, place: Place, base: string): Dialect | undefined {
  let named = raw.$schema;
  let vocabularies: JsonObject | undefined;
  const refuse = (message: string, fix: string): undefined =>
    void registry.faults.push(faultAt(within(place, "$schema"), message, fix));
  for (const seen = new Set<string>(); typeof named === "string" && !seen.has(named);) {
    const draft = draftNamedBy(named);
    if (draft !== undefined) return dialectOf(draft, vocabularies);
    if (named.startsWith("https://spec.openapis.org/oas/3.")) return descriptionDialect("draft2020-12");
    // Editors are pointed at Tercet's keywords this way. That schema adds to the default dialect.
    if (named.endsWith("/keywords.schema.json")) return undefined;
    seen.add(named);
    const uri = resolveUri(named, base)?.uri;
    const meta = uri === undefined ? undefined : registry.fetch(uri)?.value;
    if (!isObject(meta)) break;
    if (isObject(meta.$vocabulary)) vocabularies ??= meta.$vocabulary;
    const unknown = Object.entries(vocabularies ?? {}).find(
      ([name, needed]) => needed && !VOCABULARIES.has(vocabularyName(name)),
    );
    if (unknown !== undefined) {
      return refuse(
        `This meta-schema requires the unknown vocabulary ${unknown[0]}.`,
        "Make that vocabulary optional in $vocabulary.",
      );
    }
    [named, base] = [meta.$schema ?? "https://json-schema.org/schema", uri!];
  }
  if (typeof raw.$schema !== "string") return undefined;
  return refuse(
    `Unknown dialect ${JSON.stringify(raw.$schema)}.`,
    'Use draft 4, 6, 7, 2019-09 or "https://json-schema.org/draft/2020-12/schema", or map a meta-schema of your own under "remotes" in contract.json.',
  );
}
