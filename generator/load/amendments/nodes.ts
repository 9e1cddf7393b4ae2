import { reachable } from "../graph.js";
import { type Field, fieldsOf, keywordOf } from "../keywords.js";
import { type Keywords, type Schema, listedBy } from "../schema.js";
import { includedBy, subschemas, declarationsOf } from "../subschemas.js";

// What the amendments share. An amendment rewrites the linked graph in plain keywords, so that nothing later knows of it.

/** A new schema of the graph, which stands where `like` is written. */
export function addSchema(schemas: Schema[], like: Schema, keywords: Keywords, parent?: Schema["parent"]): Schema {
  const { graph, place, draft } = like;
  const schema: Schema = { ...keywords, id: schemas.length, graph, place, draft, parent, isAmended: true };
  schemas.push(schema);
  return schema;
}

/** A new last item of one of a schema's lists. */
export function addBranch(
  schemas: Schema[],
  owner: Schema,
  keyword: "allOf" | "anyOf" | "oneOf",
  keywords: Keywords,
  like = owner,
): Schema {
  const branches = owner[keyword] ?? [];
  const branch = addSchema(schemas, like, keywords, { schema: owner, keyword, key: branches.length });
  owner[keyword] = [...branches, branch];
  return branch;
}

/** Moves the keywords that decide verdicts, other than those `kept`, to a new schema. */
export function moveAssertions(schemas: Schema[], from: Schema, parent: Schema["parent"], kept: Field[] = []): Schema {
  const moved = fieldsOf(from).filter(
    (field) =>
      (keywordOf(field).role !== "annotation" || field === "lifecycle") && field !== "since" && !kept.includes(field),
  );
  const to = addSchema(schemas, from, Object.fromEntries(moved.map((field) => [field, from[field]])), parent);
  to.message = from.message;
  for (const field of moved) delete from[field];
  for (const child of subschemas(to)) if (child.parent?.schema === from) child.parent = { ...child.parent, schema: to };
  from.isAmended = true;
  return to;
}

/** The schema, and all that it includes. */
export function included(schema: Schema): Schema[] {
  return [...reachable([schema], includedBy)];
}

/** The schemas that apply to the member `key`, as `parts` declare it. */
export function declaredFor(parts: Schema[], key: string): Schema[] {
  return declarationsOf(parts, key).flatMap(included);
}

/** Whether it only asks about a value, under `if` or `not`, and doesn't describe one. */
export function isQuestion({ parent }: Schema): boolean {
  if (parent === undefined || parent.keyword === "$defs") return false;
  return parent.keyword === "if" || parent.keyword === "not" || isQuestion(parent.schema);
}

/** The schemas that list the values of the member `key`. None if some branch leaves it free. */
export function listersOf(schema: Schema, key: string, met = new Set<Schema>()): Schema[] {
  const parts = included(schema).filter((part) => !met.has(part));
  const own = declaredFor(parts, key);
  if (own.some(listedBy)) return own.filter(listedBy);
  const inside = new Set([...met, ...parts]);
  for (const { oneOf, anyOf = oneOf } of parts) {
    const byBranch = anyOf?.map((branch) => listersOf(branch, key, inside)) ?? [[]];
    if (byBranch.every(({ length }) => length > 0)) return byBranch.flat();
  }
  return [];
}
