import { evaluateSchemas } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import type { Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";

/** Whether a value satisfies one schema of the graph. */
export type Holds = (schema: Schema, value: Json) => boolean;

/** Asks the plan, so that sampling only guesses at what keywords mean, and never decides it. */
export function createOracle(contract: Contract, schemas: Schema[]): Holds {
  const conjunctions = schemas.map((schema) => [schema]);
  const accepts = evaluateSchemas(contract, conjunctions);
  const bySchema = new Map(schemas.map((schema, index) => [schema, accepts[index]!]));

  function holds(schema: Schema, value: Json): boolean {
    // The plan has no check for a schema made up while sampling. Only its `never` and `not` must be met; the rest steers.
    return bySchema.get(schema)?.(value) ?? !(schema.never || (schema.not && holds(schema.not, value)));
  }
  return holds;
}
