import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readCases } from "../../generator/verify/case-files.js";
import { passed, runCases } from "./case-run.js";
import { exclude } from "./exclusions.js";
import { lint } from "./linters.js";
import { failuresOf, figure, type Part } from "./part.js";
import { precisionOf } from "./precision.js";

const MAX_FALLBACK_SHARE = 0.02;

export const wire: Part = async (run) => {
  const { tests, findings, sampled, samplesLine } = await runCases(readCases(join(run.corpus, "wire")), 600, run);
  return { sampled, lines: [passed(tests, "tests"), samplesLine], failures: failuresOf(findings) };
};

export const canonicalJson: Part = async (run) => {
  const folder = join(run.corpus, "canonical-json");
  const pairs = readdirSync(join(folder, "input")).map((name) => ({
    description: name,
    input: readFileSync(join(folder, "input", name)),
    expected: { valid: true, encoded: readFileSync(join(folder, "output", name), "utf8") },
  }));
  const anything = { file: folder, description: "any value", schema: "true", settings: {}, tests: pairs };
  const { tests, findings } = await runCases([anything], 0, run);
  return { lines: [passed(tests, "documents")], failures: failuresOf(findings) };
};

export const fieldCases: Part = async (run) => {
  const cases = readCases(join(run.corpus, "field-cases"));
  const { subjects, tests, findings, sampled, samplesLine } = await runCases(cases, 300, run);
  const linted = await lint(subjects, "module", run.languages);
  const precision = precisionOf(subjects.map(({ model }) => model));
  return {
    sampled,
    lines: [`${passed(tests, "tests")}, in ${cases.length} cases`, ...linted.lines, precision.line, samplesLine],
    failures: [...failuresOf(findings), ...linted.failures, ...(precision.fallbackShare > 0 ? [precision.line] : [])],
  };
};

export const schemastore: Part = async (run) => {
  const cases = readCases(join(run.corpus, "schemastore"));
  const { subjects, tests, findings, sampled, samplesLine } = await runCases(cases, 390, run);
  const { counted, lines, failures } = exclude("schemastore", tests, findings);
  const unbuilt = new Set(findings.filter((finding) => !("origin" in finding)).map(({ subject }) => subject));
  const precision = precisionOf(subjects.map(({ model }) => model));
  const types = subjects.reduce((sum, { model }) => sum + model.types.length, 0);
  return {
    sampled,
    lines: [
      `${cases.length - unbuilt.size} of ${cases.length} schemas generate and compile, to ${figure(types)} types`,
      passed(
        counted.filter(({ valid }) => valid),
        "valid documents",
      ),
      passed(
        counted.filter(({ valid }) => !valid),
        "invalid documents",
      ),
      ...lines,
      precision.line,
      samplesLine,
    ],
    failures: [...failures, ...(precision.fallbackShare < MAX_FALLBACK_SHARE ? [] : [precision.line])],
  };
};
