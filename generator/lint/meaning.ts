import { conjunctionOf, expand, synthesise, selfOf } from "../checks/conjunction.js";
import { conditionalsOf, declaredKeys, namedFor, isFalse } from "../checks/inference.js";
import { overlapsAmong } from "../checks/overlap.js";
import { findValue, provesNone } from "../solver/index.js";
import { judgeExamples } from "../documents/examples.js";
import type { Contract } from "../load/contract.js";
import { type Example, examplesIn } from "../load/examples.js";
import { faultAt, within, keyAt } from "../load/fault.js";
import { reachable, reaching, reversed } from "../load/graph.js";
import { canonical } from "../load/json.js";
import { type Schema, writtenKeywords } from "../load/schema.js";
import { constrains, flatten, inPlace, statedBy, subschemas } from "../load/subschemas.js";
import { didYouMean } from "../load/suggest.js";
import type { Findings, Subject } from "./rule.js";

export function* undeclaredRequired({ contract, schemas }: Subject): Findings {
  const includersOf = reversed(contract.schemas, inPlace);
  for (const schema of schemas) {
    const missing = (schema.required ?? []).filter((key) => !schema.properties?.has(key));
    if (missing.length === 0) continue;
    // The family is all that may describe the same object.
    const including = reachable([schema], includersOf);
    const family = [...reachable([...including, ...describersOf(schema)], inPlace)];
    const keys = declaredKeys(family);
    const isMap = keys.length === 0 && statedBy(family, "additionalProperties").some(({ never }) => !never);
    for (const key of missing) {
      if (isMap || family.some((member) => namedFor(member, key).length > 0)) continue;
      const place = within(schema.place, "required", schema.required!.indexOf(key));
      const message = `${JSON.stringify(key)} is required, but no schema here declares it.`;
      yield faultAt(place, message, didYouMean(key, keys, 'Add it to "properties".'));
    }
  }
}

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
export function* unsatisfiable({ contract, schemas }: Subject): Findings {
  const suspects = schemas.filter((schema) => (constrains(schema) || schema.allOf) && !isFalse(expand(schema)));
  const empty = new Set(suspects.filter((schema) => provesNone(contract, [schema])));
  const holdsEmpty = (schema: Schema): boolean => flatten(subschemas(schema)).some((inner) => empty.has(inner));
  const innermost = [...empty].filter((schema) => !holdsEmpty(schema));
  // In a cycle of required references none is innermost, so all of them are reported.
  const explained = reaching(contract.schemas, subschemas, innermost);
  const fix = "Look for keywords that contradict each other. To forbid a value on purpose, write false.";
  for (const schema of [...innermost, ...[...empty].filter((other) => !explained.has(other))])
    yield faultAt(keyAt(schema.place), "No value satisfies this schema.", fix);
}

export function* overlappingOneOf({ contract, schemas }: Subject): Findings {
  // Branches that only require keys say "exactly one of these", and overlapping is how they do it.
  const onlyRequires = (branch: Schema): boolean =>
    Object.keys(writtenKeywords(branch)).every((keyword) => ["required", "description", "title"].includes(keyword));
  const fix = 'Give each branch a "type" or a required "const" of its own, or use "anyOf".';
  for (const owner of schemas) {
    const { oneOf, type, properties, required, refs, allOf } = owner;
    if (oneOf === undefined || oneOf.every(onlyRequires)) continue;
    const beside = synthesise(owner, { type, properties, required, refs, allOf });
    const branches = oneOf.map((branch) => conjunctionOf([beside, branch]));
    const overlaps = overlapsAmong([...oneOf.keys()], (index) => branches[index]!);
    for (const [index, branch] of oneOf.entries()) {
      for (const at of overlaps(branches[index]!)) {
        if (at >= index) continue;
        const answer = findValue(contract, [beside, oneOf[at]!, branch]);
        if (answer.kind !== "value") continue;
        const message = `Branches ${at} and ${index} of this "oneOf" both accept ${canonical(answer.value)}, so it is refused.`;
        yield faultAt(branch.place, message, fix);
        break;
      }
    }
  }
}

function* failingValues(contract: Contract, noun: string, values: Example[]): Findings {
  for (const { place, issues } of judgeExamples(contract, values)) {
    const [issue] = issues;
    if (issue === undefined) continue;
    const message = `This ${noun} fails its own schema: ${issue.path || "it"} ${issue.message.replace(/\.$/, "")}.`;
    yield faultAt(place, message, `Correct the ${noun}, or the schema.`);
  }
}

export function invalidExample({ contract }: Subject): Findings {
  return failingValues(contract, "example", examplesIn(contract));
}

export function invalidDefault({ contract, schemas }: Subject): Findings {
  const defaults = schemas.flatMap((schema) =>
    schema.default === undefined ? [] : { schema, place: within(schema.place, "default"), value: schema.default },
  );
  return failingValues(contract, "default", defaults);
}
