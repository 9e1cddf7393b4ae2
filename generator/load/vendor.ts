import { type Json, type JsonObject, isObject } from "./json.js";
import { type Schema, type ValueNote, noteKeyOf } from "./schema.js";

// Other tools' keywords that say something about names, documentation and secrets. None changes a verdict, so one with a value
// that we can't read is ignored like any unknown keyword.

const SUGGESTIONS = ["_enum", "x-extensible-enum"];
const MEMBER_NAMES = ["x-enum-varnames", "x-enumNames", "x-enum-names", "tsEnumNames"];
const MEMBER_DESCRIPTIONS = [
  "x-enum-descriptions",
  "x-enumDescriptions",
  "enumDescriptions",
  "markdownEnumDescriptions",
];

/** Fills in what the schema doesn't already say in standard keywords, or in ours. */
export function readVendorKeywords(schema: Schema, raw: JsonObject, isInDescription: boolean): void {
  if (typeof raw.markdownDescription === "string") schema.description ??= raw.markdownDescription;
  if (isInDescription && raw.example !== undefined && schema.examples === undefined) schema.examples = [raw.example];
  if (raw.format === "password") schema.sensitive ??= "secret";
  const suggested = SUGGESTIONS.map((keyword) => raw[keyword]).find(Array.isArray);
  if (suggested !== undefined && schema.enum === undefined)
    schema.suggested = suggested.map((entry) => (isObject(entry) ? (entry.value ?? null) : entry));

  (schema.enum ?? schema.suggested)?.forEach((member, index) => {
    const key = noteKeyOf(member);
    const said = (keywords: string[]): string | undefined =>
      keywords.map((keyword) => entryOf(raw[keyword], index, key)).find((text) => text !== undefined);
    const note: ValueNote = { ...microsoftNote(raw["x-ms-enum"], member) };
    note.name ??= said(MEMBER_NAMES);
    note.description ??= said(MEMBER_DESCRIPTIONS);
    if ((note.name ?? note.description) !== undefined)
      (schema.values ??= new Map()).set(key, { ...note, ...schema.values?.get(key) });
  });
}

/** From a list in the order of the members, or from a map by member. */
function entryOf(entries: Json | undefined, index: number, key: string): string | undefined {
  return textOf(Array.isArray(entries) ? entries[index] : isObject(entries) ? entries[key] : undefined);
}

function microsoftNote(extension: Json | undefined, member: Json): ValueNote | undefined {
  const values = isObject(extension) && Array.isArray(extension.values) ? extension.values : [];
  const entry = values.filter(isObject).find(({ value }) => value === member);
  return entry && { name: textOf(entry.name), description: textOf(entry.description) };
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** What a schema's discriminator maps its tags to, as written: names and references. */
export function mappingTargetsIn({ discriminator }: JsonObject): string[] {
  const { mapping, defaultMapping } = isObject(discriminator) ? discriminator : ({} as JsonObject);
  const targets = [...Object.values(isObject(mapping) ? mapping : {}), defaultMapping];
  return targets.filter((target) => typeof target === "string");
}
