import { type Conjunction, conjunctionOf, expand, synthesise, selfOf } from "../checks/conjunction.js";
import { conditionalsOf, declaredKeys, namedFor } from "../checks/inference.js";
import { overlapsAmong } from "../checks/overlap.js";
import { findValue, provesNone } from "../solver/index.js";
import { judgeExamples } from "../documents/examples.js";
import type { Contract } from "../load/contract.js";
import { type Example, examplesIn } from "../load/examples.js";
import { type Fault, faultAt, within } from "../load/fault.js";
import { reachable, reaching } from "../load/graph.js";
import { canonical } from "../load/json.js";
import { remember } from "../load/memo.js";
import { type Schema, writtenKeywords } from "../load/schema.js";
import { constrains, inPlace, subschemas } from "../load/subschemas.js";
import { didYouMean } from "../load/suggest.js";
import { type LintRule, type Subject, headOf } from "./rule.js";

/** For each schema, those that apply to the same value by including it. */
function includersOf({ contract }: Subject): (schema: Schema) => Schema[] {
  const includers = new Map<Schema, Schema[]>();
  for (const schema of contract.schemas) {
    for (const inner of inPlace(schema)) remember(includers, inner, () => []).push(schema);
  }
  return (schema) => [...reachable([schema], (inner) => includers.get(inner) ?? [])];
}

export const undeclaredRequired: LintRule = (subject) => {
  const includers = includersOf(subject);
  return subject.schemas.flatMap((schema) => {
    const missing = (schema.required ?? []).filter((key) => !schema.properties?.has(key));
    if (missing.length === 0) return [];
    const family = [...reachable([...includers(schema), ...describersOf(schema)], inPlace)];
    const keys = declaredKeys(family);
    const isMap =
      keys.length === 0 &&
      family.some(({ additionalProperties }) => additionalProperties !== undefined && !additionalProperties.never);
    return missing
      .filter((key) => !isMap && !family.some((member) => namedFor(member, key).length > 0))
      .map((key) =>
        faultAt(
          within(schema.place, "required", schema.required!.indexOf(key)),
          `${JSON.stringify(key)} is required, but no schema here declares it.`,
          didYouMean(key, keys, 'Add it to "properties".'),
        ),
      );
  });
};

/** The other schemas of the same property or item. A condition often only restricts what one of those declares. */
function describersOf(schema: Schema): Schema[] {
  const { parent } = selfOf(schema).roots[0]!;
  if (parent === undefined || !["properties", "items", "contains"].includes(parent.keyword)) return [];
  const around = conjunctionOf([...selfOf(parent.schema).roots, ...describersOf(parent.schema)]);
  const holders = [...around.parts, ...conditionalsOf(around)];
  return holders.flatMap((holder) =>
    parent.keyword === "properties" ? namedFor(holder, String(parent.key)) : (holder.items ?? []),
  );
}

/** Reports the innermost schemas only. `false` and `{ "not": {} }` are meant. */
export const unsatisfiable: LintRule = ({ contract, schemas }) => {
  const isMeant = ({ parts }: Conjunction): boolean =>
    parts.some((part) => part.never || (part.not !== undefined && expand(part.not).parts.length === 0));
  const empty = new Set(
    schemas.filter(
      (schema) =>
        (constrains(schema) || schema.allOf !== undefined) &&
        !isMeant(expand(schema)) &&
        provesNone(contract, [schema]),
    ),
  );
  const holdsEmpty = (schema: Schema): boolean =>
    subschemas(schema).some((child) => expand(child).all.some((inner) => empty.has(inner)));
  const innermost = [...empty].filter((schema) => !holdsEmpty(schema));
  // In a cycle of required references none is innermost, so all of them are reported.
  const explained = reaching(contract.schemas, subschemas, innermost);
  return [...innermost, ...[...empty].filter((schema) => !explained.has(schema))].map((schema) =>
    faultAt(
      headOf(schema),
      "No value satisfies this schema.",
      "Look for keywords that contradict each other. To forbid a value on purpose, write false.",
    ),
  );
};

export const overlappingOneOf: LintRule = ({ contract, schemas }) => {
  // Branches that only require keys say "exactly one of these", and overlapping is how they do it.
  const onlyRequires = (branch: Schema): boolean =>
    Object.keys(writtenKeywords(branch)).every((keyword) => ["required", "description", "title"].includes(keyword));
  return schemas.flatMap((owner) => {
    const { oneOf, type, properties, required, refs, allOf } = owner;
    if (oneOf === undefined || oneOf.every(onlyRequires)) return [];
    const beside = synthesise(owner, { type, properties, required, refs, allOf });
    const branches = oneOf.map((branch) => conjunctionOf([beside, branch]));
    const overlaps = overlapsAmong([...oneOf.keys()], (index) => branches[index]!);
    return oneOf.flatMap((branch, index): Fault[] => {
      for (const at of overlaps(branches[index]!)) {
        if (at >= index) continue;
        const answer = findValue(contract, [beside, oneOf[at]!, branch], []);
        if (answer.kind !== "value") continue;
        const message = `Branches ${at} and ${index} of this "oneOf" both accept ${canonical(answer.value)}, so it is refused.`;
        return [
          faultAt(branch.place, message, 'Give each branch a "type" or a required "const" of its own, or use "anyOf".'),
        ];
      }
      return [];
    });
  });
};

function failingValues(contract: Contract, noun: string, values: Example[]): Fault[] {
  return judgeExamples(contract, values).flatMap(({ place, issues: [issue] }) => {
    if (issue === undefined) return [];
    const message = `This ${noun} fails its own schema: ${issue.path || "it"} ${issue.message.replace(/\.$/, "")}.`;
    return faultAt(place, message, `Correct the ${noun}, or the schema.`);
  });
}

export const invalidExample: LintRule = ({ contract }) => failingValues(contract, "example", examplesIn(contract));

export const invalidDefault: LintRule = ({ contract, schemas }) => {
  const defaults = schemas.flatMap((schema) =>
    schema.default === undefined ? [] : { schema, place: within(schema.place, "default"), value: schema.default },
  );
  return failingValues(contract, "default", defaults);
};
