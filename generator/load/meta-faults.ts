import type { ErrorObject } from "ajv";
import { holdingOf } from "./dialect.js";
import { type Fault, type Place, faultAt, within } from "./fault.js";
import { type Json, type JsonObject, isObject, pathOf, withoutBigints } from "./json.js";
import type { Draft } from "./schema.js";
import { didYouMean } from "./suggest.js";
import { schemaErrors } from "./validators.js";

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

/** What the draft's meta-schema finds wrong with one schema's own keywords, each with the keyword that it spoils. */
export function metaSchemaFaults(draft: Draft, keywords: JsonObject, place: Place): { key: string; fault: Fault }[] {
  const outlines: JsonObject = {};
  for (const keyword of Object.keys(keywords)) outlines[keyword] = outline(keyword, keywords[keyword]!);
  // The deepest error names the culprit; the others blame what holds it.
  const errors = schemaErrors(draft, outlines).toSorted((a, b) => b.instancePath.length - a.instancePath.length);
  return errors.map((error) => {
    const path = error.instancePath === "" ? [String(error.params.property)] : pathOf(error.instancePath);
    return { key: path[0]!, fault: faultAt(within(place, ...path), ...explain(path[0]!, error, draft)) };
  });
}

/** As much of a keyword's value as the meta-schema needs to see: no subschema, and no `bigint`. */
function outline(keyword: string, value: Json): Json {
  // Some meta-schemas refuse an empty or repetitive enum, which the specifications only advise against.
  if ((keyword === "enum" || keyword === "examples") && Array.isArray(value)) return [0];
  const holding = holdingOf(keyword);
  if (holding === undefined) return withoutBigints(value);
  const isSchema = (child: Json): boolean => isObject(child) || typeof child === "boolean";
  const emptied = (child: Json): Json => (isSchema(child) ? {} : withoutBigints(child));
  if (Array.isArray(value)) return value.map(emptied);
  if (holding !== "schemaMap" || !isObject(value)) return holding === "schema" ? emptied(value) : withoutBigints(value);
  return withoutBigints(Object.fromEntries(Object.entries(value).filter(([, child]) => !isSchema(child))));
}

function explain(keyword: string, error: ErrorObject, draft: Draft): [message: string, fix: string] {
  const holding = holdingOf(keyword);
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
    (holding === "schemaMap"
      ? [0, "an object whose values are schemas", '{ "name": { "type": "string" } }']
      : holding === "schema" || keyword === "contentSchema"
        ? [0, "a schema: an object, true or false", '{ "type": "string" }']
        : [0, "a string", '"text"']);
  const fix = `Write it like "${keyword}": ${example}.`;
  return [
    `"${keyword}" must be ${expected}.`,
    keyword === "type" && typeof error.data === "string" ? didYouMean(error.data, TYPES, fix) : fix,
  ];
}
