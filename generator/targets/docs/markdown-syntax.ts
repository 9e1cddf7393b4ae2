import type { Token } from "markdown-it";
import { withCode } from "./markup.js";

/** Plain text, with code between backticks. */
export function text(raw: string): string {
  return asParagraph(withCode(oneLine(raw), escaped, code));
}

/** Keeps a line from starting a heading or a list. */
function asParagraph(line: string): string {
  return line.replace(/^[#+=-]|(?<=^\d+)[.)]/, "\\$&");
}

function escaped(raw: string): string {
  return raw.replace(/[\\`*[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])/g, "\\$&");
}

export function code(raw: string): string {
  const content = oneLine(raw);
  // In a table, no code span shows a backslash before a pipe in every renderer.
  if (content.includes("\\|")) return `<code>${escaped(content)}</code>`;
  const fence = fenceFor(content, 1);
  const padding = content.includes("`") || content === "" ? " " : "";
  return fence + padding + content + padding + fence;
}

function fenceFor(content: string, shortest: number): string {
  return "`".repeat(Math.max(shortest, ...(content.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

function oneLine(raw: string): string {
  return withoutControls(raw.toWellFormed()).trim();
}

function withoutControls(raw: string): string {
  return raw.replace(/\s*[\p{Cc}\u2028\u2029]\s*/gu, " ");
}

/** In a table, a pipe ends the cell even inside a code span. */
export function table(head: string[], rows: string[][]): string {
  const used = head.map((_, column) => column === 0 || rows.some((row) => row[column] !== ""));
  const line = (cells: string[]): string =>
    `| ${cells
      .filter((_, column) => used[column])
      .map((cell) => cell.replace(/\\?\|/g, "\\|"))
      .join(" | ")} |`;
  return rows.length === 0 ? "" : [line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n");
}

/** A description on one line, as a table's cell needs it. */
export function proseLine(tokens: Token[]): string {
  return tokens
    .flatMap(({ type, children, content }) => {
      if (type === "list_item_open") return "•";
      return children ? inline(children) : content === "" ? [] : code(content);
    })
    .join(" ");
}

/** A description with its paragraphs, lists, quotations, tables and code. */
export function proseBlocks(tokens: Token[]): string {
  const lines: string[] = [];
  /** For each open list item or quotation, what its next line starts with. */
  let margins: string[] = [];
  let rows: string[][] | undefined;
  const continued = (): string[] => margins.map((margin) => margin.replace(/[^>]/g, " "));
  const add = (block: string, isTight = false): void => {
    if (lines.length > 0 && !isTight) lines.push(continued().join(""));
    for (const line of block.split("\n")) {
      lines.push(margins.join("") + line);
      margins = continued();
    }
  };
  tokens.forEach(({ type, children, content, info }, index) => {
    if (type === "list_item_open") margins.push(info === "" ? "- " : `${info}. `);
    else if (type === "blockquote_open") margins.push("> ");
    else if (type === "list_item_close" || type === "blockquote_close") margins.pop();
    else if (type === "table_open") rows = [];
    else if (type === "tr_open") rows!.push([]);
    else if (type === "table_close") {
      add(table(rows![0]!, rows!.slice(1)) || rows![0]!.join(", "));
      rows = undefined;
    } else if (type === "fence" || type === "code_block") {
      const fence = fenceFor(content, 3);
      add(`${fence}\n${content.trimEnd().replace(/(?![\n\t])\p{Cc}/gu, " ")}\n${fence}`);
    } else if (children && rows) rows.at(-1)!.push(inline(children));
    else if (children) {
      const opener = tokens[index - 1]!;
      const isNextItem = opener.hidden && tokens[index - 3]?.type === "list_item_close";
      add(`${opener.type === "heading_open" ? "#### " : ""}${inline(children)}`, isNextItem);
    }
  });
  return lines.map((line) => line.trimEnd()).join("\n");
}

const MARKS: Record<string, string> = { em: "*", strong: "**", s: "~~" };

function inline(tokens: Token[]): string {
  let href = "";
  const pieces = tokens.map((token) => {
    switch (token.type) {
      case "code_inline":
        return code(token.content);
      case "softbreak":
      case "hardbreak":
        return " ";
      case "link_open":
        href = String(token.attrGet("href")).replace(/[()&]/g, "\\$&");
        return "[";
      case "link_close":
        return `](${href})`;
      default:
        // Before a link, an exclamation mark would make it an image.
        return MARKS[token.tag] ?? escaped(withoutControls(token.content)).replace(/!$/, "\\!");
    }
  });
  // Two code spans that touch would be read as others, and their text as markup.
  const line = pieces.reduce((all, piece) => all + (all.endsWith("`") && piece.startsWith("`") ? " " : "") + piece, "");
  return asParagraph(line.trim());
}
