import type { Notes } from "../../model/model.js";
import { deprecationText, noteLines } from "../notes.js";
import { type Lines, stringLiteral } from "./syntax.js";

/** The doc comment and the deprecation of an item. */
export function attributesOf(notes: Notes): Lines {
  const docs = harmless(noteLines(notes)).map((line) => (line === "" ? "///" : `/// ${line}`));
  if (notes.deprecated === undefined) return docs;
  return [...docs, `#[deprecated(note = ${stringLiteral(deprecationText(notes.deprecated))})]`];
}

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;

/** Markdown in which rustdoc finds no test to run, no item to link to and no HTML. */
function harmless(lines: Lines): Lines {
  const result: Lines = [];
  for (let at = 0; at < lines.length;) {
    const fence = FENCE.exec(lines[at]!)?.[1];
    const indented = lines[at]!.startsWith("    ") && lines[at - 1] === "";
    if (fence === undefined && !indented) {
      result.push(prose(lines[at++]!));
      continue;
    }
    const start = fence === undefined ? at : at + 1;
    const inside = (line: string): boolean =>
      fence === undefined ? /^(?: {4}|$)/.test(line) : !line.trim().startsWith(fence);
    let end = start;
    while (end < lines.length && inside(lines[end]!)) end++;
    while (fence === undefined && lines[end - 1] === "") end--;
    result.push(...fenced(lines.slice(start, end).map((line) => (fence === undefined ? line.slice(4) : line))));
    at = fence === undefined ? end : end + 1;
  }
  return result;
}

function fenced(code: Lines): Lines {
  const longest = (code.join("\n").match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return [`${fence}text`, ...code, fence];
}

/** Code spans and web links stay. Four spaces, even after a list or quote marker, would start a code block. */
function prose(line: string): string {
  const spaced = line.replace(/\s{2,}/g, (_, offset: number) => (offset === 0 ? "  " : " "));
  return spaced.replace(/(?<!`)`[^`]+`(?!`)|\[[^[\]<`\\]+\]\(https?:\/\/[^\s()<>`]+\)|~~~|[\\`<[\]]/g, (token) => {
    if (token === "~~~") return "\\~\\~\\~";
    return token.length === 1 ? `\\${token}` : token;
  });
}
