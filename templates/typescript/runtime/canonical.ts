import type { Input } from "./json.js";

// oxlint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\u0000-\u001f]/;

/** The RFC 8785 text of a JSON value, with wide integers as exact digits. */
export function canonical(value: Input): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return `${value}`;
  if (Array.isArray(value)) {
    let text = "[";
    for (let index = 0; index < value.length; index++) text += (index > 0 ? "," : "") + canonical(value[index]);
    return `${text}]`;
  }
  let text = "";
  for (const key of sortedKeys(value)) {
    const member = value[key];
    if (member !== undefined) text += `${text === "" ? "" : ","}${quote(key)}:${canonical(member)}`;
  }
  return `{${text}}`;
}

function quote(text: string): string {
  return NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

/** By UTF-16 unit. On a record's few keys, insertion beats the built-in sort. */
function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > 24) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next]!;
    let index = next;
    for (; index > 0 && keys[index - 1]! > key; index--) keys[index] = keys[index - 1]!;
    keys[index] = key;
  }
  return keys;
}
