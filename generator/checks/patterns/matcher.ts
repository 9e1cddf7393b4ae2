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

/** What is left for a backtracking engine. It searches: the match may start anywhere. */
export interface Engine {
  kind: "engine";
  /** Spelt so that JavaScript (flag `u`), `regress` (flag `u`) and `regexp2` (ECMAScript and Unicode) read it alike. */
  source: string;
  /** If there is a capture inside a repeat, `regexp2` takes this in place of `source`, since its rules for that differ. */
  regexp2?: string;
}
