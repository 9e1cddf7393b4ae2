import { canonical } from "../load/json.js";
import type { Deprecation } from "../load/schema.js";
import type { Notes } from "../model/model.js";

/**
 * The lines of a doc comment, apart from the deprecation. They hold no line break or invisible control character, and
 * each target still escapes what its own comments would act on.
 */
export function noteLines(notes: Notes): string[] {
  const facts = [
    ...(notes.since === undefined ? [] : [`Since ${notes.since}.`]),
    ...(notes.default === undefined ? [] : [`Default: ${canonical(notes.default)}.`]),
  ];
  const text = [notes.description?.trim() ?? "", facts.join(" ")].filter((part) => part !== "").join("\n\n");
  return text === "" ? [] : text.split(/\r\n|[\r\n\u0085\u2028\u2029]/).map((line) => visible(line).trimEnd());
}

/** One line, for the language's own deprecation marker. */
export function deprecationText({ since, use, removeIn }: Deprecation): string {
  const sentences = [
    since === undefined ? "" : `Since ${since}.`,
    use === undefined ? "" : `Use ${use} instead.`,
    removeIn === undefined ? "" : `To be removed in ${removeIn}.`,
  ];
  return visible(sentences.join(" ").replace(/\s+/g, " ").trim()) || "Avoid it in new code.";
}

function visible(line: string): string {
  return line.replaceAll("\t", "    ").replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufeff]/gu, "\ufffd");
}
