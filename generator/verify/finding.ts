import type { Language, Operation, Outcomes } from "./trial.js";

export type Finding = SetupFinding | TrialFinding;

/** `schema`: a case's schema was refused. `build`: a target's code could not be generated or compiled. */
export interface SetupFinding {
  kind: "schema" | "build";
  subject: string;
  reason: string;
  language?: Language;
}

/**
 * - `broken`: an implementation crashed or hung, or would not read back what it wrote.
 * - `disagreement`: the implementations differ from each other.
 * - `unexpected`: they agree, but not with the input's label.
 * - `changed`: they agree on output that is not the input's value.
 * - `ajv`: they agree on a verdict, and Ajv gives the other.
 */
export type Problem = { kind: "broken" | "disagreement" | "unexpected" | "changed" | "ajv"; reason: string };

export interface TrialFinding extends Problem {
  subject: string;
  origin: string;
  type: string;
  operation: Operation;
  /** As in a case file: text, or base64 where the bytes are not UTF-8. */
  input: { text: string } | { base64: string };
  /** The size of the input in bytes, if a smaller one with the same problem stands in for it. */
  shrunkFrom?: number;
  outcomes: Outcomes;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
