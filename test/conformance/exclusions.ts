import { readFileSync } from "node:fs";
import { sep } from "node:path";
import type { Finding } from "../../generator/verify/finding.js";
import type { TestResult } from "./case-run.js";
import { failuresOf, figure, type PartResult } from "./part.js";

/** Tests whose label the wire rules contradict. All languages must still agree on them. */
interface Exclusion {
  reason: string;
  /** How their paths end. */
  files: string[];
  /** Without them, any case or any test of the files. */
  cases?: string[];
  tests?: string[];
}

const EXCLUSIONS: Record<string, Exclusion[]> = JSON.parse(
  readFileSync(new URL("excluded.json", import.meta.url), "utf8"),
);

/** Sets aside the tests that `excluded.json` lists for a part. An exclusion that no test needs is a failure. */
export function exclude(
  part: string,
  tests: TestResult[],
  findings: Finding[],
): PartResult & { counted: TestResult[] } {
  const groups = EXCLUSIONS[part]!.map((exclusion) => ({
    reason: exclusion.reason,
    covered: tests.filter((test) => covers(exclusion, test)),
  }));
  const excluded = new Set(groups.flatMap(({ covered }) => covered));
  const excused = new Set([...excluded].flatMap((test) => test.findings));
  return {
    counted: tests.filter((test) => !excluded.has(test)),
    lines: [
      `excluded: ${figure(excluded.size)}`,
      ...groups.map(({ reason, covered }) => `  ${covered.length}: ${reason}`),
    ],
    failures: [
      ...failuresOf(findings.filter((finding) => !excused.has(finding))),
      ...groups
        .filter(({ covered }) => covered.length === 0)
        .map(({ reason }) => `No test needs this exclusion: ${reason}`),
    ],
  };
}

function covers({ files, cases, tests }: Exclusion, result: TestResult): boolean {
  return (
    result.findings.length > 0 &&
    result.findings.every(({ kind }) => kind === "unexpected") &&
    files.some((file) => result.file.replaceAll(sep, "/").endsWith(`/${file}`)) &&
    (cases?.includes(result.case) ?? true) &&
    (tests?.includes(result.test) ?? true)
  );
}
