import { compileSchemas } from "../compile.js";
import { DEFAULT_PATH, mapContracts } from "../contracts.js";
import { type ContractIssue, explainEntries } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { type Example, examplesIn } from "../load/examples.js";
import { faultAt, within } from "../load/fault.js";
import { pathOf } from "../load/json.js";
import type { Refusal } from "./refusal.js";

/** How many examples the contracts have, and those that their schemas refuse. */
export interface ExampleValidation {
  count: number;
  refusals: Refusal[];
}

/** Checks the examples in the contracts at `schemas`, each against the schema or the body that it illustrates. */
export function validateExamples({ schemas = DEFAULT_PATH }: { schemas?: string } = {}): ExampleValidation {
  const judged = mapContracts(schemas, (contract) => judgeExamples(contract, examplesIn(contract))).flat();
  const refusals = judged
    .filter(({ issues }) => issues.length > 0)
    .map(({ place, issues }): Refusal => {
      const lineAt = (pointer: string): number => faultAt(within(place, ...pathOf(pointer)), "", "").line;
      const located = issues.map((issue) => ({ ...issue, line: lineAt(issue.path) }));
      return { file: place.file.path, line: lineAt(""), code: "validation_error", issues: located };
    });
  return { count: judged.length, refusals };
}

export function judgeExamples(
  contract: Contract,
  examples: Example[],
): (Example & { issues: readonly ContractIssue[] })[] {
  const schemas = [...new Set(examples.map(({ schema }) => schema))];
  const entries = compileSchemas(
    contract,
    schemas.map((schema) => [schema]),
  );
  const explainers = new Map(explainEntries(entries).map((explain, index) => [schemas[index]!, explain]));
  return examples.map((example) => ({ ...example, issues: explainers.get(example.schema)!(example.value) }));
}
