import { didYouMean } from "../load/suggest.js";
import { outputError } from "./refusal.js";
import type { GeneratedFile, Request, Target } from "./target.js";

const typesOnly = async (): Promise<Target> => (await import("./quicktype/index.js")).typesOnly;

/** Loaded on demand, so that a run pays only for the targets that it uses. */
const TARGETS: Record<string, () => Promise<Target>> = {
  typescript: async () => (await import("./typescript/index.js")).typescript,
  rust: async () => (await import("./rust/index.js")).rust,
  go: async () => (await import("./go/index.js")).go,
  docs: async () => (await import("./docs/index.js")).docs,
  jsonschema: async () => (await import("./jsonschema/index.js")).jsonschema,
  python: typesOnly,
  kotlin: typesOnly,
  swift: typesOnly,
  csharp: typesOnly,
  java: typesOnly,
};

export function isBuiltInTarget(name: string): boolean {
  return Object.hasOwn(TARGETS, name);
}

/** The files of one output, in memory. One from the contract's own templates replaces the target's file of that name. */
export async function generateOutput(request: Request): Promise<GeneratedFile[]> {
  const { contract, output } = request;
  const builtIn = isBuiltInTarget(output.target);
  if (!builtIn && output.templates === undefined) {
    const names = Object.keys(TARGETS);
    const fix = didYouMean(
      output.target,
      names,
      `Use one of ${names.join(", ")}, or add "templates" to define your own.`,
    );
    throw outputError(contract, output, ["target"], `There is no target ${JSON.stringify(output.target)}.`, fix);
  }
  const files = builtIn ? await (await TARGETS[output.target]!())(request) : [];
  if (output.templates === undefined) return files;
  const own = (await import("./own/index.js")).ownFiles(request, output.templates, builtIn);
  const replaced = new Set(own.map(({ path }) => path));
  return [...files.filter(({ path }) => !replaced.has(path)), ...own];
}
