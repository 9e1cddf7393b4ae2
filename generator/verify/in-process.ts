import { ContractError, createEvaluator, type ContractResult, type Evaluator } from "../evaluate/index.js";
import { canonical, type Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Model } from "../model/model.js";
import { reasonOf } from "./finding.js";
import type { Job, Outcome, Trial } from "./trial.js";

const evaluators = new WeakMap<Model, Evaluator>();

/** What the evaluator behind the other commands makes of a trial. */
export function evaluateJob({ subject: { model }, trial }: Job): Outcome {
  const { type, operation } = trial;
  try {
    const evaluator = remember(evaluators, model, () => createEvaluator(model));
    const result = valueOf(evaluator, trial);
    if (!result.ok) return result.error.toJSON();
    const { value } = result;
    if (operation === "redact") return { encoded: canonical(evaluator.redact(type, value)) };
    const encoded = evaluator.encode(type, value);
    return operation === "parse" ? { encoded, variants: evaluator.variants(type, value) } : { encoded };
  } catch (error) {
    // Canonical text can be longer than the input, and so too long to encode.
    const isTooLong = error instanceof ContractError && error.code === "limit_exceeded";
    return isTooLong ? error.toJSON() : { broken: reasonOf(error) };
  }
}

function valueOf(evaluator: Evaluator, { type, operation, input }: Trial): ContractResult<Json> {
  if (operation === "migrate") return evaluator.migrate(input);
  if (operation !== "transition") return evaluator.parse(type, input);
  const [valueText, to, contextText] = Buffer.from(input).toString().split("\n") as [string, string, string];
  const value = evaluator.parse(type, valueText);
  if (!value.ok) return value;
  const context = type.transition!.context && evaluator.parse(type.transition!.context, contextText);
  return context?.ok === false ? context : evaluator.transition(type, value.value, JSON.parse(to), context?.value);
}
