import type { Input } from "./json.js";

// oxlint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\u0000-\u001f]/;

const BATCH = 64;

/** The RFC 8785 text of a JSON value, with wide integers as exact digits. */
export function canonical(value: Input): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return `${value}`;
  if (Array.isArray(value)) {
    if (value.length > BATCH) return `[${inBatches(value, canonical)}]`;
    let text = "[";
    for (let index = 0; index < value.length; index++) text += (index > 0 ? "," : "") + canonical(value[index]);
    return `${text}]`;
  }
  const keys = sortedKeys(value);
  if (keys.length > BATCH) {
    const present = keys.filter((key) => value[key] !== undefined);
    return `{${inBatches(present, (key) => `${quote(key)}:${canonical(value[key])}`)}}`;
  }
  let text = "";
  for (const key of keys) {
    const member = value[key];
    if (member !== undefined) text += `${text === "" ? "" : ","}${quote(key)}:${canonical(member)}`;
  }
  return `{${text}}`;
}

/** `+` keeps a tree of its pieces, which for a large value outlives the young generation. `join` makes flat text. */
function inBatches<T>(items: T[], write: (item: T) => string): string {
  const batches = [];
  for (let start = 0; start < items.length; start += BATCH) {
    batches.push(
      items
        .slice(start, start + BATCH)
        .map(write)
        .join(","),
    );
  }
  return batches.join(",");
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
