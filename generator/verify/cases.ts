import { relative } from "node:path";
import { compile } from "../compile.js";
import { contractFromText } from "../load/index.js";
import type { Model } from "../model/model.js";
import type { Case } from "./case-files.js";
import { reasonOf, type Finding } from "./finding.js";
import { sampleTrials, trialsOf, type Sampling } from "./samples.js";
import type { Subject } from "./trial.js";

/** A subject for each case whose schema compiles, and a finding for each of the others. */
export function caseSubjects(cases: Case[], sampling: Sampling): { subjects: Subject[]; findings: Finding[] } {
  const subjects: Subject[] = [];
  const findings: Finding[] = [];
  for (const entry of cases) {
    const label = `${relative("", entry.file)}: ${entry.description}`;
    try {
      subjects.push(caseSubject(label, entry, sampling));
    } catch (error) {
      findings.push({ kind: "schema", subject: label, reason: reasonOf(error) });
    }
  }
  return { subjects, findings };
}

function caseSubject(label: string, { schema, draft, settings, tests }: Case, sampling: Sampling): Subject {
  const contract = contractFromText("document", schema, { draft, settings });
  const model = withoutFingerprint(compile(contract));
  const type = model.root;
  if (type === undefined) throw new Error("The schema has no root type.");
  return {
    label,
    contract,
    model,
    types: [type],
    *trials() {
      for (const { description, input, expected } of tests) {
        for (const trial of trialsOf(model, type, description, input)) {
          yield trial.operation === "parse" ? { ...trial, expected } : trial;
        }
      }
      yield* sampleTrials(contract, model, [type], sampling);
    },
  };
}

/** Cases that differ only in their draft then generate the same code, which is built once. */
function withoutFingerprint(model: Model): Model {
  const constants = model.constants.map((constant) =>
    constant.name === "CONTRACT_FINGERPRINT" ? { ...constant, value: "" } : constant,
  );
  return { ...model, constants };
}
