import { conjunctionOf } from "../../checks/conjunction.js";
import { conditionalsOf } from "../../checks/facts.js";
import { canonical } from "../../load/json.js";
import type { Rule, Schema } from "../../load/schema.js";
import { writtenHere } from "../../model/notes.js";
import { conjunctionOfType } from "./choices.js";

// prettier-ignore
const SHOWN = [
  "format", "pattern", "minLength", "maxLength", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
  "minItems", "maxItems", "minProperties", "maxProperties",
] as const;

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
    ...(schema.uniqueItems ? ["uniqueItems"] : []),
    ...inner("each item", schema.items),
    ...inner("each key", schema.propertyNames),
    ...inner("each value", schema.additionalProperties),
    ...inner("not", schema.message === undefined ? schema.not : undefined),
    ...[...(schema.dependentRequired ?? [])].map(([key, needed]) => `${key} needs ${needed.join(", ")}`),
    ...(schema.message === undefined ? [] : [schema.message]),
    ...(schema.sensitive === undefined ? [] : [schema.sensitive]),
    ...(schema.opaque ? ["opaque"] : []),
    ...(schema.direction === undefined ? [] : [schema.direction]),
  ];
}

function shown(schema: Schema, keyword: (typeof SHOWN)[number]): string[] {
  const value = schema[keyword];
  return value === undefined ? [] : [`${keyword}: ${typeof value === "string" ? value : canonical(value)}`];
}

export function rulesOf(roots: Schema[]): Rule[] {
  const conjunction = conjunctionOfType(roots);
  const conditionals = conditionalsOf(conjunction).filter(
    ({ parent }) => parent?.keyword === "then" || parent?.keyword === "else",
  );
  return [...conjunction.parts, ...conditionals].flatMap(({ rules }) => rules ?? []);
}
