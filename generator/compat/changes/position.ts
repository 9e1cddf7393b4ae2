import type { Place } from "../../load/fault.js";
import type { Schema } from "../../load/schema.js";
import type { Reading } from "../../solver/meaning/reading.js";
import type { Solver } from "../../solver/solver.js";
import type { Term } from "../../solver/term.js";
import type { TypePair } from "../pairing.js";
import type { Pair } from "../sides.js";
import type { Finding, Focus, Lens } from "./finding.js";

/** One place in a value, as both editions describe it. */
export interface Position {
  path: string[];
  /** The branches and conditions that lead here, in words. */
  cases: string[];
  /** The schemas to compare. */
  own: Pair<Schema[]>;
  /** Further schemas that apply here, and are compared elsewhere. */
  around: Pair<Schema[]>;
  /** Where one edition is compared with one branch of the other's union: all the branches. */
  siblings?: Pair<Schema[]>;
  /** The nearest place in the new contract. */
  place: Place;
  /** Turns a set of values here into the whole values that hold one. */
  enclose(term: Term, lens: Lens): Term;
}

/** A position with its `$ref`s and `allOf`s opened up, and the means to go on from it. */
export interface Comparison {
  position: Position;
  /** The parts to compare, and all that apply. */
  own: Pair<Schema[]>;
  all: Pair<Schema[]>;
  /** Every addition counts in it, whatever its `x-since`. */
  reading: Reading;
  solver: Solver;
  /** The values here are the envelope's messages. */
  isEnvelope: boolean;
  /** The types of both editions that the schemas refer to or include. */
  typesIn(schemas: Schema[]): TypePair[];
  /** `path` and `focus` are relative to the position. */
  report(finding: Omit<Finding, "path"> & { path?: string[] }): void;
  /** Compares a part of the value or, without a `step`, one case of it. */
  descend(next: Pick<Position, "own" | "around" | "siblings" | "enclose"> & { step?: string; inCase?: string }): void;
}

/** The reader refuses the value, going by these schemas. */
export function refusedBy(schemas: Pair<Schema[]>): Focus {
  return ({ reading, reader }) => reading.terms.not(reading.accepts(schemas[reader]));
}

/** A keyword of one schema that has been compared. */
export interface Covered {
  owner: Schema;
  keyword: string;
}
