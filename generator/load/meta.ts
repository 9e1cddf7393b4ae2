import type { ErrorObject, ValidateFunction } from "ajv";
import type { Draft } from "./schema.js";
import { compileValidator, type ValidatorName } from "./validators.js";

export { metaSchemaPath } from "./meta-files.js";

const validators = new Map<ValidatorName, ValidateFunction>();

function errorsOf(name: ValidatorName, value: unknown): ErrorObject[] {
  let validate = validators.get(name);
  if (validate === undefined) validators.set(name, (validate = compileValidator(name).validate));
  return validate(value) ? [] : validate.errors!;
}

/** What the draft's meta-schema finds wrong with `schema`. */
export function metaSchemaErrors(draft: Draft, schema: unknown): ErrorObject[] {
  return errorsOf(draft, schema);
}

/** What one of Tercet's published schemas finds wrong with `value`. */
export function publishedSchemaErrors(name: "contract" | "keywords", value: unknown): ErrorObject[] {
  return errorsOf(name, value);
}
