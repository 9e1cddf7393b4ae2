import { createEvaluator } from "../evaluate/index.js";
import { canonical } from "../load/json.js";
import type { Model } from "../model/model.js";
import { reasonOf } from "./finding.js";
import type { Job, Outcome } from "./trial.js";

type Evaluator = ReturnType<typeof createEvaluator>;

const evaluators = new WeakMap<Model, Evaluator>();

/** What the evaluator behind the other commands makes of a trial. */
export function evaluateJob({ subject: { model }, trial: { type, operation, input } }: Job): Outcome {
  try {
    if (!evaluators.has(model)) evaluators.set(model, createEvaluator(model));
    const evaluator = evaluators.get(model)!;
    const result = operation === "migrate" ? evaluator.migrate(input) : evaluator.parse(type, input);
    if (!result.ok) return refusal(result.error);
    const { value } = result;
    return {
      encoded: operation === "redact" ? canonical(evaluator.redact(type, value)) : evaluator.encode(type, value),
    };
  } catch (error) {
    // Canonical text can be longer than the input, and so too long to encode.
    const tooLong = (error as { code?: unknown }).code === "limit_exceeded";
    return tooLong ? refusal(error as object) : { broken: reasonOf(error) };
  }
}

function refusal(error: object): Outcome {
  return JSON.parse(JSON.stringify(error));
}
