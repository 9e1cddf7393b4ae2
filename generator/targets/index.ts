import type { Contract, Output } from "../load/contract.js";
import { faultAt, FaultError, UsageError } from "../load/fault.js";
import type { JsonPath } from "../load/json.js";
import { didYouMean } from "../load/suggest.js";
import type { GeneratedFile, Request, Target } from "./target.js";

/** Loaded on demand, so that a run pays only for the targets that it uses. */
const TARGETS: Record<string, () => Promise<Target>> = {
  typescript: async () => (await import("./typescript/index.js")).typescript,
  rust: async () => (await import("./rust/index.js")).rust,
  go: async () => (await import("./go/index.js")).go,
};

/** The files of one output, in memory. */
export async function generateOutput(request: Request): Promise<GeneratedFile[]> {
  const { contract, output } = request;
  if (Object.hasOwn(TARGETS, output.target)) return (await TARGETS[output.target]!())(request);
  const names = Object.keys(TARGETS);
  const fix = didYouMean(
    output.target,
    names,
    `Use one of ${names.join(", ")}, or add "templates" to define your own.`,
  );
  throw outputError(contract, output, ["target"], `There is no target ${JSON.stringify(output.target)}.`, fix);
}

/** A fault at an output's entry in `contract.json`, or a usage error if the output is a default one. */
export function outputError(contract: Contract, output: Output, at: JsonPath, message: string, fix: string): Error {
  const file = contract.settingsFile;
  if (file === undefined) return new UsageError(`${contract.name}: ${message} ${fix}`);
  const path = ["outputs", contract.settings.outputs.indexOf(output), ...at];
  return new FaultError([faultAt({ file, path }, message, fix)]);
}
