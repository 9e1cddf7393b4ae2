import type { Notes } from "../../model/model.js";
import { deprecationText, noteLines } from "../notes.js";

interface Block {
  code: boolean;
  lines: string[];
}

const FENCE = /^\s*(?:```+[^`]*|~~~+[^~]*)$/;
const LIST_ITEM = /^\s*(?:[•*+-]|\d+[.)])\s+\S/;

/** The lines of a doc comment, in the form that gofmt leaves alone. `remarks` are further paragraphs. */
export function comment(notes: Notes, ...remarks: string[]): string[] {
  const lines = noteLines(notes);
  if (lines.length + remarks.length === 0 && notes.deprecated === undefined) return [];
  const deprecation = notes.deprecated === undefined ? [] : [`Deprecated: ${deprecationText(notes.deprecated)}`];
  const blocks = [
    ...blocksOf(lines),
    ...[...remarks, ...deprecation].map((remark) => ({ code: false, lines: remark.split("\n") })),
  ];
  return blocks.flatMap((block, index) => {
    const inner = index > 0 && index < blocks.length - 1;
    const own = block.code ? block.lines.map(codeLine) : paragraph(block.lines, inner).map((line) => `// ${line}`);
    return index === 0 ? own : ["//", ...own];
  });
}

/** Splits Markdown into paragraphs, and code that was fenced or indented. */
function blocksOf(lines: string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let fenced = false;
  for (const line of lines) {
    if (FENCE.test(line)) {
      fenced = !fenced;
      open = undefined;
    } else if (line === "") {
      if (open?.code) open.lines.push(line);
      else open = undefined;
    } else {
      const code = fenced || (line.startsWith("    ") && open?.code !== false);
      if (open?.code !== code) blocks.push((open = { code, lines: [] }));
      open.lines.push(line);
    }
  }
  return blocks.map((block, index) => {
    const content = block.lines.slice(0, block.lines.findLastIndex((line) => line !== "") + 1);
    // gofmt would unindent code that comes first, and reformat code that starts like a list.
    const code = block.code && index > 0 && !LIST_ITEM.test(content[0]!);
    return { code, lines: code ? unindent(content) : content.filter((line) => line !== "") };
  });
}

function unindent(lines: string[]): string[] {
  const margin = lines.reduce((least, line) => (line === "" ? least : Math.min(least, line.search(/[^ ]/))), Infinity);
  return lines.map((line) => line.slice(margin));
}

function codeLine(line: string): string {
  return line === "" ? "//" : `//\t${inert(line)}`;
}

function paragraph(lines: string[], inner: boolean): string[] {
  const plain = lines.map((line) =>
    inert(line.trim())
      .replace(/``+/g, "`")
      .replace(/''+/g, '""')
      .replace(/^#\s+/, "# ")
      // gofmt moves link definitions to the end.
      .replace(/^\[.*:\/\//, (start) => start.replaceAll("]: ", "] : ")),
  );
  // gofmt makes a heading of a lone line that reads like a title.
  const title = inner && plain.length === 1 && /^\p{Lu}(?:[^;:!?+*/=[\]{}_^~%#@<">\\]*[\p{L}\p{N}])?$/u.test(plain[0]!);
  return title ? [`${plain[0]}.`] : plain;
}

/** Go's tools act on build constraints wherever they stand. */
function inert(line: string): string {
  return line.replace(/^(\s*)(?=\+build|go:)/, "$1\\");
}
