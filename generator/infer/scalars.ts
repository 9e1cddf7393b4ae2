import { contractFromText } from "../load/index.js";
import type { Json, JsonObject } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { createOracle } from "../samples/oracle.js";

const CANDIDATES: JsonObject[] = [
  // Only formats that text seldom has by chance.
  ...["date-time", "date", "uuid", "email", "uri"].map((format) => ({ type: "string", format })),
  { type: "integer" },
  { type: "integer", format: "int64" },
  { type: "integer", format: "uint64" },
];

/** The formatted string, or the narrowest kind of integer, that all of `values` are, if any. */
export type ScalarJudge = (values: Json[]) => JsonObject | undefined;

/** Asks the plan itself, so that a format is only ever inferred where it would be accepted. */
export function createScalarJudge(): ScalarJudge {
  const contract = contractFromText("scalars", JSON.stringify({ anyOf: CANDIDATES }));
  const schemas = contract.declared[0]!.anyOf!;
  const holds = createOracle(contract, schemas);
  const fits = (schema: Schema, value: Json): boolean =>
    holds(schema, value) && (schema.format !== "uri" || String(value).includes("://"));
  return (values) =>
    CANDIDATES.find((_, index) => values.length > 0 && values.every((value) => fits(schemas[index]!, value)));
}
