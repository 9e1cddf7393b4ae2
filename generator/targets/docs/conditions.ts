import { expand, pendingGroups } from "../../checks/conjunction.js";
import { describeTypes, either } from "../../checks/keywords/issues.js";
import { canonical } from "../../load/json.js";
import { type Schema, listedBy } from "../../load/schema.js";
import { hasStructure } from "../../model/narrowing.js";
import { conjunctionOfType, constraintsOf } from "./constraints.js";

const DEEPEST = 5;

/** `if`, `dependentSchemas` and the unions that only require keys, in words. Keys and values stand in backticks. */
export function conditionsOf(roots: Schema[]): string[] {
  const conjunction = conjunctionOfType(roots);
  const sentences: string[] = [];
  for (const { keyword, branches } of pendingGroups(conjunction)) {
    if (branches.some(hasStructure)) continue;
    const cases = branches.map((branch) => summaryOf(branch, "", 0));
    sentences.push(`${keyword === "oneOf" ? "Exactly" : "At least"} one holds: ${cases.join("; ")}.`);
  }
  const add = (condition: string, outcome: Schema): void => {
    sentences.push(`${condition}: ${[...clausesOf(outcome, "", 0)].join("; ") || "further checks apply"}.`);
  };
  for (const part of conjunction.parts) {
    if (part.if && part.ifTrue) add(`If ${summaryOf(part.if, "", 0)}`, part.ifTrue);
    if (part.if && part.ifFalse) add(`Unless ${summaryOf(part.if, "", 0)}`, part.ifFalse);
    for (const [key, outcome] of part.dependentSchemas ?? []) add(`If \`${key}\` is present`, outcome);
  }
  return sentences;
}

function summaryOf(schema: Schema, path: string, depth: number): string {
  return [...clausesOf(schema, path, depth)].join(" and ") || "a further condition holds";
}

function* clausesOf(schema: Schema, path: string, depth: number): Generator<string> {
  if (depth > DEEPEST) return;
  const subject = path === "" ? "it" : `\`${path}\``;
  for (const part of expand(schema).parts) {
    if (part.never) yield `${subject} is absent`;
    else if (part.message !== undefined) yield `${subject} ${part.message}`;
    else yield* keywordClauses(part, subject, path, depth);
  }
}

function* keywordClauses(part: Schema, subject: string, path: string, depth: number): Generator<string> {
  const inside = (key: string): string => (path === "" ? key : `${path}.${key}`);
  const summary = (inner: Schema, at = path): string => summaryOf(inner, at, depth + 1);
  const values = listedBy(part)?.map((value) => `\`${canonical(value)}\``);
  if (values !== undefined) yield `${subject} is ${either(values)}`;
  else if (part.type !== undefined && path === "") yield `${subject} is ${describeTypes(part.type)}`;
  for (const { id } of part.rules ?? []) yield `the rule \`${id}\` holds`;
  if (part.propertyNames) yield `for each key, ${summary(part.propertyNames, "")}`;
  if (part.additionalProperties && depth <= 1) yield* clausesOf(part.additionalProperties, inside("*"), depth + 1);
  const limits = constraintsOf([{ ...part, refs: undefined, allOf: undefined, not: undefined }]);
  if (limits.length > 0) yield `${subject} has ${limits.map((limit) => `\`${limit}\``).join(", ")}`;
  for (const key of part.required ?? []) if (!part.properties?.has(key)) yield `\`${inside(key)}\` is present`;
  for (const [key, child] of part.properties ?? []) {
    if (part.required?.includes(key) && listedBy(child) === undefined) yield `\`${inside(key)}\` is present`;
    yield* clausesOf(child, inside(key), depth + 1);
  }
  if (part.items) yield* clausesOf(part.items, `${path}[]`, depth + 1);
  if (part.contains) yield `for some item, ${summary(part.contains, `${path}[]`)}`;
  if (part.not) yield `not (${summary(part.not)})`;
  const alternatives = part.anyOf ?? part.oneOf;
  if (alternatives) yield `(${alternatives.map((branch) => summary(branch)).join(", or ")})`;
  if (part.if && part.ifTrue) yield `if ${summary(part.if)}, then ${summary(part.ifTrue)}`;
}
