import type { Issue } from "../../checks/plan.js";
import { type Json, isObject } from "../../load/json.js";
import type { Notes } from "../../model/model.js";
import { deprecationText, noteLines } from "../notes.js";

export const WIDTH = 88;

/** The text, with backslashes, and whatever can't be seen or could be mistaken, as escapes. */
function escaped(text: string): string {
  return text.replaceAll("\\", "\\\\").replace(/(?! )[\p{C}\p{Z}]/gu, (unseen) => escapeOf(unseen.codePointAt(0)!));
}

function escapeQuotes(text: string): string {
  return text.replaceAll('"', '\\"');
}

/** It means the same in a string and in a regular expression. */
export function escapeOf(point: number): string {
  const [prefix, digits] = point < 0x100 ? ["x", 2] : point < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${prefix}${point.toString(16).padStart(digits, "0")}`;
}

export function stringLiteral(text: string): string {
  return `"${escapeQuotes(escaped(text))}"`;
}

/** As the runtime holds JSON: a double is an `int` only if it is whole and safe. */
export function literal(value: Json): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (isObject(value)) return dictOf(Object.entries(value).map(([key, member]) => [key, literal(member)]));
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  return floatLiteral(value);
}

export function floatLiteral(value: number): string {
  return Number.isFinite(value) ? String(value).replace(/^-?\d+$/, "$&.0") : `float("${value}")`;
}

export function isName(code: string): boolean {
  return /^\w+$/.test(code);
}

export function dictOf(entries: [key: string, code: string][]): string {
  return `{${entries.map(([key, code]) => `${stringLiteral(key)}: ${code}`).join(", ")}}`;
}

export function tupleOf(items: (string | number)[]): string {
  return items.length === 1 ? `(${items[0]},)` : `(${items.join(", ")})`;
}

export function issueLiteral({ keyword, message }: Issue): string {
  return tupleOf([keyword, message].map(stringLiteral));
}

/** Keyword arguments, for those that have a value. */
export function keywords(args: Record<string, string | number | undefined>): string[] {
  return Object.entries(args).flatMap(([name, code]) => (code === undefined ? [] : `${name}=${code}`));
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => line && `    ${line.replaceAll("\n", "\n    ")}`);
}

export function block(head: string, body: string[]): string[] {
  return [`${head}:`, ...indent(body.length === 0 ? ["pass"] : body)];
}

/** With an empty line between them, if both have lines. */
export function paragraphs(first: string[], second: string[]): string[] {
  return [...first, ...(first.length > 0 && second.length > 0 ? [""] : []), ...second];
}

/** On one line if it fits, and otherwise with a line for each item. */
export function bracketed(open: string, items: string[], close: string): string {
  const flat = open + items.join(", ") + close;
  if (flat.length <= WIDTH && !flat.includes("\n")) return flat;
  return [open, ...indent(items.map((item) => `${item},`)), close].join("\n");
}

/** A tuple of many numbers, filling its lines. */
export function table(numbers: number[]): string {
  const flat = tupleOf(numbers);
  if (flat.length <= WIDTH) return flat;
  const lines = `${numbers.join(", ")},`.match(/\S.{0,78}(?= |$)/g)!;
  return ["(", ...indent(lines), ")"].join("\n");
}

/** No lines if there is nothing to say. */
export function docstring(notes: Notes, fallback?: string): string[] {
  const deprecation = notes.deprecated === undefined ? [] : [`Deprecated. ${deprecationText(notes.deprecated)}`];
  const lines = paragraphs(noteLines(notes), deprecation);
  if (lines.length === 0 && fallback !== undefined) lines.push(fallback);
  // Quotation marks need their escapes only where they would close the string.
  if (lines.length < 2) return lines.map((line) => `"""${escaped(line).replace(/"{3,}|"+$/g, escapeQuotes)}"""`);
  const [first, ...later] = lines.map((line) => escaped(line).replace(/"{3,}/g, escapeQuotes));
  return [`"""${first}`, ...later, '"""'];
}
