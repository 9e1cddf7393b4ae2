import { beforeAll, describe, expect, test } from "vitest";
import { canonical } from "../../generator/load/json.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { createRandom } from "../../generator/samples/random.js";
import { withBuilds } from "../../generator/verify/build/index.js";
import { readCases, type Case } from "../../generator/verify/case-files.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { compare, type Tally } from "../../generator/verify/compare.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { bytesOf, trialsOf } from "../../generator/verify/samples.js";
import type { Subject, Trial } from "../../generator/verify/trial.js";
import { randomSchema, randomValue } from "../support/random-schema.js";
import { languages } from "../support/toolchains.js";
import { fuzzed } from "./fuzz.js";

const seed = 1;
const random = createRandom(seed);
const cases = readCases(packagePath("test", "cases"));

function subjectsOf(entries: Case[], samples: number): Subject[] {
  const { subjects, findings } = caseSubjects(entries, { samples, seed });
  expect(findings).toEqual([]);
  return subjects;
}

/** The subject, with further inputs for its root. */
function withInputs(subject: Subject, inputs: Uint8Array[]): Subject {
  const trials = inputs.flatMap((input, index) =>
    trialsOf(subject.model, subject.model.root!, `input ${index}`, input),
  );
  return { ...subject, trials: () => [...subject.trials(), ...trials] };
}

function unlabelled(description: string, schema: string): Case {
  return { file: "generated", description, schema, settings: {}, tests: [] };
}

function randomSubjects(): Subject[] {
  const schemas = Array.from({ length: 12 }, () => canonical(randomSchema(random)));
  return subjectsOf(
    schemas.map((schema) => unlabelled(schema, schema)),
    45,
  ).map((subject) =>
    withInputs(
      subject,
      Array.from({ length: 60 }, () => bytesOf(randomValue(random))),
    ),
  );
}

function fuzzSubject(): Subject {
  const seeds = cases.flatMap(({ tests }) => tests.map(({ input }) => input));
  const inputs = Array.from({ length: 20_000 }, () => fuzzed(random, seeds));
  return withInputs(subjectsOf([unlabelled("any value", "{}")], 0)[0]!, inputs);
}

function subjectAt(name: string): Subject {
  return contractSubject(loadContract(packagePath("test", "verify", "contracts", name)), { samples: 150, seed });
}

function strictSubject(): Subject {
  const subject = subjectAt("strict");
  const labelled = (message: object, code?: string, path = "", keyword = ""): Trial => ({
    origin: JSON.stringify(message),
    type: subject.model.root!,
    operation: "parse",
    input: Buffer.from(JSON.stringify(message)),
    expected:
      code === undefined ? { valid: true } : { valid: false, code, ...(keyword && { issues: [{ path, keyword }] }) },
  });
  const ship = (version: string, parcel: object, more = {}) => ({
    type: "ship",
    version,
    parcel: { grams: 1, ...parcel },
    ...more,
  });
  const trials = [
    labelled(ship("1.1", { label: "a" }, { speed: "express" })),
    labelled(ship("1.0", { label: "a" }), "validation_error", "/parcel/label", "x-since"),
    labelled(ship("1.0", {}, { speed: "express" }), "validation_error", "/speed", "x-since"),
    labelled(ship("1.2", { version: "1.0", label: "a" }), "validation_error", "/parcel/label", "x-since"),
    labelled(ship("1.0", { version: "1.1" }), "validation_error"),
    { ...labelled(ship("1.0", {}, { note: { style: "bold" } })), expected: { valid: true, variants: ["Note.Styled"] } },
    labelled({ type: "recall", version: "1.2", pin: "1234" }),
    labelled({ type: "recall", version: "1.1" }, "validation_error"),
    labelled({ type: "other" }, "validation_error", "/version", "required"),
    labelled({ type: "other", version: "1.01" }, "validation_error"),
    labelled({ type: "other", version: "1.3" }, "incompatible_version"),
    labelled({ type: "other", version: "1.2" }, "unknown_message_type"),
  ];
  return { ...subject, trials: () => [...trials, ...subject.trials()] };
}

describe(`${languages.join(", ")} and the evaluator agree`, () => {
  const groups: Record<string, Subject[]> = {
    ...Object.fromEntries(cases.map((entry) => [entry.description, subjectsOf([entry], 150)])),
    "Random schemas": randomSubjects(),
    "Fuzzed bytes": [fuzzSubject()],
    "A strict contract, with versions varied": [strictSubject()],
    "Types and constants that take the usual names of functions": [subjectAt("clashes")],
    Lifecycles: [subjectAt("lifecycles")],
    Secrets: [subjectAt("secrets")],
  };
  const tallies = new Map<string, Tally>();

  // One build serves them all.
  beforeAll(() =>
    withBuilds(Object.values(groups).flat(), { languages }, async (builds) => {
      expect(builds.flatMap(({ findings }) => findings)).toEqual([]);
      for (const [name, subjects] of Object.entries(groups)) tallies.set(name, await compare(subjects, builds));
    }),
  );

  test.each(Object.keys(groups))("%s", (name) => {
    const { findings, accepted, inputs } = tallies.get(name)!;
    expect(findings.slice(0, 3)).toEqual([]);
    expect(accepted).toBeGreaterThan(inputs / 20);
    expect(accepted).toBeLessThan(inputs);
  });

  test("some transitions are made, and some refused", () => {
    const { tried, made } = tallies.get("Lifecycles")!.transitions;
    expect(tried).toBe(3 * 150);
    expect(made).toBeGreaterThan(tried / 4);
    expect(made).toBeLessThan(tried * 0.8);
  });

  test("Ajv has a say on the random schemas and the strict contract", () => {
    expect(tallies.get("Random schemas")!.checkedByAjv).toBeGreaterThan(300);
    expect(tallies.get("A strict contract, with versions varied")!.checkedByAjv).toBeGreaterThan(300);
  });
});
