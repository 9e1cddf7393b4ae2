import type { Place } from "../../load/fault.js";
import type { Schema } from "../../load/schema.js";
import type { Reading } from "../meaning/reading.js";
import type { Verdict } from "../report.js";
import type { Direction, Side } from "../sides.js";
import type { Term } from "../solver/term.js";

/** One question: is there a value that `writer` may send and `reader` refuses? */
export interface Lens {
  reading: Reading;
  writer: Side;
  reader: Side;
}

/** The values that the reader would refuse because of one difference. */
export type Focus = (lens: Lens) => Term;

/** A difference between the two editions of a type, before it is judged. */
export interface Finding {
  /** Starts the change's ID. */
  kind: string;
  path: string[];
  message: string;
  /** With the message, all that tells this change from another at the same path. */
  detail?: string;
  /** In the new contract. */
  place?: Place;
  /** Without it, the difference can't make a reader refuse a value. */
  focus?: Focus;
  /** The issue that a witness has to draw, where `focus` can't see to that. */
  keyword?: string;
  /** The directions that it breaks by what it is, where no value of one type could show that. */
  breaks?: readonly Direction[];
  /** It is no change at all if both sides accept the same values. */
  maybeWording?: boolean;
  /** What it comes to at best where the type needs one of `directions`, though no reader may refuse anything. */
  atBest?: { verdict: Verdict; directions: readonly Direction[] };
  /** The values in focus don't count: readers skip an `unknownMessage`, and writers send no `undeclaredKey`. */
  excuse?: "unknownMessage" | "undeclaredKey";
  /** It is an addition, which these `x-since` marks date. */
  addition?: { what: string; since: string[]; isMember?: true };
  /** It takes away something that may have been promised until a later version. */
  removal?: { what: string; schemas: Schema[] };
}
