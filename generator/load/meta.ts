import { createRequire } from "node:module";
import type { Ajv, ErrorObject, Options, ValidateFunction } from "ajv";
import { META_SCHEMA_IDS } from "./dialect.js";
import type { Draft } from "./schema.js";
import { packagePath } from "./package.js";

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

const validators = new Map<string, ValidateFunction>();

function errorsOf(name: string, value: unknown, create: () => ValidateFunction): ErrorObject[] {
  let validate = validators.get(name);
  if (validate === undefined) validators.set(name, (validate = create()));
  return validate(value) ? [] : validate.errors!;
}

function createAjv(draft: Draft, options?: Options): Ajv {
  return new (require(AJV_MODULES[draft]) as typeof Ajv)({ ...OPTIONS, ...options });
}

/** What the draft's meta-schema finds wrong with `schema`. */
export function metaSchemaErrors(draft: Draft, schema: unknown): ErrorObject[] {
  return errorsOf(draft, schema, () => {
    const ajv = createAjv(draft);
    return (
      ajv.getSchema(META_SCHEMA_IDS[draft]) ?? ajv.compile(require(metaSchemaPath(META_SCHEMA_IDS[draft])!) as object)
    );
  });
}

/** What one of Tercet's published schemas finds wrong with `value`. */
export function publishedSchemaErrors(name: "contract" | "keywords", value: unknown): ErrorObject[] {
  return errorsOf(name, value, () =>
    createAjv("draft7", { meta: false }).compile(
      require(packagePath("generator/load/published", `${name}.schema.json`)) as object,
    ),
  );
}

/** The file of a standard meta-schema, among those that Ajv ships. */
export function metaSchemaPath(uri: string): string | undefined {
  const [, old, draft, part] =
    /^https?:\/\/json-schema\.org\/(?:draft-0([467])\/schema|draft\/(2019-09|2020-12)\/(schema|meta\/[a-z-]+))$/.exec(
      uri,
    ) ?? [];
  if (old === undefined && draft === undefined) return undefined;
  const file = old === undefined ? `json-schema-${draft}/${part}.json` : `json-schema-draft-0${old}.json`;
  try {
    return require.resolve(`${old === "4" ? "ajv-draft-04" : "ajv"}/dist/refs/${file}`);
  } catch {
    return undefined;
  }
}
