import type { Rule, Schema } from "../../load/schema.js";
import type { Term, Terms } from "../term.js";
import type { Equivalence } from "./equivalence.js";

/** Under the `strict` policy: the version that a message declares, and the field for it. */
export interface InForce {
  version: string;
  field: string;
}

/** Schemas as sets of values. Schemas that are written alike get the same term, whichever edition they are from. */
export interface Reading {
  terms: Terms;
  classOf: Equivalence;
  /** Without it, `x-since` only documents. */
  inForce?: InForce;
  /** Goes into the name of a term that depends on the version in force. */
  name: string;
  /** The same schemas, with a version in force. The readings share their `terms`. */
  under(inForce: InForce): Reading;
  /** The values that pass one of a schema's rules. */
  passes(schema: Schema, rule: Rule): Term;
  /** Whether something that was added in this version counts. */
  admits(since: string | undefined): boolean;
  /** The values that satisfy all the schemas. */
  accepts(schemas: Schema[]): Term;
  /** The same, built on demand, for a part of a value. */
  part(schemas: Schema[]): Term;
  applying(schema: Schema): Applying;
  declared: Declared;
}

/** The schemas that may apply to a value along with one that it satisfies, each with the condition for that. */
export type Applying = Map<Schema, Term>;

/**
 * Of the values that the schemas accept, those with only declared keys, enum members and union branches. Where it is
 * unclear what applies, the set errs on the large side, which keeps `compatible` true.
 */
export type Declared = (schemas: Schema[], alsoDeclared?: string[]) => Term;
