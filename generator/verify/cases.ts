import { relative, resolve } from "node:path";
import { compile } from "../compile.js";
import { FaultError, faultAtOffset } from "../load/fault.js";
import { contractFromText } from "../load/index.js";
import type { Model } from "../model/model.js";
import type { Case } from "./case-files.js";
import { reasonOf, type Finding } from "./finding.js";
import { sampleTrials, trialsOf, type Sampling } from "./samples.js";
import type { Subject } from "./trial.js";

const CONTRACT_NAME = "document";

/** A subject for each case whose schema compiles, and a finding for each of the others. */
export function caseSubjects(cases: Case[], sampling: Sampling): { subjects: Subject[]; findings: Finding[] } {
  const subjects: Subject[] = [];
  const findings: Finding[] = [];
  for (const entry of cases) {
    const label = `${relative("", entry.file)}: ${entry.description}`;
    try {
      subjects.push(caseSubject(label, entry, sampling));
    } catch (error) {
      findings.push({ kind: "schema", subject: label, reason: reasonOf(relocated(error, entry)) });
    }
  }
  return { subjects, findings };
}

/** Faults are found in the schema's own text, and shown where that stands in the case file. */
function relocated(error: unknown, { file, source }: Case): unknown {
  if (!(error instanceof FaultError) || source === undefined) return error;
  const start = faultAtOffset({ path: file, text: source.text }, source.offset, "", "");
  return new FaultError(
    error.faults.map((fault) => {
      if (fault.file !== resolve(`${CONTRACT_NAME}.json`)) return fault;
      const column = fault.line === 1 ? start.column + fault.column - 1 : fault.column;
      return { ...fault, file, line: start.line + fault.line - 1, column };
    }),
  );
}

function caseSubject(label: string, { schema, draft, settings, tests }: Case, sampling: Sampling): Subject {
  const contract = contractFromText(CONTRACT_NAME, schema, { draft, settings });
  const model = withoutFingerprint(compile(contract));
  const type = model.root;
  if (type === undefined) throw new Error("The schema has no root type.");
  return {
    label,
    contract,
    model,
    types: [type],
    *trials() {
      for (const { description, input, expected } of tests) yield* trialsOf(model, type, description, input, expected);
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
