import { canonical, isObject, type Json, type JsonObject } from "../load/json.js";

/** Whether a list or an object stays on one line, which would be `line` and start at `column`. */
export type StaysFlat = (value: Json[] | JsonObject, line: string, column: number) => boolean;

/** Indented JSON in the value's own key order, with exact integers. */
export function indentedJson(value: Json, staysFlat: StaysFlat, indent = "", lead = 0): string {
  if (!Array.isArray(value) && !isObject(value)) return canonical(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const inner = `${indent}  `;
  const members = Array.isArray(value)
    ? value.map((item) => indentedJson(item, staysFlat, inner))
    : Object.entries(value).map(
        ([key, member]) => `${canonical(key)}: ${indentedJson(member, staysFlat, inner, key.length + 4)}`,
      );
  if (members.length === 0) return `${open}${close}`;
  const line = Array.isArray(value) ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
  if (staysFlat(value, line, indent.length + lead)) return line;
  return `${open}\n${members.map((member) => inner + member).join(",\n")}\n${indent}${close}`;
}
