import type { Field } from "../../model/model.js";
import type { Member } from "./layout.js";

// The runtime takes a field's key from its `json` tag, and any option there to mean that it is optional. The rest is for other packages.

/** The further methods that the output's tags call for, as `formats.hbs` places them. */
export interface Formats {
  /** Every type goes through its JSON. */
  yaml: boolean;
  /** What a package can't read off the fields, it gets as JSON text. */
  text: boolean;
  /** It takes no text, so it is refused what it would lose. */
  bson: boolean;
}

export function formatsOf(tags: string[]): Formats {
  return {
    yaml: tags.includes("yaml"),
    text: tags.some((tag) => !["json", "yaml", "bson", "db"].includes(tag)),
    bson: tags.includes("bson"),
  };
}

export function fitsTag(key: string): boolean {
  return key !== "-" && /^[\p{L}\p{Nd}!#$%&()*+\-./:;<=>?@[\]^_{|}~]+$/u.test(key);
}

export function fieldTag(tags: string[], member: Member): string {
  const { key, required } = member.field!;
  return structTag(tags, (format) => {
    if (fitsTag(key)) return required ? key : `${key},${omissionOf(format, member)}`;
    // An empty name stands for the field's own.
    return seesOnlyFields(format) ? "" : "-";
  });
}

/** `omitempty` would also leave out a list that is present and empty, and in JSON would not leave out an absent `Maybe`. */
function omissionOf(format: string, { presence, storage }: Member): string {
  if (format === "yaml" || format === "db" || (presence === "nil" && storage.kind === "pointer")) return "omitempty";
  return presence === "maybe" ? "omitempty,omitzero" : "omitzero";
}

export function extraTag(tags: string[], fields: Field[]): string {
  let name = "extra";
  while (fields.some(({ key }) => key.toLowerCase() === name)) name += "_";
  return structTag(tags, (format) =>
    format === "bson" ? ",inline" : seesOnlyFields(format) ? `${name},omitempty` : "-",
  );
}

/** JSON and YAML go through methods, and a table has only the columns that it was given. */
function seesOnlyFields(format: string): boolean {
  return !["json", "yaml", "db"].includes(format);
}

function structTag(tags: string[], valueOf: (format: string) => string): string {
  return `\`${[...new Set(["json", ...tags])].map((format) => `${format}:"${valueOf(format)}"`).join(" ")}\``;
}
