import { compile } from "../compile.js";
import { createEvaluator } from "../evaluate/index.js";
import { contractFromText } from "../load/index.js";
import type { Json, JsonObject } from "../load/json.js";

/** Only formats that text seldom has by chance. */
const STRINGS = ["date-time", "date", "uuid", "email", "uri"].map((format) => ({ type: "string", format }));
const INTEGERS: JsonObject[] = [
  { type: "integer" },
  { type: "integer", format: "int64" },
  { type: "integer", format: "uint64" },
];

export interface ScalarJudge {
  /** The formatted string that all of `values` are, if any. */
  strings(values: Json[]): JsonObject | undefined;
  /** The narrowest kind of number that holds all of `values`. */
  numbers(values: Json[]): JsonObject;
}

/** Asks the evaluator itself, so that a format is only ever inferred where it would be accepted. */
export function createScalarJudge(): ScalarJudge {
  const candidates: JsonObject[] = [...STRINGS, ...INTEGERS];
  const $defs = Object.fromEntries(candidates.map((schema, index) => [`T${index}`, schema]));
  const model = compile(contractFromText("scalars", JSON.stringify({ $defs })));
  const evaluator = createEvaluator(model);
  const fitting = (values: Json[]) => (schema: JsonObject) => {
    const type = model.types.find(({ name }) => name === `T${candidates.indexOf(schema)}`)!;
    return values.every(
      (value) => evaluator.is(type, value) && (schema.format !== "uri" || String(value).includes("://")),
    );
  };
  return {
    strings: (values) => (values.length === 0 ? undefined : STRINGS.find(fitting(values))),
    numbers: (values) => INTEGERS.find(fitting(values)) ?? { type: "number" },
  };
}
