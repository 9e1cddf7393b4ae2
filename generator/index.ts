/** Tercet as a library. Its functions throw `FaultError` for a faulty contract, and `UsageError` for a wrong request. */

export { FaultError, UsageError, type Fault } from "./load/fault.js";
export { canonical, type Json, type JsonObject } from "./load/json.js";
export { contractFromText, findContracts, loadContract } from "./load/index.js";
export type { Contract, Output, Settings } from "./load/contract.js";

export { compile } from "./compile.js";
export type { Model, NamedType, Shape } from "./model/model.js";

export { generateOutput } from "./targets/index.js";
export type { GeneratedFile, Request, Target } from "./targets/target.js";
export type {
  ContractView,
  FieldView,
  ItemView,
  MemberView,
  NotesView,
  ShapeView,
  TypeView,
  VariantView,
} from "./targets/own/view.js";

export type { OutputFolder } from "./output/compare.js";
export type { Drift } from "./output/drift.js";
export { generate, type GenerateOptions, type Generation } from "./output/generate.js";
export { init, type InitOptions, type InitStep } from "./output/init.js";
export { watch, type Watcher, type WatchOptions } from "./output/watch.js";

export {
  ContractError,
  createEvaluator,
  readJson,
  type ContractIssue,
  type ContractResult,
  type Evaluator,
} from "./evaluate/index.js";

export { validateExamples, type ExampleValidation } from "./documents/examples.js";
export { hashDocument } from "./documents/hash.js";
export { createMigrator, type MigratedBatch, type Migrator } from "./documents/migrate.js";
export type { Tally } from "./documents/judge.js";
export type { DocumentSource } from "./documents/read.js";
export type { LocatedIssue, Refusal } from "./documents/refusal.js";
export { createValidator, type ValidateOptions, type Validation, type Validator } from "./documents/validate.js";

export { inferSchema, type InferOptions } from "./infer/index.js";
export { createSampler, type Sampler } from "./samples/index.js";
export { verifyCases, verifyContracts, type Report as VerifyReport, type VerifyOptions } from "./verify/index.js";
export { findBreakingChanges, type BreakingOptions, type Change, type ContractReport } from "./compat/index.js";
export { lintContract, type LintFinding } from "./lint/index.js";
