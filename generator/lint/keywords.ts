import { rangeOfFormat } from "../checks/keywords/numbers.js";
import { compilePattern } from "../checks/patterns/compile.js";
import { STRING_FORMATS } from "../checks/patterns/formats.js";
import { DRAFTS, dialectOf, isAnnotation, isAtLeast } from "../load/dialect.js";
import { faultAt, within, keyAt } from "../load/fault.js";
import { OWN_KEYWORDS } from "../load/keywords.js";
import { type Draft, writtenKeywords } from "../load/schema.js";
import { didYouMean, nearest } from "../load/suggest.js";
import type { Findings, Subject } from "./rule.js";

const KEYWORDS = new Map(DRAFTS.map((draft) => [draft, dialectOf(draft).keywords]));

/** These are near a keyword or a format of ours, but are other tools' own, or the specification's. */
const FOREIGN_KEYWORDS = new Set(["note", "notes"]);
const FOREIGN_FORMATS = new Set(["idn-email", "idn-hostname"]);

/** Other generators' keywords for a type of the user's, each with the target that it is meant for. */
const TYPE_KEYWORDS = { "x-go-type": "go", "x-rust-type": "rust", tsType: "typescript" };

/** An unknown keyword is allowed, so only one that is near a real one, or from another draft, is reported. */
export function* misspeltKeyword({ schemas }: Subject): Findings {
  const nameOf = (draft: Draft): string => draft.replace("draft", "draft ");
  for (const schema of schemas) {
    const known = KEYWORDS.get(schema.draft)!;
    for (const keyword of Object.keys(writtenKeywords(schema))) {
      if (known.has(keyword) || OWN_KEYWORDS.has(keyword) || ["$comment", "id", "$id"].includes(keyword)) continue;
      if (FOREIGN_KEYWORDS.has(keyword) || Object.hasOwn(TYPE_KEYWORDS, keyword)) continue;
      const place = keyAt(schema.place, keyword);
      const message = `${JSON.stringify(keyword)} is not a keyword of ${nameOf(schema.draft)}, so it is ignored.`;
      const home = DRAFTS.findLast((draft) => KEYWORDS.get(draft)!.has(keyword));
      const meant = nearest(keyword, keyword.startsWith("x-") ? OWN_KEYWORDS : [...known, ...OWN_KEYWORDS]);
      if (home) yield faultAt(place, message, `Name ${nameOf(home)} in "$schema", or use this draft's keyword.`);
      else if (meant) yield faultAt(place, message, `Did you mean ${JSON.stringify(meant)}?`);
    }
  }
}

export function* foreignTypeKeyword({ schemas }: Subject): Findings {
  for (const schema of schemas) {
    for (const [keyword, target] of Object.entries(TYPE_KEYWORDS)) {
      if (!Object.hasOwn(writtenKeywords(schema), keyword)) continue;
      const message = `"${keyword}" is another generator's keyword, and changes no type here.`;
      const fix = `Give this schema a name or a format, and map that under "types" in the ${target} output of contract.json.`;
      yield faultAt(keyAt(schema.place, keyword), message, fix);
    }
  }
}

export function* ignoredNullable({ schemas }: Subject): Findings {
  for (const schema of schemas) {
    const { nullable } = writtenKeywords(schema);
    if (nullable === undefined || typeof nullable === "boolean") continue;
    const message = '"nullable" is neither true nor false, so it is ignored.';
    yield faultAt(keyAt(schema.place, "nullable"), message, "Write true, without quotes.");
  }
}

export function* ignoredRefSibling({ schemas }: Subject): Findings {
  const harmless = ["$ref", "$schema", "$id", "id", "$comment"];
  for (const schema of schemas) {
    const written = writtenKeywords(schema);
    if (written.$ref === undefined || isAtLeast(schema.draft, "draft2019-09")) continue;
    for (const keyword of Object.keys(written)) {
      if (!KEYWORDS.get(schema.draft)!.has(keyword) || isAnnotation(keyword) || harmless.includes(keyword)) continue;
      const message = `"${keyword}" is ignored beside "$ref" before draft 2019-09.`;
      yield faultAt(keyAt(schema.place, keyword), message, 'Move the "$ref" into an "allOf", or use a newer draft.');
    }
  }
}

/** Formats that only say how a value is stored or shown, so nobody expects a check. */
const HINTS = new Set(["float", "double", "int128", "uint128", "binary", "password"]);

export function* unassertedFormat({ schemas }: Subject): Findings {
  for (const { format, assertsFormat, place } of schemas) {
    if (format === undefined || !assertsFormat) continue;
    if (HINTS.has(format) || STRING_FORMATS.has(format) || rangeOfFormat(format) !== undefined) continue;
    const message = `The format ${JSON.stringify(format)} only annotates: nothing checks it.`;
    const near = FOREIGN_FORMATS.has(format) ? [] : STRING_FORMATS.keys();
    const fix = didYouMean(format, near, 'Add a "pattern", or say it in the description.');
    yield faultAt(within(place, "format"), message, fix);
  }
}

export function* nonLinearPattern({ schemas }: Subject): Findings {
  const backtracks = (pattern: string): boolean => compilePattern(pattern).kind === "engine";
  const message =
    "This pattern needs backtracking, which is slow, and refuses a message on which it takes too many steps.";
  const fix = 'Drop its back-references, or put its large counts in "maxLength".';
  for (const { pattern, patternProperties, place } of schemas) {
    if (pattern !== undefined && backtracks(pattern)) yield faultAt(within(place, "pattern"), message, fix);
    for (const key of patternProperties?.keys() ?? [])
      if (backtracks(key)) yield faultAt(keyAt(place, "patternProperties", key), message, fix);
  }
}
