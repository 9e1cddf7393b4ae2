import type { Schema } from "../load/schema.js";
import type { Reading } from "../solver/meaning/reading.js";
import type { Solver } from "../solver/solver.js";
import type { Directions } from "./directions.js";
import type { Edition } from "./edition.js";
import type { TypePair } from "./pairing.js";
import type { Pair } from "./sides.js";

/** What the stages of one comparison share. */
export interface Context {
  editions: Pair<Edition>;
  /** The types that are each judged by themselves, and the same by the first of their schemas on either side. */
  types: TypePair[];
  typesAt: Map<Schema, TypePair[]>;
  envelope: TypePair | undefined;
  directions: Directions;
  /** It has no version in force, so every addition counts in it, whatever its `x-since`. */
  reading: Reading;
  solver: Solver;
  /** Quicker on a question about one part of a large type, but its values may be wrong about the other parts. */
  rough: Solver;
  /** Writers may send all that they accept. */
  literal: boolean;
}
