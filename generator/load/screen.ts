import { type Dialect, holdingOf, isAnnotation, isAtLeast } from "./dialect.js";
import { type Fault, type Place, faultAt, within, keyAt } from "./fault.js";
import { type Json, type JsonObject, isObject } from "./json.js";
import { OWN_KEYWORDS } from "./keywords.js";
import { metaSchemaFaults } from "./meta-faults.js";
import { publishedFaults } from "./published.js";
import { patternProblem } from "./regex.js";

const COMPARED = ["const", "enum", "required", "properties", "dependencies", "dependentRequired", "dependentSchemas"];

/**
 * The keywords of one schema object that have a meaning and a sound value. Each of the others is a fault, or is unknown
 * and so ignored. Subschemas are screened when their turn comes.
 */
export function screenKeywords(raw: JsonObject, place: Place, dialect: Dialect, faults: Fault[]): JsonObject {
  const hidden = raw.$ref !== undefined && !isAtLeast(dialect.draft, "draft2019-09");
  const kept: JsonObject = {};
  const standard: JsonObject = {};
  let own: JsonObject | undefined;
  const refuse = (keyword: string, at: Place, message: string, fix: string): void => {
    faults.push(faultAt(at, message, fix));
    delete kept[keyword];
  };

  for (const keyword of Object.keys(raw)) {
    const value = raw[keyword]!;
    if (OWN_KEYWORDS.has(keyword)) (own ??= {})[keyword] = kept[keyword] = value;
    if (!dialect.keywords.has(keyword) || (hidden && keyword !== "$ref" && !isAnnotation(keyword))) continue;
    kept[keyword] = value;
    if (!dialect.isMixed || !isTolerated(keyword, value)) standard[keyword] = value;
  }
  for (const { key, fault } of metaSchemaFaults(dialect.draft, standard, place)) {
    if (Object.hasOwn(kept, key)) faults.push(fault);
    delete kept[key];
  }
  if (kept.$ref !== undefined && typeof kept.$ref !== "string")
    refuse("$ref", within(place, "$ref"), '"$ref" must be a string.', 'Write it like "$ref": "#/definitions/Name".');
  for (const { key, fault } of own === undefined ? [] : publishedFaults("keywords", own, place)) {
    faults.push(fault);
    delete kept[key];
  }
  for (const keyword of COMPARED) {
    if (kept[keyword] === undefined || isUnicode(comparedIn(keyword, kept[keyword]))) continue;
    const message = `"${keyword}" holds a lone surrogate, which no message can.`;
    refuse(keyword, within(place, keyword), message, "Write the whole pair.");
  }

  const screenPattern = (keyword: string, source: string, at: Place): void => {
    const problem = patternProblem(source);
    if (problem !== undefined) refuse(keyword, at, ...problem);
  };
  if (typeof kept.pattern === "string") screenPattern("pattern", kept.pattern, within(place, "pattern"));
  for (const source of Object.keys(kept.patternProperties ?? {}))
    screenPattern("patternProperties", source, keyAt(place, "patternProperties", source));
  return kept;
}

/** What the meta-schema refuses, though its meaning is plain. */
function isTolerated(keyword: string, value: Json): boolean {
  if (keyword === "required") return Array.isArray(value) && value.every((key) => typeof key === "string");
  return keyword === "examples" || (keyword.startsWith("exclusive") && typeof value === "boolean");
}

function isUnicode(value: Json): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (Array.isArray(value)) return value.every(isUnicode);
  return !isObject(value) || Object.entries(value).every(isUnicode);
}

/** The texts in a keyword's value that a message is compared with. Subschemas have their own turn. */
function comparedIn(keyword: string, value: Json): Json {
  if (holdingOf(keyword) === undefined) return value;
  return [...Object.keys(value!), ...Object.values(value!).filter(Array.isArray)];
}
