import type { Kind, Scalar } from "../load/json.js";
import type { Weight } from "./limits.js";
import type { Matcher } from "./patterns/matcher.js";
import type { Expression } from "./rules/expression.js";

/**
 * What a contract's keywords mean, as a small program that every target prints in its own syntax. No operation here
 * knows a keyword: a keyword reaches a target only as the text of an issue.
 */
export interface Plan {
  /** In name order. */
  checks: Check[];
  matchers: Matcher[];
}

/**
 * One function of one JSON value, which starts as the current value of its steps. It runs in one of two modes:
 *
 * - quiet: the first `fail` ends it with `false`, and reaching the end gives `true`;
 * - reporting: `fail` records its issue, the steps go on, and the result means nothing.
 *
 * Refer to a check by `name`: equal checks share one name, and only one of them is listed in the plan.
 */
export interface Check {
  /** PascalCase, unique in its plan whatever the letter case. */
  name: string;
  steps: Step[];
  /**
   * It is recursive and may meet one value many times. For each list or object (and version), remember the quiet result
   * with what it added to the tally, and whether its issues are already recorded. Skipping a value that is known to be
   * invalid still counts as a failure for `whenValid`. A runtime may forget what is cheap to find again, except in a
   * metered run: there each first visit of a list or object spends 10 steps, and a later one spends nothing.
   */
  memoised: boolean;
  /** No verdict needs it, so its size matters more than its speed. */
  rare: boolean;
}

/**
 * The issue that a `fail` records. The runtime keeps the issues of the 100 least paths, by UTF-8 bytes. Of one path's
 * issues, sorted by keyword and message and without repeats, the first with keyword `type` displaces all the others.
 * The list is then cut at 100, or after the issue that takes the UTF-8 bytes of the paths so far past 1 MiB.
 */
export interface Issue {
  keyword: string;
  message: string;
}

/** `members` and `items` are only ever applied to the check's own value, so their loops never nest. */
export type Step =
  /** At the current value's path, followed by `at`, an escaped JSON Pointer. */
  | { op: "fail"; issue: Issue; at?: string }
  /** One of the two lists may be empty. */
  | { op: "if"; test: Test; ifTrue: Step[]; ifFalse: Step[] }
  /**
   * Runs a check on the current value, in the current mode; with `version`, under that version until it returns. A `shortcut`
   * is the check's quiet verdict as a test: where it holds, the check need not run.
   */
  | { op: "call"; check: Check; version?: number; shortcut?: Test }
  /** A quiet run fails here. A reporting one runs the check, which records at least one issue. */
  | { op: "explain"; check: Check }
  /** Branches on a member of the current value, an object, which stays current. Values compare as in `among`. */
  | { op: "switch"; key: string; cases: Case[]; otherwise: Step[]; absent: Step[] }
  /** Visits the members of the current value, an object, in any order. `others` is for keys that aren't named. */
  | { op: "members"; named: NamedMember[]; others: Step[] }
  /** Visits the items of the current value, a list: those that exist of `prefix`, then each later one with `rest`. */
  | { op: "items"; prefix: Step[][]; rest: Step[] }
  /** Names a result for the later steps of this list. `flag` is a lower-case identifier, unique in its check, and used. */
  | { op: "let"; flag: string; test: Test }
  /** Last in its check. Runs only if this call of the check has had no failure. */
  | { op: "whenValid"; steps: Step[] }
  /** When reporting, from now on, an issue anywhere below the current value is recorded at the current value's path. */
  | { op: "seal" }
  /**
   * No other step looks inside the current value, so a target that checks its language's own values in place makes sure
   * here that all of it is JSON. With these steps, a quiet run of an entry sees every part of a value that it accepts.
   * Targets that check a tape strip them with `forTape`.
   */
  | { op: "json" }
  /** Adds to the tally one for each of the keys that the current value has, if it is an object. */
  | { op: "tally"; keys: string[] }
  /** Runs the steps of the option that wins the contest for the current value, or `otherwise` if none accepts it. */
  | { op: "contest"; options: (Contestant & { steps: Step[] })[]; otherwise: Step[] }
  /** In a meter: spends steps. */
  | { op: "spend"; steps: number }
  /** In a meter: asks the test for the steps that it spends, whatever its answer. */
  | { op: "try"; test: Test }
  | Edit;

