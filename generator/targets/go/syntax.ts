/** Go statements, each of which may span lines. They are not indented. */
export type Code = string[];

export const KEYWORDS = (
  "break case chan const continue default defer else fallthrough for func go goto if import interface map package " +
  "range return select struct switch type var"
).split(" ");

/** The names that Go declares, and that generated code may need to mention. */
export const PREDECLARED = [
  ..."any append bool byte cap clear copy error false float64 int len make max min new nil panic rune string true uint".split(
    " ",
  ),
  ...[8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]),
];

const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A string literal that shows every character that could hide in a review. */
export function quote(text: string): string {
  return `"${text.replace(/["\\\p{C}\p{Zl}\p{Zp}]/gu, (character) => ESCAPES[character] ?? escape(character))}"`;
}

function escape(character: string): string {
  const code = character.codePointAt(0)!;
  // Go has no literal for a lone surrogate. This byte is not UTF-8, so no string that was read equals it.
  if (/\p{Cs}/u.test(character)) return `\\xff${hex(code)}`;
  return character.length > 1 ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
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
  return code.map((statement) => `${statement}\n`).join("");
}

/** Indents finished code by its brackets. No literal spans lines, or ends one with a bare bracket. */
export function indented(text: string): string {
  let depth = 0;
  const shifted = text.split("\n").map((line) => {
    if (/^[})]/.test(line)) depth--;
    const margin = "\t".repeat(line.endsWith(":") ? depth - 1 : depth);
    if (line.endsWith("{") || line.endsWith("(")) depth++;
    return margin + line;
  });
  return shifted.join("\n");
}

export function call(name: string, ...operands: string[]): string {
  return `${name}(${operands.join(", ")})`;
}

/** The fields of a struct's literal. One that is absent, empty or false is left at its zero value. */
export type Fields = Record<string, string | boolean | undefined>;

export function composite(type: string, fields: Fields): string {
  return `${type}{${Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
    .join(", ")}}`;
}

/** A slice, with a line for each item unless it is `short` or has only one. There is none without items. */
export function rows(type: string, items: string[], short = false): string | undefined {
  if (items.length === 0) return undefined;
  const isOneLine = (short || items.length === 1) && !items.some((item) => item.includes("\n"));
  return isOneLine ? `${type}{${items.join(", ")}}` : `${type}{\n${lines(items.map((item) => `${item},`))}}`;
}

export function stringList(texts: string[]): string | undefined {
  return rows("[]string", texts.map(quote), true);
}

export function block(head: string, body: Code): string {
  return `${head} {\n${lines(body)}}`;
}

export function switchOn(subject: string, arms: { condition: string; body: Code }[], otherwise: Code = []): string {
  const cases = arms.flatMap(({ condition, body }) => [`case ${condition}:`, ...body]);
  return block(`switch ${subject}`.trim(), [...cases, ...(otherwise.length === 0 ? [] : ["default:", ...otherwise])]);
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

/** What follows `func`, and at most one statement. */
export type ShortFunction = [head: string, body?: string];

/** gofmt breaks a function whose head and body take more bytes than this. */
const LONGEST_ON_ONE_LINE = 94;

export function functionLiteral(signature: string, statement: string): string {
  const fits = Buffer.byteLength(signature + statement) <= LONGEST_ON_ONE_LINE;
  return fits ? `func${signature} { ${statement} }` : block(`func${signature}`, [statement]);
}

/** Functions that need no comment, each on one line if gofmt allows that. */
export function functionLines(functions: ShortFunction[]): string[] {
  const fits = ([head, body = ""]: ShortFunction): boolean => Buffer.byteLength(head + body) <= LONGEST_ON_ONE_LINE;
  const short = functions
    .filter(fits)
    .map(([head, body]) => ({ comment: [], cells: [`func ${head}`, body ? `{ ${body} }` : "{}"] }));
  const long = functions
    .filter((each) => !fits(each))
    .map(([head, body]) => indented(block(`func ${head}`, body ? [body] : [])));
  return [...align(short), ...long];
}
