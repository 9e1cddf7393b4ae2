import type { Body } from "../descriptions/description.js";
import { reachable, reaching } from "../graph.js";
import type { Schema } from "../schema.js";
import { around, includedBy, subschemas, withSubschemas, keysNamedBy } from "../subschemas.js";
import { addSchema, declaredFor, included } from "./nodes.js";

type Mark = "readOnly" | "writeOnly";

/**
 * A request has no `readOnly` property, and a response no `writeOnly` one. Each schema whose request differs is copied, as
 * `PetInput`, and the request's body leads to the copy. Gives the declared schemas.
 */
export function separateRequests(schemas: Schema[], declared: Schema[], bodies: Body<Schema>[]): Schema[] {
  const behind = (direction: Body<Schema>["direction"]): Set<Schema> =>
    reachable(
      bodies.filter((body) => body.isHttp && body.direction === direction).map(({ schema }) => schema),
      subschemas,
    );
  if (!schemas.some(({ readOnly, writeOnly }) => readOnly || writeOnly)) return declared;
  for (const schema of schemas.filter(marksAKeyOfItsBase)) spellOutBases(schemas, schema);
  const [taken, given] = [behind("input"), behind("output")];
  const notTaken = keysToLeaveOut(taken, "readOnly");
  const notGiven = keysToLeaveOut(given, "writeOnly");
  const differing = reaching(taken, subschemas, [
    ...notTaken.keys(),
    ...[...notGiven.keys()].filter((schema) => taken.has(schema)),
  ]);

  const copies = new Map([...differing].map((schema) => [schema, addSchema(schemas, schema, schema)]));
  const copyOf = (schema: Schema): Schema => copies.get(schema) ?? schema;
  // A request's own schema gives way to its copy, name and all.
  const requests = new Set(
    bodies.map(({ schema }) => schema).filter((schema) => differing.has(schema) && !given.has(schema)),
  );
  for (const [schema, copy] of copies) {
    const { parent, name } = schema;
    const suffix = requests.has(schema) ? "" : " Input";
    Object.assign(copy, withSubschemas(schema, copyOf));
    copy.name = name && name + suffix;
    copy.parent =
      parent?.keyword === "$defs"
        ? { ...parent, key: `${parent.key}${suffix}` }
        : parent && { ...parent, schema: copyOf(parent.schema) };
    copy.title = undefined;
    leaveOut(copy, notTaken.get(schema));
  }
  for (const [schema, keys] of notGiven) leaveOut(schema, keys);
  for (const body of bodies) if (body.isHttp && body.direction === "input") body.schema = copyOf(body.schema);
  return declared.flatMap((schema) => [
    ...(requests.has(schema) ? [] : [schema]),
    ...(copies.has(schema) ? [copyOf(schema)] : []),
  ]);
}

/** Whether it marks a key that a base of it has without the mark. Others may share that base. */
function marksAKeyOfItsBase(schema: Schema): boolean {
  if (schema.allOf === undefined && schema.refs === undefined) return false;
  const inline = [schema, ...(schema.allOf ?? [])];
  const bases = inline.flatMap(({ refs = [] }) => refs).flatMap(included);
  return (["readOnly", "writeOnly"] as const).some((mark) =>
    inline
      .flatMap(keysNamedBy)
      .some(
        (key) => isMarked(inline, key, mark) && !isMarked(bases, key, mark) && bases.flatMap(keysNamedBy).includes(key),
      ),
  );
}

/** Gives a schema copies of its bases, written inside it. */
function spellOutBases(schemas: Schema[], holder: Schema): void {
  holder.allOf = includedBy(holder).map((part, key) => {
    const unnamed = { ...part, name: undefined, title: undefined, examples: undefined };
    const copy = addSchema(schemas, part, unnamed, { schema: holder, keyword: "allOf", key });
    if (copy.refs ?? copy.allOf) spellOutBases(schemas, copy);
    return copy;
  });
  Object.assign(holder, { refs: undefined, isAmended: true });
}

function isMarked(parts: Schema[], key: string, mark: Mark): boolean {
  return declaredFor(parts, key).some((part) => part[mark]);
}

/** The keys that each schema declares or requires, and that it or a schema beside it marks. */
function keysToLeaveOut(schemas: Set<Schema>, mark: Mark): Map<Schema, Set<string>> {
  const found = new Map<Schema, Set<string>>();
  for (const schema of schemas) {
    const keys = keysNamedBy(schema);
    const beside = keys.length === 0 ? [] : around(schema).flatMap(included);
    const marked = keys.filter((key) => isMarked(beside, key, mark));
    if (marked.length > 0) found.set(schema, new Set(marked));
  }
  return found;
}

function leaveOut(schema: Schema, keys: Set<string> | undefined): void {
  if (keys === undefined) return;
  schema.properties &&= new Map([...schema.properties].filter(([key]) => !keys.has(key)));
  schema.required &&= schema.required.filter((key) => !keys.has(key));
  schema.isAmended = true;
}