export type StepOf<Op extends Step["op"]> = Extract<Step, { op: Op }>;

/**
 * Of the contestants that accept a value, the one that declares most of its keys wins it, and the earliest of those. Both checks are
 * run quietly, and the contest leaves the tally as it was.
 */
export interface Contestant {
  accepts: Check;
  /** Never fails, and tallies the keys, at every depth, that the contestant declares. */
  declares: Check;
}

export interface Case {
  values: Scalar[];
  steps: Step[];
}

export interface NamedMember {
  key: string;
  /** With the member as the current value. Nearly always they are none, or one `call`, or one `json`. So are those of an item. */
  steps: Step[];
  /** If there is no such member, the step fails with `WIRE_ISSUES.missing`, at the member's path. */
  required?: true;
}

/**
 * Edits appear only in rewrites: checks that are run once, reporting. They are recorded as issues are, and applied in
 * order, to a copy, when the run is over, so every test and expression sees the value as it was.
 */
export type Edit =
  /**
   * Removes the member that `path` leads to from the current value, if there is one. With an empty path, it removes the
   * current value from its list or object. A removed root is `null`.
   */
  | { op: "drop"; path: string[] }
  /**
   * Sets the member that `path` leads to from the current value, an object. An absent object on the way is created, and
   * anything else on the way makes it do nothing. If `value` is not JSON, records `otherwise` at that member.
   */
  | { op: "put"; path: string[]; value: Expression; otherwise: Issue }
  /** If the current value is an exact integer outside the safe range, makes it the nearest double. It may do so in place. */
  | { op: "round" }
  /**
   * If the current value is a number whose text, in the document that was parsed, has another value than the shortest
   * text of its nearest double: fails with `WIRE_ISSUES.digits`. `1.50` is held, and `0.10000000000000001` is not.
   */
  | { op: "digits" };

export type Relation = "<" | "<=" | ">" | ">=";

/**
 * A question about the current value; it never records an issue. A test that names a kind in its comment is only asked
 * of a value that is known to be of that kind.
 */
export type Test =
  | { op: "kind"; kind: Kind }
  /** Any value: a whole number within ±(2^53-1), or, with `exact`, also any exact 64-bit literal. */
  | { op: "integer"; exact: boolean }
  /** A number as a double, a string's code points, a list's items, or an object's distinct keys, against `limit`. */
  | { op: "compare"; measure: "number" | "length" | "items" | "members"; relation: Relation; limit: number }
  /** A number, as the decimal that its canonical text spells, against an integer of 2^53 to 2^64 in size. */
  | { op: "compareDigits"; relation: Relation; limit: bigint }
  /** A number, as the decimal that its canonical text spells (`rounded`: that of its nearest double), is a multiple of `digits` × 10^`exponent`. `digits` fits 64 bits. */
  | { op: "multipleOf"; digits: bigint; exponent: number; rounded: boolean }
  /** Any value: it is one of these distinct values. Numbers compare as doubles. */
  | { op: "among"; values: Scalar[] }
  /** Any value: its canonical text is one of these. */
  | { op: "canonical"; texts: string[] }
  /** A string. */
  | { op: "matches"; matcher: Matcher }
  /**
   * A string that is a well-formed time, from `offset` on: its second isn't 60, or it is 23:59:60 in UTC. If a date stands
   * before it, that must be on the last day of a month in UTC.
   */
  | { op: "leapSecond"; offset: number }
  /** A list: no two items have the same canonical text. */
  | { op: "unique" }
  /** A list: from `min` to `max` (which may be Infinity) of its items pass `check` quietly. */
  | { op: "count"; check: Check; min: number; max: number }
  /** An object. */
  | { op: "has"; key: string }
  /** An object: it has the member, and `test` holds with the member as the current value. */
  | { op: "member"; key: string; test: Test }
  /** Inside the `others` of a `members` step: `test` holds with the member's key, a string, as the current value. */
  | { op: "key"; test: Test }
  /** Any value: a quiet run of the check gives `true`. */
  | { op: "passes"; check: Check }
  | { op: "flag"; flag: string }
  /** The version set by the innermost `call` that has one is at least this. Outside any, the version is past them all. */
  | { op: "version"; atLeast: number }
  /** The expression gives `true`, and not `false`, another value or an error. */
  | { op: "holds"; expression: Expression }
  | { op: "not"; test: Test }
  /** Two or more tests. `all` and `any` go from left to right, and stop as soon as they can. */
  | { op: "all" | "any" | "exactlyOne"; tests: Test[] };

