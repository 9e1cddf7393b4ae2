import { expect, test } from "vitest";
import { contractFromText } from "../../generator/load/index.js";
import { caseSubjects } from "../../generator/verify/cases.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { evaluateJob } from "../../generator/verify/in-process.js";
import { judge, type Judgement } from "../../generator/verify/judge.js";
import type { Outcome } from "../../generator/verify/trial.js";

const DRAFT7 = "http://json-schema.org/draft-07/schema#";

/** What comes of an unlabelled input, if every language gives `outcome`, or else the evaluator's own. */
function judged(schema: object, text: string, outcome?: Outcome): Judgement {
  const entry = { file: "case", description: "", schema: JSON.stringify(schema), settings: {}, tests: [] };
  const subject = caseSubjects([entry], { samples: 0, seed: 1 }).subjects[0]!;
  const job = {
    subject,
    trial: { origin: "", type: subject.types[0]!, operation: "parse" as const, input: Buffer.from(text) },
  };
  return judge(job, { evaluator: outcome ?? evaluateJob(job) });
}

test("Ajv objects to a wrong verdict that all languages share", () => {
  const refusal = { code: "validation_error", issues: [] };
  expect(judged({ maximum: 3 }, "4", { encoded: "4" }).problem).toEqual({
    kind: "ajv",
    reason: "Ajv finds it invalid",
  });
  expect(judged({ maximum: 3 }, "2", refusal).problem).toEqual({ kind: "ajv", reason: "Ajv finds it valid" });
});

test("output that is not the input's value is a finding", () => {
  expect(judged({}, '{"a":1}', { encoded: "{}" }).problem?.kind).toBe("changed");
});

test.each([
  ["a format", { not: { format: "date" } }, '"soon"'],
  ["an open enum", { type: "string", enum: ["a"], "x-open": true }, '"b"'],
  ["a rule", { type: "integer", "x-rules": [{ id: "big", rule: "self > 5" }] }, "1"],
  ["a keyword of a later draft", { $schema: "http://json-schema.org/draft-04/schema#", const: 1 }, "2"],
])("%s raises no false alarm", (_, schema, text) => {
  expect(judged(schema, text)).toEqual({ problem: undefined, askedAjv: true });
});

test.each([
  ["a decimal multipleOf", { multipleOf: 0.01 }, "0.07"],
  ["nullable", { type: "string", nullable: true }, "null"],
  [
    "siblings of an old $ref",
    { $schema: DRAFT7, items: { $ref: "#/definitions/a", maximum: 1 }, definitions: { a: {} } },
    "[2]",
  ],
  ["unevaluatedItems", { contains: { const: 1 }, unevaluatedItems: false }, "[1,2]"],
  ["a key of a built-in", { additionalProperties: false }, '{"__proto__":1}'],
  ["an integer past the safe range", { type: "integer" }, "1e30"],
  ["text that is not JSON", {}, '"\\ud800"'],
])("Ajv has no say on %s", (_, schema, text) => {
  expect(judged(schema, text)).toEqual({ problem: undefined, askedAjv: false });
});

test("null raises no false alarm on what a nullable union otherwise holds", () => {
  const schema = { oneOf: [{ type: "string" }, { type: "null" }, { type: "array" }] };
  const subject = contractSubject(contractFromText("choice", JSON.stringify(schema)), { samples: 0, seed: 1 });
  const verdicts = subject.types.map((type) => {
    const job = { subject, trial: { origin: "", type, operation: "parse" as const, input: Buffer.from("null") } };
    const evaluator = evaluateJob(job);
    return [type.name, "encoded" in evaluator, judge(job, { evaluator }).problem];
  });
  expect(verdicts).toEqual([
    ["Choice", true, undefined],
    ["ChoiceValue", false, undefined],
  ]);
});
