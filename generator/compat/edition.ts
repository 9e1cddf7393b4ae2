import { compile } from "../compile.js";
import { createEvaluator, type Evaluator } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { findContracts, loadContract } from "../load/index.js";
import type { Model } from "../model/model.js";
import { createSampler, type Sampler } from "../samples/index.js";

/** One side of a comparison. What runs it is built when first needed: an unchanged contract needs little. */
export interface Edition {
  contract: Contract;
  model: Model;
  evaluator(): Evaluator;
  sampler(): Sampler;
}

export function editionOf(contract: Contract): Edition {
  const model = compile(contract);
  let evaluator: Evaluator | undefined;
  let sampler: Sampler | undefined;
  return {
    contract,
    model,
    evaluator: () => (evaluator ??= createEvaluator(model)),
    sampler: () => (sampler ??= createSampler(contract, model, 1)),
  };
}

export function editionsAt(path: string): Edition[] {
  return findContracts(path).map((found) => editionOf(loadContract(found)));
}
