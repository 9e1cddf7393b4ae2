/** Go statements, each of which may span lines. */
export type Code = string[];

export const KEYWORDS = (
  "break case chan const continue default defer else fallthrough for func go goto if import interface map package " +
  "range return select struct switch type var"
).split(" ");

const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A string literal that shows every character that could hide in a review. */
export function quote(text: string): string {
  return `"${text.replace(/["\\\p{C}\p{Zl}\p{Zp}]/gu, (character) => ESCAPES[character] ?? escape(character))}"`;
}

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

/** One level deeper, with a line break after each statement. */
export function indent(code: Code): string {
  let text = "";
  for (const statement of code) text += `\t${statement.replace(/\n(?!\n)/g, "\n\t")}\n`;
  return text;
}

export function block(head: string, body: Code): string {
  return `${head} {\n${indent(body)}}`;
}

export interface Arm {
  condition: string;
  body: Code;
}

export function ifChain(arms: Arm[], otherwise: Code = []): string {
  const chain = arms.map(({ condition, body }) => block(`if ${condition}`, body)).join(" else ");
  return otherwise.length === 0 ? chain : block(`${chain} else`, otherwise);
}

export function switchOn(subject: string, arms: Arm[], otherwise: Code = []): string {
  const cases = arms.map(({ condition, body }) => `case ${condition}:\n${indent(body)}`).join("");
  const rest = otherwise.length === 0 ? "" : `default:\n${indent(otherwise)}`;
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
  return tables.flatMap((table) => {
    const widths = table[0]!.cells.map((_, column) =>
      table.reduce((widest, { cells }) => Math.max(widest, cells[column]!.length), 0),
    );
    return table.flatMap(({ comment, cells }) => [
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
