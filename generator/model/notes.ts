import { conjunctionOf } from "../checks/conjunction.js";
import type { Planner } from "../checks/planning.js";
import type { Schema } from "../load/schema.js";
import { includedBy } from "../load/subschemas.js";
import type { Notes } from "./model.js";

/** What the schemas say about a value; a later one overrules an earlier one. */
export function notesOf(schemas: Schema[]): Notes {
  const notes: Notes = {};
  // A title of several words says more than a name does.
  const title = schemas.findLast((schema) => schema.title !== undefined)?.title;
  if (title !== undefined && title.trim().split(/\s+/).length > 2) notes.description = title;
  for (const schema of schemas) {
    if (schema.description !== undefined) notes.description = schema.description;
    if (schema.since !== undefined) notes.since = schema.since;
    if (schema.deprecated === true || schema.deprecation !== undefined) notes.deprecated = schema.deprecation ?? {};
    if (schema.default !== undefined) notes.default = schema.default;
    if (schema.examples !== undefined) notes.examples = schema.examples;
  }
  return notes;
}

/** `roots` and what they include, short of the types that carry notes of their own. */
export function writtenHere(roots: Schema[], isType: (schema: Schema) => boolean): Schema[] {
  const found = new Set<Schema>();
  const visit = (schema: Schema): void => {
    for (const inner of includedBy(schema)) if (!found.has(inner) && !isType(inner)) visit(inner);
    found.add(schema);
  };
  roots.forEach(visit);
  return [...found];
}

/** The notes of a type, a field, an item or a branch: its own, and the default of what it includes. */
export function usageNotes({ places }: Planner, roots: Schema[]): Notes {
  const own = notesOf(writtenHere(roots, (schema) => places.declared.has(schema)));
  return { ...own, default: notesOf(conjunctionOf(roots).all).default };
}
