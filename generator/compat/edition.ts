import { strictVersions } from "../checks/keywords/versions.js";
import { digest } from "../checks/names.js";
import type { Step } from "../checks/plan.js";
import { compile, compileSchemas } from "../compile.js";
import { mapContracts } from "../contracts.js";
import { createEvaluator, explainEntries, type ContractIssue, type Evaluator } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import type { Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Model, NamedType } from "../model/model.js";
import { createSampler, type Sampler } from "../samples/index.js";

/** One side of a comparison. What runs it is built when first needed: an unchanged contract needs little. */
export interface Edition {
  contract: Contract;
  model: Model;
  evaluator(): Evaluator;
  sampler(): Sampler;
  /** Under `strict`: the issues of a value where it stands in a message of that version. */
  issuesUnder(version: string, type: NamedType, value: Json): readonly ContractIssue[];
}

export function editionOf(contract: Contract): Edition {
  const model = compile(contract);
  let evaluator: Evaluator | undefined;
  let sampler: Sampler | undefined;
  const explainers = new Map<string, (value: Json) => readonly ContractIssue[]>();

  function explainerUnder(version: string, type: NamedType): (value: Json) => readonly ContractIssue[] {
    const versions = strictVersions(contract.settings);
    // Where an edition lacks the version, its messages are of its own.
    const place = versions.includes(version) ? versions.indexOf(version) : versions.length - 1;
    const { accept } = compileSchemas(contract, [type.schemas])[0]!;
    const steps: Step[] = [{ op: "call", check: accept, version: place }];
    const check = { name: `${accept.name}${digest(version)}`, steps, memoised: false, rare: false };
    return explainEntries([{ accept: check, stages: [{ code: "validation_error", check }] }])[0]!;
  }

  return {
    contract,
    model,
    evaluator: () => (evaluator ??= createEvaluator(model)),
    sampler: () => (sampler ??= createSampler(contract, model, 1)),
    issuesUnder: (version, type, value) =>
      remember(explainers, `${version} ${type.name}`, () => explainerUnder(version, type))(value),
  };
}

export function editionsAt(path: string): Edition[] {
  return mapContracts(path, editionOf);
}
