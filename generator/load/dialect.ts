import type { JsonObject } from "./json.js";
import { FIELD_BY_SPELLING, type Holding, type Keyword, keywordOf } from "./keywords.js";
import type { Draft } from "./schema.js";

export interface Dialect {
  draft: Draft;
  /** The keywords that have a meaning. */
  keywords: ReadonlySet<string>;
  /** Whether the format-assertion vocabulary is in use. */
  assertsFormat: boolean;
  /** API descriptions mix the drafts: they may have draft 4's boolean `exclusiveMinimum`, and a map for `examples`. */
  isMixed?: true;
}

export const DRAFTS: Draft[] = ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"];

export const META_SCHEMA_IDS: Record<Draft, string> = {
  draft4: "http://json-schema.org/draft-04/schema",
  draft6: "http://json-schema.org/draft-06/schema",
  draft7: "http://json-schema.org/draft-07/schema",
  "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};

type Syntax = Pick<Keyword, "from"> & { vocabulary: string; form?: Keyword["form"]; until?: Draft };

/** Keywords that leave no field of their own: they arrange schemas, or are an older draft's way to write another. */
const FIELDLESS: Record<string, Syntax> = {
  $schema: { vocabulary: "core" },
  id: { vocabulary: "core", until: "draft4" },
  $id: { vocabulary: "core", from: "draft6" },
  $comment: { vocabulary: "core", from: "draft7" },
  $anchor: { vocabulary: "core", from: "draft2019-09" },
  $vocabulary: { vocabulary: "core", from: "draft2019-09" },
  $recursiveRef: { vocabulary: "core", from: "draft2019-09", until: "draft2019-09" },
  $recursiveAnchor: { vocabulary: "core", from: "draft2019-09", until: "draft2019-09" },
  $dynamicRef: { vocabulary: "core", from: "draft2020-12" },
  $dynamicAnchor: { vocabulary: "core", from: "draft2020-12" },
  $ref: { vocabulary: "core" },
  $defs: { vocabulary: "meta-data", form: "schemaMap" },
  definitions: { vocabulary: "meta-data", form: "schemaMap" },
  dependencies: { vocabulary: "applicator", form: "schemaMap" },
  additionalItems: { vocabulary: "applicator", form: "schema", until: "draft2019-09" },
  contentMediaType: { vocabulary: "content", from: "draft7" },
  contentEncoding: { vocabulary: "content", from: "draft7" },
  contentSchema: { vocabulary: "content", from: "draft2019-09" },
};

const SYNTAX = new Map<string, Syntax>([
  ...[...FIELD_BY_SPELLING].map(([spelling, field]) => [spelling, keywordOf(field)] as const),
  ...Object.entries(FIELDLESS),
]);

/** How a keyword holds subschemas, as it is written. Before 2020-12, `items` also takes a list. */
export function holdingOf(keyword: string): Holding | undefined {
  const form = SYNTAX.get(keyword)?.form;
  return form === "schema" || form === "schemaList" || form === "schemaMap" ? form : undefined;
}

/** Such a keyword is read in every draft, and even beside a `$ref` that hides its other siblings. */
export function isAnnotation(keyword: string): boolean {
  return SYNTAX.get(keyword)?.vocabulary === "meta-data";
}

export const VOCABULARIES = new Set([
  ...[...SYNTAX.values()].map(({ vocabulary }) => vocabulary),
  "format",
  "format-annotation",
  "format-assertion",
]);

/** The last part of a standard vocabulary's URI. */
export function vocabularyName(uri: string): string {
  return /^https:\/\/json-schema\.org\/draft\/[\d-]+\/vocab\/(.+)$/.exec(uri)?.[1] ?? uri;
}

/** A draft's dialect; with a meta-schema's `$vocabulary`, only the vocabularies that it lists. */
export function dialectOf(draft: Draft, vocabularies?: JsonObject): Dialect {
  const listed = vocabularies === undefined ? undefined : Object.keys(vocabularies).map(vocabularyName);
  const isInUse = (vocabulary: string): boolean => {
    // Draft 2019-09 had no vocabulary of that name yet.
    if (vocabulary === "unevaluated" && draft === "draft2019-09") return isInUse("applicator");
    return vocabulary === "core" || vocabulary === "meta-data" || (listed?.includes(vocabulary) ?? true);
  };
  const keywords = [...SYNTAX].filter(
    ([, { vocabulary, from = "draft4", until = draft }]) =>
      vocabulary !== "tercet" && isAtLeast(draft, from) && isAtLeast(until, draft) && isInUse(vocabulary),
  );
  return {
    draft,
    keywords: new Set(keywords.map(([keyword]) => keyword)),
    assertsFormat: listed?.includes("format-assertion") ?? false,
  };
}

export function descriptionDialect(draft: Draft): Dialect {
  return { ...dialectOf(draft), isMixed: true };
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
