import { isPlaceholder } from "../load/declared.js";
import { pointerOf } from "../load/json.js";
import { groupBy } from "../load/maps.js";
import { type Schema, writtenKeywords, writtenTextOf } from "../load/schema.js";
import { stemOf } from "../load/source.js";
import { looksInside } from "../load/subschemas.js";
import { pascal } from "./names.js";

const LONGEST_TITLE = 40;

/** A definition's key, unless a tool made that up. */
export function keyNameOf({ parent }: Schema): string | undefined {
  if (parent?.keyword !== "$defs" && parent?.keyword !== "$ref") return undefined;
  const key = String(parent.key);
  return isPlaceholder(key) ? undefined : key;
}

/** `Page<User[]>` must not come out as `Page<User>` does. */
export function withGenericsSpelt(name: string): string {
  return name.includes("<") ? name.replaceAll("[]", " Array ").replaceAll("|", " Or ").replaceAll("&", " And ") : name;
}

/** What a schema calls itself, in its `title` or its `$id`. Tools fill both with the property's key, which says nothing new. */
export function ownNameOf(schema: Schema): string | undefined {
  const { title, parent } = schema;
  const isName = (text: string | undefined): text is string =>
    text !== undefined &&
    text.length <= LONGEST_TITLE &&
    /\p{L}/u.test(text) &&
    !isPlaceholder(text) &&
    !(parent?.keyword === "properties" && restates(text, String(parent.key)));
  return [title, idNameOf(schema)].find(isName);
}

function restates(title: string, key: string): boolean {
  const letters = (text: string): string => pascal(text).toLowerCase();
  return [letters(key), `the${letters(key)}schema`].includes(letters(title));
}

function idNameOf(schema: Schema): string | undefined {
  const id = writtenKeywords(schema).$id;
  if (typeof id !== "string" || id.includes("#/")) return undefined;
  // TypeBox numbers the recursive types that have no ID.
  if (/^T\d+$/.test(id)) return undefined;
  // A file's address says no more than its file name.
  if (schema.parent === undefined) return /^\p{L}[\p{L}\p{N}_]*$/u.test(id) ? id : undefined;
  return stemOf(id.replace(/#$/, "").split(/[/:#]/).at(-1)!);
}

/** The schemas that may take their own name as a type's: those that don't share it, and the first of equal copies. */
export function unsharedNames(schemas: Schema[]): Map<Schema, string> {
  const byName = groupBy(schemas, (schema) => (schema.copiedFor === undefined ? ownNameOf(schema) : undefined));
  const whereIs = ({ place }: Schema): string => `${place.path.length} ${place.file.path} ${pointerOf(place.path)}`;
  return new Map(
    [...byName].flatMap(([name, holders]): [Schema, string][] => {
      const areCopies = (): boolean => looksInside(holders[0]!) && new Set(holders.map(writtenTextOf)).size === 1;
      if (holders.length > 1 && !areCopies()) return [];
      return [[holders.reduce((first, next) => (whereIs(next) < whereIs(first) ? next : first)), name]];
    }),
  );
}
