import * as runtime from "../../templates/typescript/runtime/index.js";
import type { ContractResult } from "../../templates/typescript/runtime/index.js";
import type { Entry } from "../checks/plan.js";
import { compileSchemas } from "../compile.js";
import type { Contract } from "../load/contract.js";
import { canonical, type Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { DEFAULT_MAX_BYTES } from "../load/settings.js";
import type { Model, NamedType } from "../model/model.js";
import {
  type CheckProgram,
  entryName,
  functionBody,
  lifecycleName,
  MIGRATION,
  printChoices,
  printEntries,
  printModel,
  redactionName,
} from "../targets/typescript/program.js";
import { type Choices, type Choose, countVariants } from "./variants.js";

export { ContractError } from "../../templates/typescript/runtime/index.js";
export type { ContractIssue, ContractResult } from "../../templates/typescript/runtime/index.js";

/** The API of the generated TypeScript, in process. It runs the same printed checks on the same runtime. */
export interface Evaluator {
  parse(type: NamedType, input: string | Uint8Array): ContractResult<Json>;
  validate(type: NamedType, value: unknown): ContractResult<Json>;
  is(type: NamedType, value: unknown): boolean;
  /** Throws `ContractError`. */
  encode(type: NamedType, value: unknown): string;
  /** Only for a model with an envelope. */
  migrate(input: string | Uint8Array): ContractResult<Json>;
  /** Only for a type with a lifecycle. */
  transition(type: NamedType, value: unknown, to: unknown, context?: unknown): ContractResult<Json>;
  /** Only for a type that has `redact`. Throws `ContractError`. */
  redact(type: NamedType, value: unknown): Json;
  /** For a valid value: how often it holds each variant, at any depth, as `Union.Variant`. */
  variants(type: NamedType, value: Json): Record<string, number>;
}

export function createEvaluator(model: Model): Evaluator {
  const exported = load(printModel(model));
  const find = <T>(name: string): T => {
    if (!exported.has(name)) throw new TypeError(`The ${model.name} contract has no ${name}.`);
    return exported.get(name) as T;
  };
  const entries = new Map(model.types.map((type) => [type.name, find<runtime.Entry>(entryName(type))]));
  const entryOf = (type: NamedType): runtime.Entry => entries.get(type.name) ?? find(entryName(type));
  let choices: Choices | undefined;
  return {
    parse: (type, input) => runtime.parse(entryOf(type), input),
    validate: (type, value) => runtime.validate(entryOf(type), value),
    is: (type, value) => runtime.accepts(entryOf(type), value),
    encode: (type, value) => runtime.encode(entryOf(type), value),
    migrate: (input) => runtime.migrate(find(MIGRATION), input),
    transition: (type, value, to, context) => runtime.transition(find(lifecycleName(type)), value, to, context),
    redact: (type, value) => runtime.redact(entryOf(type), find(redactionName(type)), value) as Json,
    variants(type, value) {
      choices ??= loadChoices(model);
      let counts: Record<string, number> = {};
      // Choosing a variant runs checks, and those work only inside a run of the runtime.
      runtime.passes(() => {
        counts = countVariants(choices!, type, value);
        return true;
      }, value);
      return counts;
    },
  };
}

/** For each list of schemas, the verdict that parsing would give a value's text: a wide integer may stand for a double. */
export function evaluateSchemas(contract: Contract, conjunctions: Schema[][]): ((value: unknown) => boolean)[] {
  return loadEntries(compileSchemas(contract, conjunctions)).map((entry) => (value) => {
    if (runtime.accepts(entry, value)) return true;
    return entry.round !== undefined && runtime.run.metBigint && runtime.parse(entry, runtime.canonical(value)).ok;
  });
}

/** For each entry, the issues that parsing would give a value's text. */
export function explainEntries(entries: Entry[]): ((value: Json) => readonly runtime.ContractIssue[])[] {
  return loadEntries(entries).map((entry) => (value) => {
    const result = runtime.parse(entry, canonical(value));
    return result.ok ? [] : result.error.issues;
  });
}

/** Reads a document by the wire rules, with no schema. */
export function readJson(input: string | Uint8Array, maxBytes = DEFAULT_MAX_BYTES): ContractResult<Json> {
  const reading = runtime.read(input, maxBytes);
  return reading.ok ? { ok: true, value: reading.value as Json } : reading;
}

/** For each union, the function that finds the variant of a valid value. */
export function loadChoices({ types }: Model): Choices {
  const unions = types.map(({ definition }) => definition).filter((definition) => definition.kind === "union");
  const functions = [...load(printChoices(unions)).values()] as Choose[];
  return new Map(unions.map((union, index) => [union, functions[index]!]));
}

function loadEntries(entries: Entry[]): runtime.Entry[] {
  const [_limits, ...loaded] = load(printEntries(entries)).values();
  return loaded as runtime.Entry[];
}

function load(program: CheckProgram): Map<string, unknown> {
  const { exports } = program;
  const source = functionBody(program, `[${exports.map(({ name }) => name).join(", ")}]`);
  const values = new Function("runtime", source)(runtime) as unknown[];
  return new Map(exports.map(({ name }, index) => [name, values[index]]));
}
