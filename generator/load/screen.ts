import type { ErrorObject } from "ajv";
import { ANNOTATIONS, type Dialect, HOLDINGS, isAtLeast } from "./dialect.js";
import { type Fault, type Place, faultAt, within } from "./fault.js";
import { type Json, type JsonObject, canonical, isObject, pathOf } from "./json.js";
import { metaSchemaErrors, publishedSchemaErrors } from "./meta.js";
import { patternProblem } from "./regex.js";
import { didYouMean } from "./suggest.js";

export const OWN_KEYWORDS = new Set(
  [
    "name",
    "message",
    "since",
    "values",
    "open",
    "opaque",
    "sensitive",
    "direction",
    "deprecation",
    "rules",
    "lifecycle",
  ].map((name) => `x-${name}`),
);

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];

/** What each keyword takes, and an example. */
const EXPECTED: [keywords: RegExp, expected: string, example: string][] = [
  [/^type$/, `one of ${TYPES.join(", ")}, or a list of distinct ones`, '"string"'],
  [/^(min|max)(Length|Items|Contains|Properties)$/, "a whole number, 0 or more", "1"],
  [/^multipleOf$/, "a number above 0", "0.01"],
  [/imum$/, "a number", "0"],
  [/^required$/, "a list of distinct property names, on the object's schema", '["id"]'],
  [/^(enum|examples)$/, "a list of values", '["a", "b"]'],
  [/^(uniqueItems|deprecated|readOnly|writeOnly|\$recursiveAnchor)$/, "true or false", "true"],
  [/^(allOf|anyOf|oneOf|prefixItems)$/, "a list of one or more schemas", '[{ "type": "string" }]'],
  [/^dependen(tRequired|cies)$/, "an object that maps a property to a list of distinct names", '{ "a": ["b"] }'],
  [/^\$(anchor|dynamicAnchor)$/, "a plain name", '"node"'],
  [/^\$?id$/, "a URI without a fragment", '"https://example.com/order.json"'],
  [/^\$vocabulary$/, "an object that maps URIs to true or false", "{}"],
];

/**
 * The keywords of one schema object that have a meaning and a sound value. Each of the others is a fault, or is unknown
 * and so ignored. Subschemas are screened when their turn comes.
 */
export function screenKeywords(raw: JsonObject, place: Place, dialect: Dialect, faults: Fault[]): JsonObject {
  const hidden = raw.$ref !== undefined && !isAtLeast(dialect.draft, "draft2019-09");
  const kept: JsonObject = {};
  const standard: JsonObject = {};
  let own: JsonObject | undefined;
  const refuse = (keyword: string, fault: Fault): void => {
    if (Object.hasOwn(kept, keyword)) faults.push(fault);
    delete kept[keyword];
  };

  for (const [keyword, value] of Object.entries(raw)) {
    if (OWN_KEYWORDS.has(keyword)) (own ??= {})[keyword] = kept[keyword] = value;
    if (!dialect.keywords.has(keyword) || (hidden && keyword !== "$ref" && !ANNOTATIONS.includes(keyword))) continue;
    kept[keyword] = value;
    standard[keyword] = outline(keyword, value);
  }
  // The deepest error names the culprit; the others say that what holds it is wrong too.
  const errors = metaSchemaErrors(dialect.draft, standard).toSorted(
    (a, b) => b.instancePath.length - a.instancePath.length,
  );
  for (const error of errors) {
    const path = error.instancePath === "" ? [String(error.params.property)] : pathOf(error.instancePath);
    refuse(path[0]!, faultAt(within(place, ...path), ...explain(path[0]!, error, dialect)));
  }
  if (kept.$ref !== undefined && typeof kept.$ref !== "string") {
    refuse(
      "$ref",
      faultAt(within(place, "$ref"), '"$ref" must be a string.', 'Write it like "$ref": "#/definitions/Name".'),
    );
  }
  for (const fault of own === undefined ? [] : publishedFaults("keywords", own, place)) {
    faults.push(fault.fault);
    delete kept[fault.key];
  }
  for (const keyword of [
    "const",
    "enum",
    "required",
    "properties",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
  ]) {
    const value = kept[keyword];
    if (value === undefined || isUnicode(HOLDINGS.has(keyword) ? standard[keyword]! : value)) continue;
    refuse(
      keyword,
      faultAt(
        within(place, keyword),
        `"${keyword}" holds a lone surrogate, which no message can.`,
        "Write the whole pair.",
      ),
    );
  }

  const screenPattern = (keyword: string, source: string, at: Place): void => {
    const problem = patternProblem(source);
    if (problem === undefined) return;
    faults.push(
      faultAt(
        at,
        `This is not a regular expression: ${problem}.`,
        "Use ECMA-262 (JavaScript) syntax, without inline flags.",
      ),
    );
    delete kept[keyword];
  };
  if (typeof kept.pattern === "string") screenPattern("pattern", kept.pattern, within(place, "pattern"));
  for (const source of Object.keys(kept.patternProperties ?? {})) {
    screenPattern("patternProperties", source, { ...within(place, "patternProperties", source), key: true });
  }
  return kept;
}

