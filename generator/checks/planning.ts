import type { Contract } from "../load/contract.js";
import { type Fault, type Place } from "../load/fault.js";
import type { Conjunction } from "./conjunction.js";
import type { Claim } from "./names.js";
import type { Matcher } from "./patterns/matcher.js";
import type { Places } from "./places.js";
import type { Check, Step } from "./plan.js";
import type { Condition } from "./steps.js";

/**
 * What a keyword needs to plan its steps.
 *
 * `whole` says that these steps are the ones that see all of the value, and so must hold `json` steps for the parts that
 * they don't constrain. Side conditions, such as `if` and `not`, are not whole.
 */
export interface Planner {
  contract: Contract;
  places: Places;
  faults: Fault[];
  /** Notes a fault. Planning goes on, to find the others. */
  refuse(place: Place, message: string, fix: string): undefined;
  doubts: Doubt[];
  /** The steps that judge the current value. */
  apply(conjunction: Conjunction, whole: boolean): Step[];
  /** Whether the current value is valid. */
  test(conjunction: Conjunction, whole?: boolean): Condition;
  /** The check of a conjunction's parts, without the version gate and the seal that `apply` puts around it. */
  check(conjunction: Conjunction, whole: boolean): Check;
  /** Any other check; there is one for each `key`. */
  routine(key: string, claim: () => Claim, steps: () => Step[], options?: Partial<PlannedCheck>): Check;
  /** A routine whose name is these words, joined. There is one for each name and rank. */
  named(words: string, rank: number, steps: () => Step[], options?: Partial<PlannedCheck>): Check;
  /** A routine that is named after a conjunction, as `rename` spells each of its names. */
  variation(key: string, of: Conjunction, rename: (name: string) => string, rank: number, steps: () => Step[]): Check;
  /** Its name is settled when the plan is finished. */
  matcher(pattern: string, name: string, source?: string): Matcher;
  /** Writes the steps of every check asked for so far, and of those that they ask for. */
  drain(): void;
  planned: ReadonlyMap<string, PlannedCheck>;
  matchers: Map<string, Matcher>;
}

export type DoubtRule = "date-time-as-text" | "impossible-comparison" | "unused-guard";

/** What planning found to be valid but probably not meant, under the lint rule that reports it. */
export interface Doubt {
  rule: DoubtRule;
  fault: Fault;
}

/** A check that has no name yet. */
export interface PlannedCheck {
  check: Check;
  claim(): Claim;
  /** Whether its steps may be copied to where it is used. */
  inline: boolean;
  /** Whether an equal check may stand in for it. */
  shareable: boolean;
}
