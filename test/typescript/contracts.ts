import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { compile } from "../../generator/compile.js";
import { createEvaluator, type ContractResult } from "../../generator/evaluate/index.js";
import type { Output, Settings } from "../../generator/load/contract.js";
import { contractFromText } from "../../generator/load/index.js";
import type { GeneratedFile } from "../../generator/targets/target.js";
import { generateOutput } from "../../generator/targets/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";

/** The evaluator's functions for the root of one schema. */
export function evaluatorOf(schema: object, settings: Partial<Settings> = {}) {
  const model = compile(contractFromText("subject", JSON.stringify(schema), { settings }));
  const evaluator = createEvaluator(model);
  const root = model.root!;
  return {
    parse: (text: string) => evaluator.parse(root, text),
    is: (value: unknown) => evaluator.is(root, value),
    validate: (value: unknown) => evaluator.validate(root, value),
    encode: (value: unknown) => evaluator.encode(root, value),
    redact: (value: unknown) => evaluator.redact(root, value),
  };
}

/** `"ok"`, or the code and then the path and keyword of each issue. */
export function summary(result: ContractResult<unknown>): string {
  if (result.ok) return "ok";
  return [result.error.code, ...result.error.issues.map(({ path, keyword }) => `${path} ${keyword}`.trim())].join(", ");
}

export async function generate(
  schema: object,
  settings: Partial<Settings> = {},
  options: Partial<Output> = {},
): Promise<GeneratedFile[]> {
  const contract = contractFromText("subject", JSON.stringify(schema), { settings });
  return generateOutput({ contract, model: compile(contract), output: { target: "typescript", ...options } });
}

/** A script that declares `api`, with all that the files export. */
export function bundleOf(files: GeneratedFile[]): string {
  const dir = mkdtempSync(join(tmpdir(), "tercet-bundle-"));
  try {
    writeFiles(dir, files);
    const options = { bundle: true, format: "iife", globalName: "api", write: false } as const;
    return buildSync({ entryPoints: [join(dir, "index.ts")], ...options }).outputFiles[0]!.text;
  } finally {
    rmSync(dir, { recursive: true });
  }
}
