import { conjunctionOf, pendingGroups, selfOf, type Conjunction } from "../../checks/conjunction.js";
import { conditionalsOf } from "../../checks/inference.js";
import { unknownBranch } from "../../checks/keywords/unions.js";
import { canonical } from "../../load/json.js";
import { type FieldWith, FIELDS, keywordOf } from "../../load/keywords.js";
import { type Rule, type Schema, asWritten } from "../../load/schema.js";
import { writtenHere } from "../../model/notes.js";

type Limit = FieldWith<{ role: "assertion"; about: string; form: "number" | "count" | "text" | "flag" }>;

const SHOWN = FIELDS.filter((field): field is Limit => {
  const { role, about, form } = keywordOf(field);
  return role === "assertion" && about !== undefined && ["number", "count", "text", "flag"].includes(form);
});

/** What a shape doesn't show, in the words of JSON Schema. Those of the `linked` types are on their own pages. */
export function constraintsOf(roots: Schema[], linked?: ReadonlySet<Schema>): string[] {
  const schemas = linked === undefined ? conjunctionOf(roots).all : writtenHere(roots, (schema) => linked.has(schema));
  return [...new Set(schemas.flatMap((schema) => ownConstraints(schema, linked)))];
}

function ownConstraints(schema: Schema, linked: ReadonlySet<Schema> | undefined): string[] {
  const inner = (label: string, child: Schema | undefined): string[] =>
    child === undefined || linked?.has(child)
      ? []
      : SHOWN.flatMap((keyword) => shown(child, keyword)).map((text) => `${label} ${text}`);
  // The author's message says it better than a pattern does.
  const keywords = schema.message === undefined ? SHOWN : SHOWN.filter((keyword) => keyword !== "pattern");
  return [
    ...keywords.flatMap((keyword) => shown(schema, keyword)),
    ...inner("each item", schema.items),
    ...containsText(schema),
    ...inner("each key", schema.propertyNames),
    ...inner("each value", schema.additionalProperties),
    ...inner("not", schema.message === undefined ? schema.not : undefined),
    ...[...(schema.dependentRequired ?? [])].map(([key, needed]) => `${key} needs ${needed.join(", ")}`),
    ...(schema.message === undefined ? [] : [schema.message]),
    ...(schema.sensitive === undefined ? [] : [schema.sensitive]),
    ...(["readOnly", "writeOnly"] as const).filter((keyword) => schema[keyword]),
    ...(schema.opaque ? ["opaque"] : []),
    ...(schema.direction === undefined ? [] : [schema.direction]),
  ];
}

function containsText({ contains, minContains = 1, maxContains }: Schema): string[] {
  if (contains === undefined) return [];
  const count = maxContains === undefined ? `at least ${minContains}` : `${minContains} to ${maxContains}`;
  return [`contains ${count} of ${canonical(asWritten(contains))}`];
}

function shown(schema: Schema, keyword: Limit): string[] {
  const value = schema[keyword];
  if (value === undefined || value === false) return [];
  return [value === true ? keyword : `${keyword}: ${typeof value === "string" ? value : canonical(value)}`];
}

export function rulesOf(roots: Schema[]): Rule[] {
  const conjunction = conjunctionOfType(roots);
  const conditionals = conditionalsOf(conjunction).filter(
    ({ parent }) => parent?.keyword === "then" || parent?.keyword === "else",
  );
  return [...conjunction.parts, ...conditionals].flatMap(({ rules }) => rules ?? []);
}

/** A type's schemas together. A variant has its branch among them, and what the other branches say is not about it. */
export function conjunctionOfType(roots: Schema[]): Conjunction {
  const chosen = pendingGroups(conjunctionOf(roots)).flatMap((group) => {
    const branch =
      roots.find(({ parent }) => parent?.schema === group.owner && parent.keyword === group.keyword) ??
      roots.find((root) => root === unknownBranch(group, selfOf(group.owner)));
    return branch === undefined ? [] : [[group.key, branch] as const];
  });
  return conjunctionOf(roots, new Map(chosen));
}
