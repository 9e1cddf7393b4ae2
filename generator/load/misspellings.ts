import { distance } from "fastest-levenshtein";
import { type Fault, faultAt, keyAt } from "./fault.js";
import type { Json } from "./json.js";
import { OWN_KEYWORDS } from "./keywords.js";
import { type Schema, writtenKeywords } from "./schema.js";
import { lettersOf } from "./suggest.js";

/** Other tools' keywords that are one letter from one of ours. */
const FOREIGN_KEYWORDS = new Set(["x-role", "x-roles", "x-value", "x-names", "x-messages"]);

/** A misspelt keyword of ours would be ignored, and with it the rule or the masking that its author relies on. */
export function misspellingFaults(schemas: Schema[]): Fault[] {
  return schemas.flatMap((schema) =>
    Object.entries(writtenKeywords(schema)).flatMap(([keyword, value]) => {
      const meant = keywordMeantBy(keyword, value);
      if (meant === undefined) return [];
      return faultAt(
        keyAt(schema.place, keyword),
        `${JSON.stringify(keyword)} is not a keyword, and would be ignored.`,
        `Did you mean "${meant}"? If it is another tool's, put "lint": { "misspelt-keyword": false } in contract.json.`,
      );
    }),
  );
}

function keywordMeantBy(keyword: string, value: Json): string | undefined {
  if (OWN_KEYWORDS.has(keyword) || FOREIGN_KEYWORDS.has(keyword)) return undefined;
  if (keyword === "sensitive" && (value === "secret" || value === "private")) return "x-sensitive";
  if (!/^\s*x/i.test(keyword)) return undefined;
  const typed = lettersOf(keyword);
  return [...OWN_KEYWORDS].find((own) => {
    const letters = lettersOf(own);
    const edits = distance(typed, letters);
    const isTransposed = edits === 2 && [...typed].sort().join() === [...letters].sort().join();
    return edits <= (letters.length > 8 ? 2 : 1) || isTransposed;
  });
}
