import type { Reading } from "../../solver/meaning/reading.js";
import type { Solver } from "../../solver/solver.js";
import type { Finding } from "../changes/finding.js";
import type { Directions } from "../directions.js";
import type { Edition } from "../edition.js";
import type { Verdict } from "../report.js";
import type { Pair } from "../sides.js";

export interface Context {
  editions: Pair<Edition>;
  reading: Reading;
  solver: Solver;
  directions: Directions;
  literal: boolean;
}

/** A difference at the place that is being compared. */
export type Difference = Pick<Finding, "kind" | "message" | "detail" | "example" | "weakens"> & { verdict: Verdict };
