import type { Notes } from "../../model/model.js";
import { deprecationText, noteLines } from "../notes.js";

/** What a doc comment says, without its delimiters. */
export function commentLines(notes: Notes): string[] {
  return noteLines(notes)
    .map(inert)
    .concat(deprecationTag(notes) ?? []);
}

/** The lines of a doc comment; none if there is nothing to say. */
export function docComment(notes: Notes): string[] {
  const lines = commentLines(notes);
  if (lines.length === 0) return [];
  if (lines.length === 1) return [`/** ${lines[0]} */`];
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"];
}

export function deprecationTag({ deprecated }: Notes): string | undefined {
  return deprecated && `@deprecated ${inert(deprecationText(deprecated))}`;
}

/** The author's text may not close the comment, nor give a compiler or bundler a tag such as `@internal`. */
function inert(line: string): string {
  return line
    .replaceAll("*/", "*\\/")
    .replace(/(?<![\w{`])@(?=\w)|@(?=internal|jsx|ts-)|[@#](?=__[A-Z_]+__)/g, (mark) =>
      mark === "@" ? "&#64;" : "&#35;",
    );
}
