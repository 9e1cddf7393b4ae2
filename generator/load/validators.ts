import { createRequire } from "node:module";
import type { Ajv, ErrorObject, Options, ValidateFunction } from "ajv";
import { META_SCHEMA_IDS } from "./dialect.js";
import { remember } from "./maps.js";
import { metaSchemaPath } from "./meta-files.js";
import { packagePath } from "./package.js";
import type { Draft } from "./schema.js";

const require = createRequire(import.meta.url);

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  validateFormats: false,
  validateSchema: false,
  code: { optimize: false },
};

const AJV_MODULES: Record<Draft, string> = {
  draft4: "ajv-draft-04",
  draft6: "ajv",
  draft7: "ajv",
  "draft2019-09": "ajv/dist/2019.js",
  "draft2020-12": "ajv/dist/2020.js",
};

/** A draft's meta-schema, or one of Tercet's published schemas. */
type ValidatorName = Draft | "contract" | "keywords";

/** Each is a constant, made on first use since it takes a tenth of a second. */
const validators = new Map<ValidatorName, ValidateFunction>();

/** What a draft's meta-schema, or one of Tercet's published schemas, finds wrong with `value`. */
export function schemaErrors(name: ValidatorName, value: unknown): ErrorObject[] {
  const validate = remember(validators, name, () => compileValidator(name));
  return validate(value) ? [] : validate.errors!;
}

function compileValidator(name: ValidatorName): ValidateFunction {
  const published = name === "contract" || name === "keywords";
  const Compiler = require(AJV_MODULES[published ? "draft7" : name]) as typeof Ajv;
  const ajv = new Compiler({ ...OPTIONS, meta: !published });
  if (published) return ajv.compile(require(packagePath("generator/load/published", `${name}.schema.json`)) as object);
  const id = META_SCHEMA_IDS[name];
  return (ajv.getSchema(id) as ValidateFunction | undefined) ?? ajv.compile(require(metaSchemaPath(id)!) as object);
}
