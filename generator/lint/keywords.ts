import { rangeOfFormat } from "../checks/keywords/numbers.js";
import { compilePattern } from "../checks/patterns/compile.js";
import { STRING_FORMATS } from "../checks/patterns/formats.js";
import { DRAFTS, dialectOf, isAnnotation, isAtLeast } from "../load/dialect.js";
import { type Place, faultAt, within } from "../load/fault.js";
import { OWN_KEYWORDS } from "../load/keywords.js";
import { type Schema, writtenKeywords } from "../load/schema.js";
import { didYouMean, nearest } from "../load/suggest.js";
import { type LintRule, keywordAt } from "./rule.js";

const KEYWORDS = new Map(DRAFTS.map((draft) => [draft, dialectOf(draft).keywords]));

/** These are near a keyword or a format of ours, but are other tools' own, or the specification's. */
const FOREIGN_KEYWORDS = new Set(["note", "notes"]);
const FOREIGN_FORMATS = new Set(["idn-email", "idn-hostname"]);

/** An unknown keyword is allowed, so only one that is near a real one, or from another draft, is reported. */
export const misspeltKeyword: LintRule = ({ schemas }) =>
  schemas.flatMap((schema) => {
    const known = KEYWORDS.get(schema.draft)!;
    return Object.keys(writtenKeywords(schema)).flatMap((keyword) => {
      if (known.has(keyword) || OWN_KEYWORDS.has(keyword) || ["$comment", "id", "$id"].includes(keyword)) return [];
      if (FOREIGN_KEYWORDS.has(keyword) || Object.hasOwn(TYPE_KEYWORDS, keyword)) return [];
      const message = `${JSON.stringify(keyword)} is not a keyword of ${schema.draft.replace("draft", "draft ")}, so it is ignored.`;
      const home = DRAFTS.findLast((draft) => KEYWORDS.get(draft)!.has(keyword));
      if (home !== undefined)
        return faultAt(
          keywordAt(schema, keyword),
          message,
          `Name ${home.replace("draft", "draft ")} in "$schema", or use this draft's keyword.`,
        );
      const meant = nearest(keyword, keyword.startsWith("x-") ? OWN_KEYWORDS : [...known, ...OWN_KEYWORDS]);
      return meant === undefined
        ? []
        : faultAt(keywordAt(schema, keyword), message, `Did you mean ${JSON.stringify(meant)}?`);
    });
  });

export const ignoredNullable: LintRule = ({ schemas }) =>
  schemas
    .filter((schema) => !["boolean", "undefined"].includes(typeof writtenKeywords(schema).nullable))
    .map((schema) =>
      faultAt(
        keywordAt(schema, "nullable"),
        '"nullable" is neither true nor false, so it is ignored.',
        "Write true, without quotes.",
      ),
    );

export const ignoredRefSibling: LintRule = ({ schemas }) =>
  schemas.flatMap((schema) => {
    const written = writtenKeywords(schema);
    if (written.$ref === undefined || isAtLeast(schema.draft, "draft2019-09")) return [];
    const harmless = ["$ref", "$schema", "$id", "id", "$comment"];
    return Object.keys(written)
      .filter(
        (keyword) => KEYWORDS.get(schema.draft)!.has(keyword) && !isAnnotation(keyword) && !harmless.includes(keyword),
      )
      .map((keyword) =>
        faultAt(
          keywordAt(schema, keyword),
          `"${keyword}" is ignored beside "$ref" before draft 2019-09.`,
          'Move the "$ref" into an "allOf", or use a newer draft.',
        ),
      );
  });

/** Formats that only say how a value is stored or shown, so nobody expects a check. */
const HINTS = new Set(["float", "double", "int128", "uint128", "binary", "password"]);

export const unassertedFormat: LintRule = ({ schemas }) =>
  schemas
    .filter(
      ({ format, assertsFormat }) =>
        assertsFormat && !HINTS.has(format!) && !STRING_FORMATS.has(format!) && rangeOfFormat(format) === undefined,
    )
    .map((schema) =>
      faultAt(
        within(schema.place, "format"),
        `The format ${JSON.stringify(schema.format)} only annotates: nothing checks it.`,
        didYouMean(
          schema.format!,
          FOREIGN_FORMATS.has(schema.format!) ? [] : STRING_FORMATS.keys(),
          'Add a "pattern", or say it in the description.',
        ),
      ),
    );

export const nonLinearPattern: LintRule = ({ schemas }) =>
  schemas
    .flatMap(patternsOf)
    .filter(([pattern]) => compilePattern(pattern).kind === "engine")
    .map(([, place]) =>
      faultAt(
        place,
        "This pattern needs backtracking, which is slow, and refuses a message on which it takes too many steps.",
        'Drop its back-references, or put its large counts in "maxLength".',
      ),
    );

function patternsOf({ pattern, patternProperties, place }: Schema): [string, Place][] {
  const keyed = [...(patternProperties?.keys() ?? [])].map((key): [string, Place] => [
    key,
    { ...within(place, "patternProperties", key), key: true },
  ]);
  return pattern === undefined ? keyed : [[pattern, within(place, "pattern")], ...keyed];
}

const TYPE_KEYWORDS = { "x-go-type": "go", "x-rust-type": "rust", tsType: "typescript" };

export const foreignTypeKeyword: LintRule = ({ schemas }) =>
  schemas.flatMap((schema) =>
    Object.entries(TYPE_KEYWORDS)
      .filter(([keyword]) => Object.hasOwn(writtenKeywords(schema), keyword))
      .map(([keyword, target]) =>
        faultAt(
          keywordAt(schema, keyword),
          `"${keyword}" is another generator's keyword, and changes no type here.`,
          `Give this schema a name or a format, and map that under "types" in the ${target} output of contract.json.`,
        ),
      ),
  );
