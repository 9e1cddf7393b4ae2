import { conjunctionOf } from "../checks/conjunction.js";
import { parsePattern, type Regex } from "../checks/patterns/regex.js";
import type { Contract } from "../load/contract.js";
import { collecting } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import { findFixtures } from "../load/index.js";
import type { Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { readSource } from "../load/source.js";
import { subschemas, flatten } from "../load/subschemas.js";
import type { Model } from "../model/model.js";
import { variantsIn } from "../model/references.js";
import { suggestValue } from "../solver/index.js";
import { type Holds, createOracle } from "./oracle.js";
import type { Random } from "./random.js";
import { type Smallest, BYTES, EFFORT, measureSmallest } from "./smallest.js";
import { subvaluesOf } from "./subvalues.js";

/** What is known of a contract before any document is built. */
export interface Survey {
  random: Random;
  holds: Holds;
  maxBytes: number;
  fewestBytes: Smallest;
  leastEffort: Smallest;
  regexOf(pattern: string): Regex;
  /** What the solver finds for the schemas, where guessing fails. */
  solution(schemas: Schema[]): Json | undefined;
  /** Values from fixtures and examples that satisfy the rules of one of the parts. */
  precedentsFor(parts: Schema[]): Json[];
  /** For each open union, the schema of the members that it may gain. */
  unknownBranches: Map<Schema, Schema>;
}

export function surveyContract(contract: Contract, model: Model, random: Random): Survey {
  // The model makes schemas of its own, such as one for each type in a list of types.
  const all = [...reachable([...contract.schemas, ...model.types.flatMap(({ schemas }) => schemas)], subschemas)];
  const holds = createOracle(contract, all);
  const precedents = findPrecedents(contract, model, holds);
  const regexes = new Map<string, Regex>();
  const solutions = new Map<string, [Json | undefined]>();
  return {
    random,
    holds,
    maxBytes: model.maxBytes,
    fewestBytes: measureSmallest(all, BYTES),
    leastEffort: measureSmallest(all, EFFORT),
    regexOf: (pattern) => remember(regexes, pattern, () => parsePattern(pattern)),
    solution: (schemas) => remember(solutions, conjunctionOf(schemas).key, () => [suggestValue(contract, schemas)])[0],
    precedentsFor: (parts) => parts.flatMap((part) => precedents.get(part) ?? []),
    unknownBranches: findUnknownBranches(model),
  };
}

/** For each schema with rules, the values that satisfy it anywhere in the valid fixtures and the examples. */
function findPrecedents(contract: Contract, model: Model, holds: Holds): Map<Schema, Json[]> {
  const precedents = new Map<Schema, Json[]>();
  if (!contract.schemas.some(({ rules }) => rules)) return precedents;

  function collect(document: Json, schemas: Schema[]): void {
    for (const { value, parts } of subvaluesOf(document, schemas, holds)) {
      for (const part of parts) if (part.rules && holds(part, value)) remember(precedents, part, () => []).push(value);
    }
  }

  const types = new Map(model.types.map((type) => [type.name, type]));
  for (const { path, type, valid } of findFixtures(contract)) {
    if (!valid || !types.has(type)) continue;
    // A malformed fixture is for `verify` to report.
    collecting([], () => collect(readSource(path).value, types.get(type)!.schemas));
  }
  for (const schema of contract.schemas) for (const example of schema.examples ?? []) collect(example, [schema]);
  return precedents;
}

function findUnknownBranches({ types }: Model): Map<Schema, Schema> {
  const branches = new Map<Schema, Schema>();
  for (const { unknown, shape } of types.flatMap(variantsIn)) {
    if (!unknown || shape.kind !== "ref") continue;
    const owner = flatten(shape.type.schemas).find(({ open, anyOf, oneOf }) => open && (anyOf ?? oneOf));
    if (owner) branches.set(owner, shape.type.schemas.at(-1)!);
  }
  return branches;
}
