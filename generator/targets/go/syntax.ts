import { flatMap } from "../../load/lists.js";
import { memoised } from "../../load/memo.js";

/** Go statements, each of which may span lines. They are not indented. */
export type Code = string[];

export const KEYWORDS = (
  "break case chan const continue default defer else fallthrough for func go goto if import interface map package " +
  "range return select struct switch type var"
).split(" ");

const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A string literal that shows every character that could hide in a review. */
export const quote = memoised(
  (text) => `"${text.replace(/["\\\p{C}\p{Zl}\p{Zp}]/gu, (character) => ESCAPES[character] ?? escape(character))}"`,
);

function escape(character: string): string {
  const code = character.codePointAt(0)!;
  // Go has no literal for a lone surrogate. These bytes are not UTF-8, so nothing equals them.
  if (code >= 0xd800 && code <= 0xdfff) return `\\xed\\x${hex(0x80 | ((code >> 6) & 63))}\\x${hex(0x80 | (code & 63))}`;
  return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
}

export function hex(value: number, digits = 2): string {
  return value.toString(16).padStart(digits, "0");
}

/** A count that fits `int` everywhere. No document has more of anything. */
export function count(value: number): number {
  return Math.max(0, Math.min(value, 2 ** 31 - 1));
}

/** Each statement, and a line break. */
export function lines(code: Code): string {
  let text = "";
  for (const statement of code) text += `${statement}\n`;
  return text;
}

/**
 * Indents finished code by its brackets, starting at `depth`. Code is flat until then, so that a line is copied once
 * however deep it stands. No literal spans lines or ends one with a bare bracket.
 */
export function indented(text: string, depth = 0): string {
  const found = text.split("\n");
  for (let index = 0; index < found.length; index++) {
    const line = found[index]!;
    if (line === "") continue;
    const last = line[line.length - 1];
    if (line[0] === "}" || line[0] === ")") depth--;
    found[index] = tabs(last === ":" ? depth - 1 : depth) + line;
    if (last === "{" || last === "(") depth++;
  }
  return found.join("\n");
}

const TABS: string[] = [];

function tabs(depth: number): string {
  return (TABS[depth] ??= "\t".repeat(depth));
}

/** What stands between the braces of a function. */
export function functionBody(code: Code): string {
  return indented(lines(code), 1);
}

export function block(head: string, body: Code): string {
  return `${head} {\n${lines(body)}}`;
}

export interface Arm {
  condition: string;
  body: Code;
}

export function ifChain(arms: Arm[], otherwise: Code = []): string {
  let chain = "";
  for (const { condition, body } of arms) chain += block(`${chain === "" ? "" : " else "}if ${condition}`, body);
  return otherwise.length === 0 ? chain : block(`${chain} else`, otherwise);
}

export function switchOn(subject: string, arms: Arm[], otherwise: Code = []): string {
  let cases = "";
  for (const { condition, body } of arms) cases += `case ${condition}:\n${lines(body)}`;
  const rest = otherwise.length === 0 ? "" : `default:\n${lines(otherwise)}`;
  return `${subject === "" ? "switch" : `switch ${subject}`} {\n${cases}${rest}}`;
}

/** Visits the entries of the list or object `parent` as `m`. */
export function eachEntry(parent: string, body: Code, m = "m"): string {
  return block(`for ${m} := t.first(${parent}); ${m} != nil; ${m} = t.next(${parent}, ${m})`, body);
}

/** Visits them with their position, as `i`. */
export function eachPosition(parent: string, body: Code, m = "m", i = "i"): string {
  const step = `${i}, ${m} = ${i}+1, t.next(${parent}, ${m})`;
  return block(`for ${i}, ${m} := 0, t.first(${parent}); ${m} != nil; ${step}`, body);
}

export function eachItem(parent: string, prefix: Code[], rest: Code): string {
  const arms = prefix.map((body, index) => ({ condition: String(index), body }));
  return prefix.length === 0 ? eachEntry(parent, rest) : eachPosition(parent, [switchOn("i", arms, rest)]);
}

export interface Row {
  comment: string[];
  cells: string[];
}

/** Lines up fields or constants as gofmt does: a comment starts a new table. */
export function align(rows: Row[]): string[] {
  const tables: Row[][] = [];
  for (const row of rows) {
    if (row.comment.length > 0 || tables.length === 0) tables.push([]);
    tables.at(-1)!.push(row);
  }
  return flatMap(tables, (table) => {
    const widths = table[0]!.cells.map((_, column) =>
      table.reduce((widest, { cells }) => Math.max(widest, cells[column]!.length), 0),
    );
    return flatMap(table, ({ comment, cells }) => [
      ...comment,
      cells.map((cell, column) => (column === cells.length - 1 ? cell : cell.padEnd(widths[column]!))).join(" "),
    ]);
  });
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
