import { fieldsOf } from "./keywords.js";
import { groupBy, addIfNew } from "./maps.js";
import { type Schema, writtenTextOf } from "./schema.js";
import { subschemas } from "./subschemas.js";

/**
 * Tools that export one model to a file put all that it uses beside it, so files repeat each other's definitions. Of equal
 * copies the first stays, and each becomes another name for it. Gives the declared schemas with those further names.
 */
export function mergeCopies(declared: Schema[], schemas: Schema[]): Schema[] {
  const byKey = groupBy(declared, ({ parent, name }) => (parent?.keyword === "$defs" ? String(parent.key) : name));
  const groups = [...byKey.values()].filter(
    ([first, ...others]) => others.length > 0 && others.every((other) => areEqual(first!, other)),
  );
  const added = groups.map(([original, ...copies]) => {
    const firstCopy = { ...original!, id: schemas.length };
    schemas.push(firstCopy);
    for (const copy of [firstCopy, ...copies]) {
      for (const field of fieldsOf(copy)) if (field !== "name") delete copy[field];
      Object.assign(copy, { refs: [original], isCopy: true });
    }
    return firstCopy;
  });
  return [...declared, ...added];
}

/** Whether two schemas are written alike, and so is all that they refer to. */
function areEqual(one: Schema, other: Schema): boolean {
  const textsAgree = (a: Schema, b: Schema): boolean => a.draft === b.draft && writtenTextOf(a) === writtenTextOf(b);
  const met = new Map<Schema, Set<unknown>>();
  const pending: [Schema, Schema][] = [[one, other]];
  if (!textsAgree(one, other)) return false;
  for (const [a, b] of pending) {
    if (a === b || !addIfNew(met, a, b)) continue;
    const [ours, theirs] = [subschemas(a), subschemas(b)];
    if (ours.length !== theirs.length || a.refs?.some((target, index) => !textsAgree(target, b.refs![index]!)))
      return false;
    pending.push(...ours.map((child, index): [Schema, Schema] => [child, theirs[index]!]));
  }
  return true;
}
