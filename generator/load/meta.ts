import type { ErrorObject, ValidateFunction } from "ajv";
import { remember } from "./memo.js";
import { compileValidator, type ValidatorName } from "./validators.js";

const validators = new Map<ValidatorName, ValidateFunction>();

/** What a draft's meta-schema, or one of Tercet's published schemas, finds wrong with `value`. */
export function schemaErrors(name: ValidatorName, value: unknown): ErrorObject[] {
  const validate = remember(validators, name, () => compileValidator(name).validate);
  return validate(value) ? [] : validate.errors!;
}
