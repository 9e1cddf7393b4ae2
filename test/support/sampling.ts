import { compile } from "../../generator/compile.js";
import { createEvaluator, type Evaluator } from "../../generator/evaluate/index.js";
import type { Contract } from "../../generator/load/contract.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical, type Json } from "../../generator/load/json.js";
import type { NamedType } from "../../generator/model/model.js";
import { createSampler, type Sampler } from "../../generator/samples/index.js";

export interface Sampling {
  contract: Contract;
  type: NamedType;
  sampler: Sampler;
  evaluator: Evaluator;
}

export function samplingOf(schema: Json, seed = 1): Sampling {
  return samplingFrom(contractFromText("subject", canonical(schema)), seed);
}

/** For the contract's root. */
export function samplingFrom(contract: Contract, seed = 1): Sampling {
  const model = compile(contract);
  return {
    contract,
    type: model.root!,
    sampler: createSampler(contract, model, seed),
    evaluator: createEvaluator(model),
  };
}

export function times<Item>(count: number, make: () => Item): Item[] {
  return Array.from({ length: count }, make);
}
