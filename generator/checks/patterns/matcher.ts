/** Inclusive ranges of code points, in order, neither touching nor overlapping. */
export type CodePoints = [first: number, last: number][];

/** A pattern, compiled when the code is generated so that every language runs the same program. */
export interface Matcher {
  /** PascalCase, unique in its plan whatever the letter case. */
  name: string;
  /** What it matches, for a comment: the pattern, or the name of a format. */
  source: string;
  program: Program;
}

export type Program = Runs | Automaton | Engine;

/**
 * From the start of the text, each run takes as many code points of its set as it can, up to `max`, and fails with fewer
 * than `min`. No run ever has to give one back.
 */
export interface Runs {
  kind: "runs";
  runs: { set: CodePoints; min: number; max: number /* may be Infinity */ }[];
  /** Whether the runs must use up the text. */
  toEnd: boolean;
}

/** A complete deterministic automaton over the whole text, of at most 1,024 states. It starts in state 0. */
export interface Automaton {
  kind: "automaton";
  /** The class of each code point below 128. There are at most 256 classes. */
  ascii: number[];
  /** From `starts[i]` up to the next start, code points are of class `classes[i]`. `starts[0]` is 128. */
  starts: number[];
  classes: number[];
  classCount: number;
  /** The state after `state` on a code point of class `c` is `next[state * classCount + c]`. */
  next: number[];
  accepting: boolean[];
  /** States from this one up never lead to another, so matching may stop there. */
  firstFinal: number;
}

/**
 * What is left for backtracking. The languages' own engines can't count their work alike, so each runtime has this small
 * machine. It runs over the text's code points from instruction 0 and position 0, with every register at -1. Each
 * instruction that it starts spends a step. To fail is to go back to the latest `fork` that has a way left, with the
 * position and the registers as they were there.
 */
export interface Engine {
  kind: "engine";
  code: Instruction[];
  sets: CodePoints[];
  registers: number;
}

/** `direction` is -1 inside a lookbehind, which reads leftwards. A target is an index into the code. */
export type Instruction =
  | { op: "match" }
  /** Moves over one code point of the set, or fails. */
  | { op: "take"; set: number; direction: 1 | -1 }
  /** Goes on at `first`, and on failure at `second`. */
  | { op: "fork"; first: number; second: number }
  | { op: "jump"; target: number }
  /** Fails unless the position is at that end of the text. */
  | { op: "start" }
  | { op: "end" }
  /** These three set a register: to the position, to a value, and to one more than it was. */
  | { op: "mark"; register: number }
  | { op: "store"; register: number; value: number }
  | { op: "count"; register: number }
  /** Jumps if the register is below the limit. */
  | { op: "below"; register: number; limit: number; target: number }
  /** Fails if the register holds the position. */
  | { op: "moved"; register: number }
  /**
   * Moves over the text that lies between the positions in this register and the next, or fails. If either is -1, that
   * text is empty. It spends a further step for each code point that matches.
   */
  | { op: "again"; register: number; direction: 1 | -1 }
  /**
   * Runs the following instructions up to their own `match`, and forgets their forks but keeps their registers. If that
   * matched (with `negate`: if not), it goes on at `target` from the same position. Otherwise it fails.
   */
  | { op: "look"; negate: boolean; target: number };
