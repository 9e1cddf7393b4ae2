import type { Place } from "../../load/fault.js";
import type { Json } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import type { Reading } from "../../solver/meaning/reading.js";
import type { Term } from "../../solver/term.js";
import type { Verdict } from "../report.js";
import type { Direction, Side } from "../sides.js";

/** Is there a value that `writer` may send and the other edition doesn't take? */
export interface Question {
  writer: Side;
  /** The writer may send all that it accepts, and not only what it declares. */
  sendsAll?: boolean;
  /** The reader has to declare the value, and not only accept it. */
  mustDeclare?: boolean;
}

/** A question, with the reading of the schemas that it is asked under. */
export interface Lens extends Question {
  reading: Reading;
  reader: Side;
  /** A value is in focus if the reader refuses the part in question, even where it accepts the whole. */
  ignoresWhole?: boolean;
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
  /** Its mildest verdict, even if no reader refuses anything. */
  atBest?: Verdict;
  /** The direction that a type must need for `atBest` to count. Without it, either will do. */
  atBestFor?: Direction;
  /** It takes a safeguard away, which no version bump answers for. */
  weakens?: boolean;
  /** A value that both editions accept, and that shows the change. */
  example?: Json;
  /** It is an addition, which these `x-since` marks date. */
  addition?: { what: string; since: string[] };
  /** It takes away something that may have been promised until a later version. */
  removal?: { what: string; schemas: Schema[] };
}
