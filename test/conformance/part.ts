import { findingLines } from "../../generator/cli/verify-report.js";
import type { Finding } from "../../generator/verify/finding.js";
import type { Language } from "../../generator/verify/trial.js";

export interface Run {
  corpus: string;
  languages: Language[];
  seed: number;
}

export interface PartResult {
  /** What was measured. */
  lines: string[];
  failures: string[];
  /** How many sampled and mutated inputs were compared. */
  sampled?: number;
}

export type Part = (run: Run) => Promise<PartResult>;

export function failuresOf(findings: Finding[]): string[] {
  return findings.map((finding) => findingLines(finding).join("\n"));
}

export function figure(count: number): string {
  return count.toLocaleString("en-US");
}
