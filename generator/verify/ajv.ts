import { pathToFileURL } from "node:url";
import { createContext, Script } from "node:vm";
import { Ajv, type AnySchema, type Options, type ValidateFunction } from "ajv";
import AjvDraft4 from "ajv-draft-04";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { isSynthetic } from "../checks/conjunction.js";
import type { Contract } from "../load/contract.js";
import type { SourceFile } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import { type Json, canonical, isObject, pointerOf, valueAt, valuesIn } from "../load/json.js";
import { remember } from "../load/maps.js";
import { toRegExp } from "../load/regex.js";
import { type Draft, type Schema, asWritten } from "../load/schema.js";
import { subschemas, keysNamedBy } from "../load/subschemas.js";
import { isWithin, wayTo } from "../output/paths.js";

type Validator = Pick<Ajv, "addSchema" | "getSchema" | "removeKeyword">;

const OPTIONS: Options = {
  strict: false,
  logger: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  inlineRefs: false,
  // Its early exits keep a stale result in `contains`, and skip keywords after a short tuple.
  allErrors: true,
  messages: false,
  code: { optimize: false, regExp: Object.assign((source: string) => toRegExp(source), { code: "toRegExp" }) },
};

/** For each draft, Ajv's class and the keywords that it enforces though the draft lacks them. */
const DIALECTS: Record<Draft, { create: () => Validator; foreign: string[] }> = {
  draft4: { create: () => new AjvDraft4.default(OPTIONS), foreign: ["const", "contains", "propertyNames", "if"] },
  draft6: { create: () => new Ajv(OPTIONS), foreign: ["id", "if"] },
  draft7: { create: () => new Ajv(OPTIONS), foreign: ["id"] },
  "draft2019-09": { create: () => new Ajv2019(OPTIONS), foreign: ["id"] },
  "draft2020-12": { create: () => new Ajv2020(OPTIONS), foreign: ["id"] },
};

const MISREAD_KEYWORDS = [
  "$dynamicRef",
  "$recursiveRef",
  "unevaluatedItems",
  "unevaluatedProperties",
  "nullable",
  "$async",
];
const INERT_KEYWORDS = /^(?:\$ref|\$schema|\$comment|\$defs|definitions|title|description|default|examples|x-.*)$/;

/** Ajv takes exponential time on some recursive unions and patterns. */
const PATIENCE_MS = 2000;
const deadlineContext = createContext({ task: undefined });
const runTask = new Script("task()");

/**
 * Ajv's verdict on whether a value satisfies all of some schemas, as plain JSON Schema with formats off. It reads the
 * source files and not our graph. It has no opinion where it is known to be wrong, can't load a schema, or takes too long.
 */
export function createAjvOpinion(contract: Contract): (schemas: Schema[], value: Json) => boolean | undefined {
  const instances = new Map<Draft, Validator>();
  const validators = new Map<Schema, ValidateFunction | undefined>();

  function validatorOf(schema: Schema): ValidateFunction | undefined {
    // A schema that the model made up is in no file.
    if (isSynthetic(schema) || !isTrusted(schema)) return undefined;
    const ajv = remember(instances, schema.draft, () => loadFiles(contract, schema.draft));
    const fragment = pointerOf(schema.place.path).split("/").map(encodeURIComponent).join("/");
    return ajv.getSchema(`${urlOf(contract, schema.place.file)}#${fragment}`);
  }

  function verdictOf(schema: Schema, value: Json): boolean | undefined {
    try {
      if (!validators.has(schema)) validators.set(schema, validatorOf(schema));
      const validate = validators.get(schema);
      if (validate === undefined) return undefined;
      deadlineContext.task = () => validate(value);
      return runTask.runInContext(deadlineContext, { timeout: PATIENCE_MS });
    } catch {
      validators.set(schema, undefined);
      return undefined;
    }
  }

  return (schemas, value) => {
    if (!isOrdinary(value)) return undefined;
    const verdicts = schemas.map((schema) => verdictOf(schema, value));
    return verdicts.includes(undefined) ? undefined : verdicts.every(Boolean);
  };
}

function loadFiles(contract: Contract, draft: Draft): Validator {
  const ajv = DIALECTS[draft].create();
  for (const keyword of DIALECTS[draft].foreign) ajv.removeKeyword(keyword);
  for (const file of new Set(contract.schemas.map(({ place }) => place.file))) {
    try {
      ajv.addSchema(JSON.parse(canonical(file.value)) as AnySchema, urlOf(contract, file));
    } catch {
      // It has the meta-schemas already. Any other file that it refuses costs us its opinion on the schemas that need it.
    }
  }
  return ajv;
}

function urlOf({ settings }: Contract, file: SourceFile): string {
  for (const [prefix, folder] of Object.entries(settings.remotes))
    if (isWithin(file.path, folder)) return prefix + wayTo(file.path, folder);
  return pathToFileURL(file.path).href;
}

function isTrusted(root: Schema): boolean {
  return [...reachable([root], subschemas)].every((schema) => schema.draft === root.draft && !isMisread(schema));
}

function isMisread(schema: Schema): boolean {
  if (schema.isAmended || schema.isCopy) return true;
  const written = asWritten(schema);
  if (!isObject(written)) return false;
  const keywords = Object.keys(written);
  const dialect = valueAt(schema.place.file.value, ["$schema"]);
  const hidesSiblings = keywords.includes("$ref") && !schema.draft.startsWith("draft20");
  return (
    keywords.some((keyword) => MISREAD_KEYWORDS.includes(keyword)) ||
    (hidesSiblings && !keywords.every((keyword) => INERT_KEYWORDS.test(keyword))) ||
    (typeof dialect === "string" && !dialect.includes("//json-schema.org/")) ||
    (schema.multipleOf !== undefined && !Number.isSafeInteger(schema.multipleOf)) ||
    // It looks for repeats only among the items that have the type given in `items`.
    (schema.uniqueItems === true && schema.prefixItems !== undefined) ||
    keysNamedBy(schema).includes("__proto__")
  );
}

/** Whether JavaScript's own numbers and objects do justice to the value. */
function isOrdinary(document: Json): boolean {
  return valuesIn(document).every((value) => {
    if (isObject(value)) return Object.keys(value).every((key) => !(key in Object.prototype));
    if (typeof value !== "number") return typeof value !== "bigint" && value !== "__proto__";
    return value === 0 || (Math.abs(value) > 1e-300 && Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  });
}
