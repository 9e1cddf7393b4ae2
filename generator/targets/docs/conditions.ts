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
  const sentence = (condition: string, outcome: Schema | undefined): string[] =>
    outcome === undefined ? [] : [`${condition}: ${clausesOf(outcome, "", 0).join("; ") || "further checks apply"}.`];
  return [
    ...pendingGroups(conjunction)
      .filter(({ branches }) => !branches.some(hasStructure))
      .map(
        ({ keyword, branches }) =>
          `${keyword === "oneOf" ? "Exactly" : "At least"} one holds: ${branches.map((branch) => summaryOf(branch, "", 0)).join("; ")}.`,
      ),
    ...conjunction.parts.flatMap((part) => {
      const condition = part.if && summaryOf(part.if, "", 0);
      return [
        ...sentence(`If ${condition}`, part.ifTrue),
        ...sentence(`Unless ${condition}`, part.ifFalse),
        ...[...(part.dependentSchemas ?? [])].flatMap(([key, outcome]) =>
          sentence(`If \`${key}\` is present`, outcome),
        ),
      ];
    }),
  ];
}

function summaryOf(schema: Schema, path: string, depth: number): string {
  return clausesOf(schema, path, depth).join(" and ") || "a further condition holds";
}

function clausesOf(schema: Schema, path: string, depth: number): string[] {
  if (depth > DEEPEST) return [];
  const subject = path === "" ? "it" : `\`${path}\``;
  const inside = (key: string): string => (path === "" ? key : `${path}.${key}`);
  return expand(schema).parts.flatMap((part) => {
    if (part.never) return [`${subject} is absent`];
    if (part.message !== undefined) return [`${subject} ${part.message}`];
    const values = listedBy(part)?.map((value) => `\`${canonical(value)}\``);
    const limits = constraintsOf([{ ...part, refs: undefined, allOf: undefined, not: undefined }]);
    const alternatives = part.anyOf ?? part.oneOf;
    return [
      ...(values === undefined ? [] : [`${subject} is ${either(values)}`]),
      ...(part.type === undefined || values !== undefined || path !== ""
        ? []
        : [`${subject} is ${describeTypes(part.type)}`]),
      ...(part.rules ?? []).map(({ id }) => `the rule \`${id}\` holds`),
      ...(part.propertyNames === undefined ? [] : [`for each key, ${summaryOf(part.propertyNames, "", depth + 1)}`]),
      ...(part.additionalProperties === undefined || depth > 1
        ? []
        : clausesOf(part.additionalProperties, inside("*"), depth + 1)),
      ...(limits.length === 0 ? [] : [`${subject} has ${limits.map((limit) => `\`${limit}\``).join(", ")}`]),
      ...(part.required ?? [])
        .filter((key) => !part.properties?.has(key))
        .map((key) => `\`${inside(key)}\` is present`),
      ...[...(part.properties ?? [])].flatMap(([key, child]) => {
        const clauses = clausesOf(child, inside(key), depth + 1);
        return part.required?.includes(key) && listedBy(child) === undefined
          ? [`\`${inside(key)}\` is present`, ...clauses]
          : clauses;
      }),
      ...(part.items === undefined ? [] : clausesOf(part.items, `${path}[]`, depth + 1)),
      ...(part.contains === undefined ? [] : [`for some item, ${summaryOf(part.contains, `${path}[]`, depth + 1)}`]),
      ...(part.not === undefined ? [] : [`not (${summaryOf(part.not, path, depth + 1)})`]),
      ...(alternatives === undefined
        ? []
        : [`(${alternatives.map((branch) => summaryOf(branch, path, depth + 1)).join(", or ")})`]),
      ...(part.if === undefined || part.ifTrue === undefined
        ? []
        : [`if ${summaryOf(part.if, path, depth + 1)}, then ${summaryOf(part.ifTrue, path, depth + 1)}`]),
    ];
  });
}
