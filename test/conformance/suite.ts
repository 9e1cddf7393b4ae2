import { join, relative, sep } from "node:path";
import { readCases } from "../../generator/verify/case-files.js";
import { passed, runCases, type TestResult } from "./case-run.js";
import { exclude } from "./exclusions.js";
import type { Part } from "./part.js";

const SAMPLES = 15;

export const suite: Part = async (run) => {
  const folder = join(run.corpus, "json-schema-test-suite", "tests");
  const { tests, findings, sampled, samplesLine } = await runCases(readCases(folder), SAMPLES, run);
  const { counted, lines, failures } = exclude("suite", tests, findings);
  const foldersOf = ({ file }: TestResult): string[] => relative(folder, file).split(sep);
  const required = tests.filter((test) => foldersOf(test)[1] !== "optional");
  const optional = counted.filter((test) => foldersOf(test)[1] === "optional");
  const drafts = [...new Set(required.map((test) => foldersOf(test)[0]))];
  return {
    sampled,
    lines: [
      passed(required, "required tests"),
      ...drafts.map(
        (draft) =>
          `  ${draft}: ${passed(
            required.filter((test) => foldersOf(test)[0] === draft),
            "tests",
          )}`,
      ),
      passed(optional, "optional tests"),
      ...lines,
      samplesLine,
    ],
    failures,
  };
};
