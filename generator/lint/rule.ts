import type { Contract } from "../load/contract.js";
import type { Fault } from "../load/fault.js";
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