function isUnicode(value: Json): boolean {
  return !/(?<!\\)(\\\\)*\\ud[89a-f]/.test(canonical(value));
}

/** A keyword's value as the meta-schema needs to see it: subschemas emptied, and no `bigint`. */
function outline(keyword: string, value: Json): Json {
  const holding = HOLDINGS.get(keyword);
  const emptied = (child: Json): Json => (isObject(child) || typeof child === "boolean" ? {} : child);
  // Some meta-schemas refuse an empty or repetitive enum, which the specifications only advise against.
  if (keyword === "enum" && Array.isArray(value)) return [0];
  if (holding === undefined) return typeof value === "bigint" ? Number(value) : value;
  if (Array.isArray(value)) return value.map(emptied);
  if (holding !== "map" || !isObject(value)) return holding === "one" ? emptied(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, emptied(child)]));
}

function explain(keyword: string, error: ErrorObject, { draft }: Dialect): [message: string, fix: string] {
  const holding = HOLDINGS.get(keyword);
  if (keyword === "items" && Array.isArray(error.data) && draft === "draft2020-12") {
    return [
      '"items" must be one schema in draft 2020-12.',
      'Use "prefixItems" for a tuple, or name an older draft in "$schema".',
    ];
  }
  if (keyword.startsWith("exclusive") && draft === "draft4") {
    const bound = keyword.slice("exclusive".length).toLowerCase();
    return [
      `"${keyword}" must be true or false in draft 4, beside "${bound}".`,
      `Write it like "${bound}": 0, "${keyword}": true.`,
    ];
  }
  const [, expected, example] =
    EXPECTED.find(([keywords]) => keywords.test(keyword)) ??
    (holding === "map"
      ? [0, "an object whose values are schemas", '{ "name": { "type": "string" } }']
      : holding === "one" || keyword === "contentSchema"
        ? [0, "a schema: an object, true or false", '{ "type": "string" }']
        : [0, "a string", '"text"']);
  const fix = `Write it like "${keyword}": ${example}.`;
  return [
    `"${keyword}" must be ${expected}.`,
    keyword === "type" && typeof error.data === "string" ? didYouMean(error.data, TYPES, fix) : fix,
  ];
}

/** The faults of `value` under one of Tercet's published schemas, each with the top-level key that it spoils. */
export function publishedFaults(
  name: "contract" | "keywords",
  value: Json,
  place: Place,
): { key: string; fault: Fault }[] {
  return publishedSchemaErrors(name, value)
    .filter(({ keyword }) => keyword !== "propertyNames")
    .map((error) => {
      const { description, properties } = error.parentSchema as { description?: string; properties?: object };
      const badKey = (error.params.additionalProperty as string | undefined) ?? error.propertyName;
      const path = [...pathOf(error.instancePath), ...(badKey === undefined ? [] : [badKey])];
      const at = { ...within(place, ...path), key: badKey !== undefined };
      const subject = JSON.stringify(path.findLast((step) => !/^\d+$/.test(step)) ?? "contract.json");
      const fix = `Expected: ${description ?? "a string."}`;
      const key = path[0] ?? "";
      if (error.keyword === "additionalProperties") {
        const known = Object.keys(properties ?? {});
        return {
          key,
          fault: faultAt(
            at,
            `Unknown key ${subject}.`,
            didYouMean(badKey!, known, `The keys here are ${known.join(", ")}.`),
          ),
        };
      }
      const problem =
        error.keyword === "required"
          ? `lacks "${error.params.missingProperty}"`
          : badKey === undefined
            ? "has a wrong value"
            : "can't be a key here";
      return { key, fault: faultAt(at, `${subject} ${problem}.`, fix) };
    });
}
