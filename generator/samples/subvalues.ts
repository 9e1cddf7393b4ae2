import { memberSchemas, itemSchemas } from "../checks/inference.js";
import { isObject, type Json, type JsonPath } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Holds } from "./oracle.js";
import { partsFor } from "./parts.js";

/** One value inside a document. */
export interface Subvalue {
  path: JsonPath;
  value: Json;
  /** What its container asks of it, and all the parts that those come to for this value. */
  schemas: Schema[];
  parts: Schema[];
}

/** The document itself, then everything in it. */
export function subvaluesOf(document: Json, schemas: Schema[], holds: Holds): Subvalue[] {
  const subvalues: Subvalue[] = [];
  function visit(path: JsonPath, value: Json, own: Schema[]): void {
    const parts = partsFor(own, value, holds);
    subvalues.push({ path, value, schemas: own, parts });
    if (Array.isArray(value)) value.forEach((item, index) => visit([...path, index], item, itemSchemas(parts, index)));
    if (!isObject(value)) return;
    for (const [key, member] of Object.entries(value)) visit([...path, key], member, memberSchemas(parts, key));
  }
  visit([], document, schemas);
  return subvalues;
}

/** A copy of the document with another value at the path. What is off the path is shared. */
export function replaced(document: Json, [step, ...rest]: JsonPath, value: Json): Json {
  if (step === undefined) return value;
  if (Array.isArray(document)) return document.with(Number(step), replaced(document[Number(step)]!, rest, value));
  return isObject(document) ? { ...document, [step]: replaced(document[step] ?? null, rest, value) } : document;
}
