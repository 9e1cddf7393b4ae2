import { readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { readCases } from "../../generator/verify/case-files.js";
import { passed, runCases, type TestResult } from "./case-run.js";
import { failuresOf, figure, type Part } from "./part.js";

/** Optional tests whose label the wire rules contradict. All languages must still agree on them. */
interface Exclusion {
  reason: string;
  /** Below each draft's `optional/` folder. */
  files: string[];
  /** Without them, any case or any test of the files. */
  cases?: string[];
  tests?: string[];
}

const SAMPLES = 15;

export const suite: Part = async (run) => {
  const folder = join(run.corpus, "json-schema-test-suite", "tests");
  const { tests, findings, sampled, samplesLine } = await runCases(readCases(folder), SAMPLES, run);
  const exclusions: Exclusion[] = JSON.parse(readFileSync(new URL("excluded.json", import.meta.url), "utf8"));

  const pathOf = ({ file }: TestResult): string => relative(folder, file).replaceAll(sep, "/");
  const optionalPath = (test: TestResult): string | undefined => pathOf(test).split("/optional/")[1];
  const covered = exclusions.map((exclusion) =>
    tests.filter(
      (test) =>
        test.findings.length > 0 &&
        test.findings.every(({ kind }) => kind === "unexpected") &&
        exclusion.files.some((file) => file === optionalPath(test)) &&
        (exclusion.cases?.includes(test.case) ?? true) &&
        (exclusion.tests?.includes(test.test) ?? true),
    ),
  );
  const excluded = new Set(covered.flat());
  const excused = new Set([...excluded].flatMap((test) => test.findings));
  const required = tests.filter((test) => optionalPath(test) === undefined);
  const optional = tests.filter((test) => optionalPath(test) !== undefined && !excluded.has(test));
  const drafts = [...new Set(required.map((test) => pathOf(test).split("/")[0]!))];
  return {
    sampled,
    lines: [
      passed(required, "required tests"),
      ...drafts.map(
        (draft) =>
          `  ${draft}: ${passed(
            required.filter((test) => pathOf(test).startsWith(`${draft}/`)),
            "tests",
          )}`,
      ),
      `${passed(optional, "optional tests")}, and ${figure(excluded.size)} more are excluded`,
      ...exclusions.map(({ reason }, index) => `  ${covered[index]!.length}: ${reason}`),
      samplesLine,
    ],
    failures: [
      ...failuresOf(findings.filter((finding) => !excused.has(finding))),
      ...exclusions
        .filter((_, index) => covered[index]!.length === 0)
        .map(({ reason }) => `No test needs this exclusion: ${reason}`),
    ],
  };
};
