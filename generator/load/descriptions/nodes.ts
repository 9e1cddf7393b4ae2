import { pathToFileURL } from "node:url";
import { type Fault, type Place, type SourceFile, faultAt, within } from "../fault.js";
import { reachable } from "../graph.js";
import { type Json, isObject, pathOf, valueAt, valuesIn } from "../json.js";
import { stemOf } from "../source.js";
import { resolveUri } from "../uri.js";
import { mappingTargetsIn } from "../vendor.js";

/** An object of a description, such as an operation or a response, where it really is: a `$ref` in its stead is followed. */
export interface Node {
  place: Place;
  value: Json | undefined;
  /** The key under which a reference found it, if one did. */
  referredAs?: string;
  get(key: string | number): Node;
  /** As `get`, but a reference that it can't follow is no fault: it may be a schema's, to an anchor or an ID. */
  peek(key: string): Node;
  /** The member itself, even if it is a `$ref`, as a schema may be. */
  placeOf(key: string): Place | undefined;
  text(key: string): string | undefined;
  /** The members of the object under `key`, or the items of the list. */
  entries(key: string): [key: string, node: Node][];
}

export interface Files {
  /** The file that answers for a URI, if there is one on disk. */
  fetch(uri: string): SourceFile | undefined;
  faults: Fault[];
}

export function nodeAt(start: Place, files: Files): Node {
  let place = start;
  let value = valueAt(place.file.value, place.path);
  let referredAs: string | undefined;
  for (const met = new Set<Json>(); isObject(value) && typeof value.$ref === "string";) {
    const target = met.has(value) ? undefined : referredPlace(value.$ref, place.file, files);
    met.add(value);
    const found = target && valueAt(target.file.value, target.path);
    if (found === undefined) {
      const message = `${JSON.stringify(value.$ref)} leads to nothing.`;
      files.faults.push(
        faultAt(within(place, "$ref"), message, "Point it at a part of this description, or of a file beside it."),
      );
    }
    [place, value] = [found === undefined ? within(place, "$ref") : target!, found];
    referredAs = place.path.length === 0 ? stemOf(place.file.path) : String(place.path.at(-1));
  }
  const member = (key: string | number): Json | undefined => valueAt(value ?? null, [key]);
  const node: Node = {
    place,
    value,
    referredAs,
    get: (key) => nodeAt(within(place, key), files),
    peek: (key) => nodeAt(within(place, key), { ...files, faults: [] }),
    placeOf: (key) => (member(key) === undefined || member(key) === null ? undefined : within(place, key)),
    text(key) {
      const text = member(key);
      return typeof text === "string" || typeof text === "number" ? String(text) : undefined;
    },
    entries(key) {
      const { value: held, get } = node.get(key);
      const keys = typeof held === "object" && held !== null ? Object.keys(held) : [];
      return keys.map((inner) => [inner, get(Array.isArray(held) ? Number(inner) : inner)]);
    },
  };
  return node;
}

function referredPlace(reference: string, from: SourceFile, files: Files): Place | undefined {
  const address = resolveUri(reference, pathToFileURL(from.path).href);
  const file = reference.startsWith("#") ? from : address && files.fetch(address.uri);
  return file && address && { file, path: pathOf(address.fragment) };
}

/** The files that a description leads to, through references of any kind. */
export function filesBehind(start: SourceFile, files: Files): Set<SourceFile> {
  return reachable([start], function* (file) {
    for (const value of valuesIn(file.value).filter(isObject)) {
      for (const reference of [value.$ref, value.externalValue, ...mappingTargetsIn(value)]) {
        const isElsewhere = typeof reference === "string" && !reference.startsWith("#");
        const target = isElsewhere ? referredPlace(reference, file, files) : undefined;
        if (target !== undefined) yield target.file;
      }
    }
  });
}
