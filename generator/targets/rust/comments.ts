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
    let end = at + 1;
    if (fence !== undefined) {
      while (end < lines.length && !lines[end]!.trim().startsWith(fence)) end++;
      result.push(...fenced(lines.slice(at + 1, end)));
      end++;
    } else if (lines[at]!.startsWith("    ") && lines[at - 1] === "") {
      while (end < lines.length && /^(?: {4}|$)/.test(lines[end]!)) end++;
      while (lines[end - 1] === "") end--;
      result.push(...fenced(lines.slice(at, end).map((line) => line.slice(4))));
    } else {
      result.push(prose(lines[at]!));
    }
    at = end;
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
