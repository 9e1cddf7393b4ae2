import { canonical } from "../json.js";
import { type Schema, listedBy } from "../schema.js";
import { addBranch, included, isQuestion, listersOf } from "./nodes.js";

/** Lets through what a vendor adds without notice: keys, members of enums and of tagged unions, and overlaps in a `oneOf`. */
export function makeLenient(schemas: Schema[]): void {
  const described = schemas.filter((schema) => !isQuestion(schema));
  const closed = new Set<Schema>();
  for (const schema of described) {
    if (schema.oneOf !== undefined) loosenOneOf(schemas, schema);
    for (const keyword of ["additionalProperties", "unevaluatedProperties"] as const)
      if (schema[keyword]?.never) Object.assign(schema, { [keyword]: undefined, isAmended: true });
  }
  for (const schema of schemas.filter(({ anyOf }) => anyOf !== undefined).filter((each) => !isQuestion(each))) {
    const branches = schema.anyOf!;
    const tags = tagsOf(branches);
    // The union takes an unknown tag, so that each known one still tells its branch.
    for (const lister of tags?.listers ?? []) closed.add(lister);
    if (tags?.isComplete) Object.assign(schema, { open: true, isAmended: true });
    const values = branches.flatMap((branch) => listedBy(branch) ?? [null]);
    const isWhole = values.every(Number.isInteger);
    if (branches.length === 0 || !(isWhole || values.every((value) => typeof value === "string"))) continue;
    for (const branch of branches) closed.add(branch);
    addBranch(schemas, schema, "anyOf", { type: [isWhole ? "integer" : "string"] });
  }
  for (const schema of described) {
    const canGrow = schema.enum?.some((value) => typeof value === "string" || typeof value === "number");
    if (canGrow && !closed.has(schema)) Object.assign(schema, { open: true, isAmended: true });
  }
}

function loosenOneOf(schemas: Schema[], schema: Schema): void {
  const branches = schema.oneOf!;
  const owner = schema.anyOf === undefined ? schema : addBranch(schemas, schema, "allOf", {});
  Object.assign(schema, { oneOf: undefined, isAmended: true });
  owner.anyOf = branches;
  branches.forEach((branch, key) => {
    if (branch.parent?.schema === schema) branch.parent = { schema: owner, keyword: "anyOf", key };
  });
}

/** The schemas that list the values of a key by which branches differ, and whether every branch has values of its own. */
function tagsOf(branches: Schema[]): { listers: Schema[]; isComplete: boolean } | undefined {
  const keysIn = (schema: Schema): string[] =>
    included(schema).flatMap(({ properties, anyOf = [] }) => [
      ...(properties?.keys() ?? []),
      ...anyOf.slice(0, 1).flatMap(keysIn),
    ]);
  let best: { listers: Schema[]; isComplete: boolean; count: number } | undefined;
  for (const key of new Set(branches.slice(0, 2).flatMap(keysIn))) {
    const byBranch = branches.map((branch) => narrowest(listersOf(branch, key))).filter(({ length }) => length > 0);
    const values = byBranch.flatMap((listers) => [
      ...new Set(listers.flatMap((lister) => listedBy(lister)!.map(canonical))),
    ]);
    const isTag = new Set(values).size === values.length && byBranch.length >= Math.min(2, branches.length);
    if (isTag && byBranch.length > (best?.count ?? 0))
      best = { listers: byBranch.flat(), isComplete: byBranch.length === branches.length, count: byBranch.length };
  }
  return best;
}

/** A branch may narrow an enum that all branches share. */
function narrowest(listers: Schema[]): Schema[] {
  const fewest = Math.min(...listers.map((lister) => listedBy(lister)!.length));
  return listers.filter((lister) => listedBy(lister)!.length === fewest);
}
