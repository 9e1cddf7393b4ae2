import { isObject, type Json, type JsonPath } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Holds } from "./oracle.js";
import { itemSchemas, memberSchemas, partsFor } from "./parts.js";

/** One value inside a document. */
export interface Site {
  path: JsonPath;
  value: Json;
  /** What its container asks of it, and all the parts that those come to for this value. */
  schemas: Schema[];
  parts: Schema[];
}

/** The document itself, then everything in it. */
export function sitesOf(document: Json, schemas: Schema[], holds: Holds): Site[] {
  const sites: Site[] = [];
  function visit(path: JsonPath, value: Json, own: Schema[]): void {
    const parts = partsFor(own, value, holds);
    sites.push({ path, value, schemas: own, parts });
    if (Array.isArray(value)) value.forEach((item, index) => visit([...path, index], item, itemSchemas(parts, index)));
    if (!isObject(value)) return;
    for (const [key, member] of Object.entries(value)) visit([...path, key], member, memberSchemas(parts, key));
  }
  visit([], document, schemas);
  return sites;
}

/** A copy of the document with another value at the path. What is off the path is shared. */
export function replaced(document: Json, [step, ...rest]: JsonPath, value: Json): Json {
  if (step === undefined) return value;
  if (Array.isArray(document)) return document.with(Number(step), replaced(document[Number(step)]!, rest, value));
  return isObject(document) ? { ...document, [step]: replaced(document[step] ?? null, rest, value) } : document;
}
