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

export type Findings = Iterable<Fault>;

export type LintRule = (subject: Subject) => Findings;

export function keywordAt({ place }: Schema, keyword: string): Place {
  return { ...within(place, keyword), key: true };
}

/** A schema's key, which is on the line that a reader looks for. */
export function headOf({ place }: Schema): Place {
  return { ...place, key: true };
}
