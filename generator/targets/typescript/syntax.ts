import { type Json, isObject } from "../../load/json.js";

export const PURE = "/* @__PURE__ */";

const WIDTH = 120;

export function stringLiteral(text: string): string {
  return escapeHidden(JSON.stringify(text));
}

/** Escapes characters that are invisible or reorder a line, and whatever could end a script element. */
export function escapeHidden(code: string): string {
  return code.replace(
    /[\u007f-\u009f\u00ad\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]|<(?=\/script|!--)/gi,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function withoutStrings(code: string): string {
  return code.replace(/"(?:[^"\\]|\\.)*"/g, "");
}

export function literal(value: Json): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isObject(value)) return String(value);
  return objectLiteral(Object.entries(value).map(([key, member]) => [key, literal(member)]));
}

/** Written plainly, `__proto__` would set the prototype. */
export function literalKey(key: string): string {
  return key === "__proto__" ? '["__proto__"]' : propertyName(key);
}

export function objectLiteral(members: [key: string, code: string][]): string {
  const printed = members.map(([key, code]) => `${literalKey(key)}: ${code}`);
  return members.length === 0 ? "{}" : `{ ${printed.join(", ")} }`;
}

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(text);
}

export function propertyName(key: string): string {
  return isIdentifier(key) ? key : stringLiteral(key);
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => (line === "" ? "" : `  ${line}`));
}

/** A list literal: on one line if it is short, else filled to the line width. `margin` is its own line's indentation. */
export function listLiteral(items: (string | number)[], margin = ""): string {
  const flat = items.join(", ");
  if (flat.length <= WIDTH / 2) return `[${flat}]`;
  const lines = [`${margin} `];
  for (const item of items) {
    const piece = ` ${item},`;
    if (lines.at(-1)!.length + piece.length > WIDTH && lines.at(-1)!.trim() !== "") lines.push(`${margin} `);
    lines[lines.length - 1] += piece;
  }
  return `[\n${lines.join("\n")}\n${margin}]`;
}

/** Whether printed code reads a variable. Outside strings and member names, nothing else has the name of one. */
export function mentions(code: string, variable: string): boolean {
  return code.includes(variable) && new RegExp(`(?<![\\w$.])${variable}(?![\\w$])`).test(withoutStrings(code));
}
