import type { Contract } from "../load/contract.js";
import { FaultError } from "../load/fault.js";
import { findFixtures } from "../load/index.js";
import type { Json } from "../load/json.js";
import { remember } from "../load/memo.js";
import type { Schema } from "../load/schema.js";
import { readSource } from "../load/source.js";
import type { Model } from "../model/model.js";
import type { Holds } from "./oracle.js";
import { subvaluesOf } from "./subvalues.js";

/** For each schema with rules, the values that satisfy it anywhere in the valid fixtures and the examples. */
export function findPrecedents(contract: Contract, model: Model, holds: Holds): Map<Schema, Json[]> {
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
    try {
      collect(readSource(path).value, types.get(type)!.schemas);
    } catch (error) {
      // A malformed fixture is for `verify` to report.
      if (!(error instanceof FaultError)) throw error;
    }
  }
  for (const schema of contract.schemas) for (const example of schema.examples ?? []) collect(example, [schema]);
  return precedents;
}
