import { relative } from "node:path";
import type { Case } from "../../generator/verify/case-files.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import type { Finding } from "../../generator/verify/finding.js";
import { verify } from "../../generator/verify/index.js";
import type { Subject } from "../../generator/verify/trial.js";
import { figure, type Run } from "./part.js";

export interface TestResult {
  file: string;
  case: string;
  test: string;
  valid: boolean;
  /** Those about this test, and those that kept its case from building. */
  findings: Finding[];
}

export interface CaseRun {
  subjects: Subject[];
  tests: TestResult[];
  findings: Finding[];
  sampled: number;
  /** A line about the samples. */
  samplesLine: string;
}

/** Runs cases in every language, with so many samples of each case's schema. */
export async function runCases(cases: Case[], samples: number, { languages, seed }: Run): Promise<CaseRun> {
  const { subjects, findings: refused } = caseSubjects(cases, { samples, seed });
  const { findings, inputs, checkedByAjv } = await verify(subjects, { languages }, refused);
  const tests = cases.flatMap((entry) => {
    const own = findings.filter(({ subject }) => subject === `${relative("", entry.file)}: ${entry.description}`);
    return entry.tests.map(({ description, expected }) => ({
      file: entry.file,
      case: entry.description,
      test: description,
      valid: expected.valid,
      findings: own.filter((finding) => !("origin" in finding) || finding.origin === description),
    }));
  });
  const sampled = inputs - tests.filter((test) => !test.findings.some(({ kind }) => kind === "schema")).length;
  const faulty = findings.filter((finding) => "origin" in finding && /^sample \d+ \(/.test(finding.origin)).length;
  const samplesLine = `${figure(sampled)} sampled and mutated inputs, ${figure(faulty)} with a finding; Ajv judged ${figure(checkedByAjv)}`;
  return { subjects, tests, findings, sampled, samplesLine };
}

export function passed(tests: TestResult[], noun: string): string {
  return `${figure(tests.filter(({ findings }) => findings.length === 0).length)} of ${figure(tests.length)} ${noun} pass`;
}
