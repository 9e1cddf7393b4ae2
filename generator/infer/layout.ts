import { canonical, isObject, type Json } from "../load/json.js";

const WIDTH = 100;

/** JSON as people lay it out: in its own key order, with what is short and flat on one line. */
export function layOut(value: Json, indent = "", lead = 0): string {
  if (!Array.isArray(value) && !isObject(value)) return canonical(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const inner = `${indent}  `;
  const members = Array.isArray(value)
    ? value.map((item) => layOut(item, inner))
    : Object.entries(value).map(([key, member]) => `${canonical(key)}: ${layOut(member, inner, key.length + 4)}`);
  if (members.length === 0) return `${open}${close}`;
  const line = Array.isArray(value) ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
  const flat = indent !== "" && !line.includes("\n") && Object.values(value).filter(isObject).length < 2;
  if (flat && !(isObject(value) && isObject(value.properties)) && indent.length + lead + line.length < WIDTH)
    return line;
  return `${open}\n${members.map((member) => inner + member).join(",\n")}\n${indent}${close}`;
}
