import type { Scalar } from "../../load/json.js";

export type Lines = string[];

const U32_MAX = 2 ** 32 - 1;
const LINE_WIDTH = 120;
const MARGIN = "    ";

// prettier-ignore
export const KEYWORDS = new Set([
  "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn", "else", "enum",
  "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut",
  "override", "priv", "pub", "ref", "return", "self", "Self", "static", "struct", "super", "trait", "true", "try", "type",
  "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
]);

const NEVER_RAW = new Set(["crate", "self", "Self", "super"]);

export function identifier(name: string): string {
  if (NEVER_RAW.has(name)) return `${name}_`;
  return KEYWORDS.has(name) ? `r#${name}` : name;
}

const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function stringLiteral(text: string): string {
  const escape = (character: string): string => ESCAPES[character] ?? `\\u{${character.codePointAt(0)!.toString(16)}}`;
  return `"${text.toWellFormed().replace(/["\\]|[^\p{L}\p{N}\x20-\x7e]/gu, escape)}"`;
}

export function stringSlice(texts: string[]): string {
  return `&[${texts.map(stringLiteral).join(", ")}]`;
}

/** Without optimisation, string patterns are tried one by one. Past this many, bytes are matched, which makes a tree. */
export const FEW_STRINGS = 48;

/** One pattern of a `match` on `count` strings. */
export function textPattern(text: string, count: number): string {
  return count > FEW_STRINGS ? bytesLiteral(text) : stringLiteral(text);
}

/** For the runtime's macros: what follows the head of a table of `count` strings, and how a row spells its string. */
export function textTable(count: number): { view: string; text(text: string): string } {
  if (count <= FEW_STRINGS) return { view: "", text: stringLiteral };
  return { view: " by as_bytes", text: (text) => `${stringLiteral(text)} | ${bytesLiteral(text)}` };
}

function bytesLiteral(text: string): string {
  const escape = (byte: string): string => ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const bytes = Buffer.from(text).toString("latin1");
  return `b"${bytes.replace(/["\\]|[^\x20-\x7e]/g, escape)}"`;
}

export function floatLiteral(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "f64::INFINITY" : "f64::NEG_INFINITY";
  const text = String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/** No count on a tape reaches `u32::MAX`, so it stands for every larger limit. */
export function countLiteral(count: number): string {
  return count >= U32_MAX ? "u32::MAX" : String(Math.max(count, 0));
}

/** The runtime's `Json` for a scalar, as an expression or a pattern. */
export function jsonLiteral(value: Scalar): string {
  if (value === null) return "Null";
  if (typeof value === "string") return `Str(${stringLiteral(value)})`;
  if (typeof value === "boolean") return `Bool(${value})`;
  return Number.isSafeInteger(value) ? `Int(${value})` : `Float(${floatLiteral(value)})`;
}

export function indent(lines: Lines): Lines {
  return lines.map((line) => (line === "" ? line : MARGIN + line));
}

export function block(head: string, body: Lines): Lines {
  return body.length === 0 ? [`${head} {}`] : [`${head} {`, ...indent(body), "}"];
}

/** Several lines become a block, which is an expression. */
export function asExpression(lines: Lines): Lines {
  return lines.length === 1 ? lines : ["{", ...indent(lines), "}"];
}

/** On one line, if it has only one and that fits. */
export function shortBlock(head: string, body: Lines): Lines {
  const line = `${head} { ${body[0]} }`;
  return body.length === 1 && line.length <= LINE_WIDTH ? [line] : block(head, body);
}

/** Items between brackets: on one line if they fit, else as `layOut` has them. */
export function listed(open: string, items: string[], close: string, layOut: typeof rows = rows): Lines {
  const line = open + items.join(", ") + close;
  if (line.length <= LINE_WIDTH || items.length === 0) return [line];
  return [open.trimEnd(), ...indent(layOut(items)), close.trimStart()];
}

function rows(items: string[]): Lines {
  return items.map((item) => `${item},`);
}

/** Many short items, as many on each line as fit. */
export function packed(items: (string | number)[]): Lines {
  const lines = [""];
  for (const item of items) {
    if (lines.at(-1) !== "" && `${MARGIN}${lines.at(-1)}${item},`.length > LINE_WIDTH) lines.push("");
    lines[lines.length - 1] += `${item}, `;
  }
  return lines.map((line) => line.trimEnd());
}

/** The pieces one after another, each starting on the line where the one before ends. */
export function joined(...pieces: (string | Lines)[]): Lines {
  const lines = [""];
  for (const piece of pieces) {
    const [first = "", ...later] = typeof piece === "string" ? [piece] : piece;
    lines[lines.length - 1] += first;
    for (const line of later) lines.push(line);
  }
  return lines;
}

/** A blank line sets off each item that has several lines. */
export function spaced(items: Lines[]): Lines {
  return items.flatMap((item, index) =>
    index > 0 && item.length + items[index - 1]!.length > 2 ? ["", ...item] : item,
  );
}
