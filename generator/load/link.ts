import { pathToFileURL } from "node:url";
import { faultAt, within } from "./fault.js";
import { type JsonPath, isObject, pathOf, pointerOf, valueAt } from "./json.js";
import { type Reference, type Registry, type Resource, readDocument, schemaAt } from "./registry.js";
import { type Schema, writtenTextOf } from "./schema.js";
import { didYouMean, nearest } from "./suggest.js";
import { resolveUri } from "./uri.js";

/** A reference whose target the dynamic scope may replace: `from.refs[index]`, by the anchor `name`. */
export interface DynamicReference {
  from: Schema;
  index: number;
  name: string;
}

type Refusal = [message: string, fix: string];

/** Resolves every reference, reading further files as they are needed. `broken` files have been reported already. */
export function linkReferences(registry: Registry, broken: () => boolean, first = 0): DynamicReference[] {
  const dynamic: DynamicReference[] = [];
  // The list grows while it is read.
  for (let next = first; next < registry.references.length; next++) {
    const reference = registry.references[next]!;
    const { from, keyword, target } = reference;
    const found = resolveReference(registry, reference, broken);
    if (found === undefined) continue;
    if (Array.isArray(found)) {
      registry.faults.push(faultAt(within(from.place, keyword), ...found));
      continue;
    }
    const index = (from.refs ??= []).push(found) - 1;
    const name = target.split("#")[1] ?? "";
    if (keyword !== "$ref" && registry.resourceOf.get(found)!.dynamicAnchors.get(name) === found)
      dynamic.push({ from, index, name });
  }
  return dynamic;
}

/** What a reference outside the keywords of JSON Schema leads to, if anything. */
export function resolveLoosely(registry: Registry, from: Schema, target: string): Schema | undefined {
  const known = registry.references.length;
  const found = resolveReference(registry, { from, target }, () => true);
  linkReferences(registry, () => false, known);
  return Array.isArray(found) ? undefined : found;
}

function resolveReference(
  registry: Registry,
  { from, target }: Pick<Reference, "from" | "target">,
  broken: () => boolean,
): Schema | Refusal | undefined {
  const home = registry.resourceOf.get(from)!;
  const quoted = JSON.stringify(target);
  // A relative reference means a neighbouring file too, where the `$id` that it is resolved against leads nowhere.
  const addresses = [home.uri, pathToFileURL(from.place.file.path).href].flatMap(
    (base) => resolveUri(target, base) ?? [],
  );
  for (const { uri, fragment } of addresses) {
    const all = uri === home.uri ? (registry.byUri.get(uri) ?? [home]) : resourcesAt(registry, uri, home);
    // Tools that inline a schema at each use repeat its `$id`. Equal copies are one schema.
    const areCopies = all.length > 1 && all.every(({ root }) => writtenTextOf(root) === writtenTextOf(all[0]!.root));
    const candidates = areCopies ? all.slice(0, 1) : uri === home.uri ? [home] : all;
    if (candidates.length === 0) continue;
    const near = candidates.filter(({ root }) => root.place.file === from.place.file);
    if (candidates.length > 1 && near.length !== 1) {
      return [
        `${quoted} is ambiguous: ${candidates.length} schemas have that $id.`,
        "Give each of them an $id of its own.",
      ];
    }
    return resolveFragment(registry, near[0] ?? candidates[0]!, fragment, target);
  }
  // The missing `$id` may be in a file that didn't parse.
  if (broken()) return undefined;
  if (/^[a-z][a-z0-9+.-]*:/i.test(target)) {
    return [
      `No schema in the contract has the $id of ${quoted}, and nothing is fetched from the network.`,
      'Save a copy, and map its URL to that folder under "remotes" in contract.json.',
    ];
  }
  const siblings = [...registry.byPlace.keys()].map(({ path }) => path.split(/[\\/]/).at(-1)!);
  return [
    `${quoted} leads to no file.`,
    didYouMean(
      target.split("#")[0]!,
      siblings,
      'Give a path relative to this file, or "#/$defs/Name" for a definition in it.',
    ),
  ];
}

function resourcesAt(registry: Registry, uri: string, home: Resource): Resource[] {
  const file = registry.byUri.has(uri) ? undefined : registry.fetch(uri);
  if (file !== undefined) readDocument(registry, file, uri, registry.described.get(file) ?? home.dialect);
  return registry.byUri.get(uri) ?? [];
}

function resolveFragment(registry: Registry, resource: Resource, fragment: string, target: string): Schema | Refusal {
  if (fragment !== "" && !fragment.startsWith("/")) {
    return (
      resource.anchors.get(fragment) ?? [
        `No schema has the anchor ${JSON.stringify(fragment)}.`,
        didYouMean(fragment, resource.anchors.keys(), 'Add that "$anchor", or use a pointer such as "#/$defs/Name".'),
      ]
    );
  }
  const { place } = resource.root;
  const path = pathOf(fragment);
  const found = schemaAt(registry, within(place, ...path));
  if (found !== undefined) return found;

  const repaired: string[] = [];
  const at = (steps: JsonPath): ReturnType<typeof valueAt> => valueAt(place.file.value, [...place.path, ...steps]);
  for (const step of path) {
    const holder = at(repaired);
    const keys = isObject(holder) ? Object.keys(holder) : [];
    const twin = { $defs: "definitions", definitions: "$defs" }[step];
    repaired.push(
      keys.includes(step) ? step : twin !== undefined && keys.includes(twin) ? twin : (nearest(step, keys) ?? step),
    );
  }
  const fix = isObject(at(repaired))
    ? `Did you mean ${JSON.stringify(`${target.split("#")[0]}#${pointerOf(repaired)}`)}?`
    : "Add that definition, or point at one that exists.";
  return [
    `${JSON.stringify(target)} leads to ${at(path) === undefined ? "nothing" : "something that is not a schema"}.`,
    fix,
  ];
}
