import type { ContractIssue } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import type { Model, NamedType } from "../model/model.js";

export const LANGUAGES = ["typescript", "rust", "go", "python"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A contract, and the inputs to try on it. */
export interface Subject {
  /** The contract's name, or a case's file and description. */
  label: string;
  contract: Contract;
  model: Model;
  /** The types that its trials use. Only these are linked into a driver. */
  types: NamedType[];
  /** Called once, so that samples are made as they are needed. */
  trials(): Iterable<Trial>;
}

/**
 * `parse` also encodes the value, and `read` doesn't. `redact` parses first. `migrate` is for the envelope's root. The input of `transition`
 * is three lines of JSON: the value, the next state, and the context or `null`.
 */
export type Operation = "parse" | "read" | "redact" | "migrate" | "transition";

export interface Trial {
  /** Where the input comes from. */
  origin: string;
  type: NamedType;
  operation: Operation;
  input: Uint8Array;
  expected?: Expectation;
}

export interface Expectation {
  valid: boolean;
  encoded?: string;
  /** The value holds each of these variants, as `Union.Variant`. */
  variants?: string[];
  code?: string;
  issues?: { path: string; keyword: string; message?: string }[];
}

/** How often a value holds each variant, at any depth, as `Union.Variant`. */
export type Variants = Record<string, number>;

/**
 * `variants` come with `parse`, from the languages whose values have variants. `broken`: it crashed, hung, or would not
 * read back what it wrote.
 */
export type Outcome =
  { encoded: string; variants?: Variants } | { code: string; issues: ContractIssue[] } | { broken: string };

export type Outcomes = Partial<Record<Language | "evaluator", Outcome>> & { evaluator: Outcome };

export interface Job {
  subject: Subject;
  trial: Trial;
}

export function operationsFor(model: Model, type: NamedType): Operation[] {
  return [
    "parse" as const,
    ...(type.redact === undefined ? [] : ["redact" as const]),
    ...(model.envelope?.root.name === type.name ? ["migrate" as const] : []),
    ...(type.transition === undefined ? [] : ["transition" as const]),
  ];
}