export type FailureCode =
  | "invalid_json"
  | "limit_exceeded"
  | "validation_error"
  | "incompatible_version"
  | "unknown_message_type"
  | "transition_refused";

/** Stages run in order, reporting. The first that records an issue gives the failure, with its code. */
export interface Stage {
  code: FailureCode;
  check: Check;
}

/** How a whole document is judged as one type. */
export interface Entry {
  /**
   * Runs first, quietly, on any value that isn't too deep, with `maxSteps` to spend. If it spends more, the result is
   * `limit_exceeded`. It visits all that is costly in the other checks, so their runs have no limit. Each run of a
   * transition's or a migration's checks has `maxSteps` of its own. Once a run has overspent, its answers mean nothing.
   */
  meter?: Check;
  /** Only when parsed text held an exact integer outside the safe range: a rewrite to apply before anything is checked. */
  round?: Check;
  /** Only for parsed text, once all else has passed. It runs reporting, and an issue is a `validation_error`. */
  digits?: Check;
  /** A quiet run gives the verdict. */
  accept: Check;
  /** Explain a refusal. For most types there is one: `accept` again, as a `validation_error`. */
  stages: Stage[];
  /**
   * Of the root. A value whose text has `weighedFrom` bytes or more is weighed, after it is read (before anything else) and
   * after it is written: `WEIGHTS` for each value and each object in it, plus this and the weights of its keys. Past
   * `maxMemory` it is `limit_exceeded`.
   */
  weight?: Weight;
}

/** The issues that each runtime words for itself. Each is the only issue, at the root, unless its comment says otherwise. */
export const WIRE_ISSUES = {
  /** `invalid_json`. The runtime may add the cause and the byte offset, but none of the text. */
  syntax: { keyword: "json", message: "must be valid JSON" },
  /** `validation_error`, at each number that a `digits` step fails. */
  digits: { keyword: "format", message: "must have no more digits than a double holds (decimal)" },
  /** `validation_error`, at a value that a type of the `types` option can't hold, or at the map that it is in. The type follows. */
  conversion: { keyword: "conversion", message: "can't be held as " },
  /** `limit_exceeded`; also for a cycle. */
  depth: { keyword: "maxDepth", message: "must not be nested more than 127 levels deep" },
  /** `limit_exceeded`, when parsing and for the output of encoding. */
  size: { keyword: "maxBytes", message: "must not be larger than the contract's maxBytes" },
  /** `validation_error`, for a required member. */
  missing: { keyword: "required", message: "is required" },
  /** `limit_exceeded`. */
  steps: { keyword: "maxSteps", message: "must not take so many steps to check" },
  /** `limit_exceeded`, when parsing and for the output of encoding. */
  memory: { keyword: "maxMemory", message: "must not take so much memory to hold" },
  /** `validation_error`, at each hand-built value that JSON can't hold (at its object, for a bad key). Seals apply; the plan's issues are left out. */
  notJson: { keyword: "type", message: "must be a JSON value" },
  /** `validation_error`, like `notJson`, at an extra key that has the name of a field. */
  shadow: { keyword: "additionalProperties", message: "must not be both a field and an extra key" },
} as const satisfies Record<string, Issue>;
