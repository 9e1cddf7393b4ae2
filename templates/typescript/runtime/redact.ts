import { applyEdits } from "./edits.js";
import { type Entry, jsonOf } from "./entry.js";
import { copy, type JsonValue } from "./json.js";
import { unwrap } from "./result.js";
import { type Check, explain } from "./run.js";

export function redact(entry: Entry, rewrite: Check, value: unknown): JsonValue {
  const json = copy(unwrap(jsonOf(entry, value)));
  return applyEdits(json, explain(rewrite, json).edits);
}
