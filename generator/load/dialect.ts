import type { JsonObject } from "./json.js";
import type { Draft } from "./schema.js";

/** How a keyword holds subschemas. `one` also takes a list where the draft allows that, as for `items`. */
export type Holding = "one" | "list" | "map";

export interface Dialect {
  draft: Draft;
  /** The keywords that have a meaning. */
  keywords: ReadonlySet<string>;
  /** Whether the format-assertion vocabulary is in use. */
  assertsFormat: boolean;
}

export const DRAFTS: Draft[] = ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"];

export const META_SCHEMA_IDS: Record<Draft, string> = {
  draft4: "http://json-schema.org/draft-04/schema",
  draft6: "http://json-schema.org/draft-06/schema",
  draft7: "http://json-schema.org/draft-07/schema",
  "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};

const words = (text: string): string[] => text.split(" ");

export const HOLDINGS = new Map<string, Holding>([
  ...words("items additionalItems unevaluatedItems contains not if then else").map((key) => [key, "one"] as const),
  ...words("additionalProperties unevaluatedProperties propertyNames").map((key) => [key, "one"] as const),
  ...words("allOf anyOf oneOf prefixItems").map((key) => [key, "list"] as const),
  ...words("properties patternProperties dependencies dependentSchemas $defs definitions").map(
    (key) => [key, "map"] as const,
  ),
]);

/** Read in every draft, and even beside a `$ref` that hides its other siblings. */
export const ANNOTATIONS = words("title description default examples deprecated readOnly writeOnly $defs definitions");

/** Keywords, with their vocabulary, and the first and last drafts that have them. */
const KEYWORDS: [keywords: string, vocabulary: string, first: Draft, last?: Draft][] = [
  ["$ref $schema", "core", "draft4"],
  ["id", "core", "draft4", "draft4"],
  ["$id", "core", "draft6"],
  ["$comment", "core", "draft7"],
  ["$anchor $vocabulary", "core", "draft2019-09"],
  ["$recursiveRef $recursiveAnchor", "core", "draft2019-09", "draft2019-09"],
  ["$dynamicRef $dynamicAnchor", "core", "draft2020-12"],
  [
    "allOf anyOf oneOf not items properties patternProperties additionalProperties dependencies",
    "applicator",
    "draft4",
  ],
  ["additionalItems", "applicator", "draft4", "draft2019-09"],
  ["contains propertyNames", "applicator", "draft6"],
  ["if then else", "applicator", "draft7"],
  ["dependentSchemas", "applicator", "draft2019-09"],
  ["prefixItems", "applicator", "draft2020-12"],
  ["unevaluatedItems unevaluatedProperties", "applicator", "draft2019-09", "draft2019-09"],
  ["unevaluatedItems unevaluatedProperties", "unevaluated", "draft2020-12"],
  [
    "type enum minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength",
    "validation",
    "draft4",
  ],
  ["pattern minItems maxItems uniqueItems required minProperties maxProperties", "validation", "draft4"],
  ["const", "validation", "draft6"],
  ["minContains maxContains dependentRequired", "validation", "draft2019-09"],
  ["format", "core", "draft4"],
  ["contentMediaType contentEncoding", "content", "draft7"],
  ["contentSchema", "content", "draft2019-09"],
];

export const VOCABULARIES = new Set([
  ...KEYWORDS.map(([, vocabulary]) => vocabulary),
  ...words("meta-data format format-annotation format-assertion"),
]);

/** The last part of a standard vocabulary's URI. */
export function vocabularyName(uri: string): string {
  return /^https:\/\/json-schema\.org\/draft\/[\d-]+\/vocab\/(.+)$/.exec(uri)?.[1] ?? uri;
}

/** A draft's dialect; with a meta-schema's `$vocabulary`, only the vocabularies that it lists. */
export function dialectOf(draft: Draft, vocabularies?: JsonObject): Dialect {
  const listed = vocabularies === undefined ? undefined : Object.keys(vocabularies).map(vocabularyName);
  const keywords = KEYWORDS.filter(
    ([, vocabulary, first, last]) =>
      isAtLeast(draft, first) &&
      isAtLeast(last ?? draft, draft) &&
      (vocabulary === "core" || (listed?.includes(vocabulary) ?? true)),
  ).flatMap(([names]) => words(names));
  return {
    draft,
    keywords: new Set([...keywords, ...ANNOTATIONS]),
    assertsFormat: listed?.includes("format-assertion") ?? false,
  };
}

export function isAtLeast(draft: Draft, first: Draft): boolean {
  return DRAFTS.indexOf(draft) >= DRAFTS.indexOf(first);
}

/** The draft that a `$schema` names, however its scheme and ending are spelt. */
export function draftNamedBy(uri: string): Draft | undefined {
  const bare = (text: string): string => text.replace(/^https?:\/\/|\/?#?$/g, "");
  if (bare(uri) === "json-schema.org/schema") return "draft2020-12";
  return DRAFTS.find((draft) => bare(META_SCHEMA_IDS[draft]) === bare(uri));
}
