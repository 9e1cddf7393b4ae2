import { type Json, canonical } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import type { Conjunction } from "../conjunction.js";
import type { Types } from "../inference.js";
import type { Issue } from "../plan.js";

/** An issue of `owner`, whose `x-message` replaces the message. */
export function issueOf(owner: Schema | undefined, keyword: string, message: string): Issue {
  return { keyword, message: (owner?.message ?? message).toWellFormed() };
}

/** The issues of the `false` schemas in a conjunction, each under the keyword that holds it. */
export function falseIssues({ parts, roots, all }: Conjunction): Issue[] {
  return parts
    .filter(({ never }) => never)
    .map((never) => {
      const referrer = roots.includes(never) ? undefined : all.find(({ refs }) => refs?.includes(never));
      const keyword = referrer !== undefined ? "$ref" : never.parent?.keyword;
      const owner = referrer ?? never.parent?.schema;
      if (keyword === undefined || keyword === "$defs") return issueOf(undefined, "false", "is not allowed");
      const isKey = /^(additional|unevaluated)Properties$/.test(keyword);
      return issueOf(owner, keyword, isKey ? "is not a known key" : "is not allowed");
    });
}

/** `a`, `a or b`, `a, b or c`. */
export function either(phrases: string[]): string {
  return phrases.length < 2 ? phrases.join("") : `${phrases.slice(0, -1).join(", ")} or ${phrases.at(-1)}`;
}

export function describeTypes(types: Types): string {
  return either(types.map((type) => (type === "null" ? type : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`)));
}

const MOST_LISTED = 12;
const LONGEST_LISTED = 80;

export function describeValues(values: Json[]): string {
  if (values.length === 0) return "is not allowed";
  const texts = values.map(canonical);
  if (texts.length <= MOST_LISTED && texts.every((text) => text.length <= LONGEST_LISTED))
    return `must be ${either(texts)}`;
  return texts.length === 1 ? "must be the schema's constant" : `must be one of the ${texts.length} listed values`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
