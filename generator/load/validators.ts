import { createRequire } from "node:module";
import type { Ajv, Options, ValidateFunction } from "ajv";
import { META_SCHEMA_IDS } from "./dialect.js";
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
export type ValidatorName = Draft | "contract" | "keywords";

export const VALIDATOR_NAMES = [...Object.keys(AJV_MODULES), "contract", "keywords"] as ValidatorName[];

/** The bundle replaces this module with the source of what it compiles, which saves each run a tenth of a second. */
export function compileValidator(name: ValidatorName, options?: Options): { validate: ValidateFunction; ajv?: Ajv } {
  const published = name === "contract" || name === "keywords";
  const Compiler = require(AJV_MODULES[published ? "draft7" : name]) as typeof Ajv;
  const ajv = new Compiler({ ...OPTIONS, meta: !published, ...options });
  const path = published
    ? packagePath("generator/load/published", `${name}.schema.json`)
    : metaSchemaPath(META_SCHEMA_IDS[name])!;
  const known = published ? undefined : ajv.getSchema(META_SCHEMA_IDS[name]);
  return { validate: (known as ValidateFunction | undefined) ?? ajv.compile(require(path) as object), ajv };
}
