import type { DoubtRule } from "../checks/planning.js";
import type { Contract } from "../load/contract.js";
import { within, type Fault, type Place } from "../load/fault.js";
import type { Schema } from "../load/schema.js";
import type { Model } from "../model/model.js";

export interface Subject {
  contract: Contract;
  model: Model;
  /** The schemas that are written in the contract's own files. */
  schemas: Schema[];
}

export type LintRule = (subject: Subject) => Fault[];

/** A rule whose findings come from planning, which has the types of expressions at hand. */
export function doubted(name: DoubtRule): LintRule {
  return ({ model }) => model.doubts.filter(({ rule }) => rule === name).map(({ fault }) => fault);
}

export function keywordAt({ place }: Schema, keyword: string): Place {
  return { ...within(place, keyword), key: true };
}

/** A schema's key, which is on the line that a reader looks for. */
export function headOf({ place }: Schema): Place {
  return { ...place, key: true };
}
