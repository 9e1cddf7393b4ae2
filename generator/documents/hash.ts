import { UsageError } from "../load/fault.js";
import { canonical, pathOf, valueAt } from "../load/json.js";
import { sha256 } from "../output/sum.js";
import { nameOf, readValues, type DocumentSource } from "./read.js";

/** The SHA-256, in hex, of the canonical form of a JSON file, or of the value at a JSON Pointer in it. */
export async function hashDocument(source: DocumentSource, pointer = ""): Promise<string> {
  if (!/^(?:\/|$)/.test(pointer) || /~(?![01])/.test(pointer)) {
    throw new UsageError(`${JSON.stringify(pointer)} is not a JSON Pointer. Write it like /payload/items/0.`);
  }
  for await (const { value } of readValues(source, false)) {
    const part = valueAt(value, pathOf(pointer));
    if (part !== undefined) return sha256(canonical(part));
  }
  throw new UsageError(`${nameOf(source)} has no value at ${pointer}.`);
}
