import { compile, compileWithoutForms } from "../compile.js";
import type { Output } from "../load/contract.js";
import { remember } from "../load/maps.js";
import { didYouMean } from "../load/suggest.js";
import type { Model } from "../model/model.js";
import { variantsIn } from "../model/references.js";
import { type Code, declarationsIn } from "./docs/code.js";
import { type OutputOwner, outputError } from "./refusal.js";
import type { GeneratedFile, Request, Target } from "./target.js";

const typesOnly: Target = async (request) => (await import("./quicktype/index.js")).typesOnly(withoutForms(request));

function withoutForms(request: Request): Request {
  const hasForms = request.model.types.flatMap(variantsIn).some(({ form }) => form);
  return hasForms ? { ...request, model: compileWithoutForms(request.contract) } : request;
}

/** Loaded on demand, so that a run pays only for the targets that it uses. */
const TARGETS: Record<string, Target> = {
  typescript: async (request) => (await import("./typescript/index.js")).typescript(request),
  rust: async (request) => (await import("./rust/index.js")).rust(request),
  go: async (request) => (await import("./go/index.js")).go(request),
  python: async (request) => (await import("./python/index.js")).python(request),
  docs: async (request) => (await import("./docs/index.js")).docs(request, await codeFor(request)),
  jsonschema: async (request) => (await import("./jsonschema/index.js")).jsonschema(request),
  kotlin: typesOnly,
  csharp: typesOnly,
  java: typesOnly,
};

const printed = new WeakMap<Model, WeakMap<Output, Promise<GeneratedFile[]>>>();

/** What the target itself prints. Remembered, since the docs show what the other outputs print. */
export function builtInFiles(request: Request): Promise<GeneratedFile[]> {
  const { model, output } = request;
  const byOutput = remember(printed, model, () => new WeakMap());
  return remember(byOutput, output, async () => TARGETS[output.target]!({ ...request, model: modelFor(request) }));
}

/** An output that maps types to the user's own has a model of its own. */
function modelFor({ contract, model, output }: Request): Model {
  return output.types ? compile(contract, output) : model;
}

/** No target imports another, so what the docs need from the others is handed to them. */
async function codeFor(request: Request): Promise<Code> {
  const { outputs } = request.contract.settings;
  const printedBy = async (target: string): Promise<Map<string, string>> => {
    const output = outputs.find((own) => own.target === target && own.templates === undefined) ?? { target };
    const files = await builtInFiles({ ...request, output });
    return declarationsIn(files.find(({ path }) => /(^|\/)types\.\w+$/.test(path))!.text, request.model);
  };
  const languages = [
    { title: "TypeScript", declarations: await printedBy("typescript"), omitsFixed: false },
    { title: "Rust", declarations: await printedBy("rust"), omitsFixed: true },
    { title: "Go", declarations: await printedBy("go"), omitsFixed: true },
  ];
  // Python is shown only if it is an output. Its file can't be cut up, since a union's classes stand apart from it.
  const output = outputs.find(({ target }) => target === "python");
  if (output !== undefined) {
    const { declarationsOf } = await import("./python/index.js");
    languages.push({
      title: "Python",
      declarations: declarationsOf(modelFor({ ...request, output })),
      omitsFixed: false,
    });
  }
  return { languages, parser: (await import("./typescript/script.js")).parserScript(request.model) };
}

/** Throws unless the output's target is built in, or has templates to define it. */
export function requireTarget(contract: OutputOwner, output: Output): void {
  if (Object.hasOwn(TARGETS, output.target) || output.templates !== undefined) return;
  const names = Object.keys(TARGETS);
  const fix = didYouMean(
    output.target,
    names,
    `Use one of ${names.join(", ")}, or add "templates" to define your own.`,
  );
  throw outputError(contract, output, ["target"], `There is no target ${JSON.stringify(output.target)}.`, fix);
}

/** The files of one output, in memory. One from the contract's own templates replaces the target's file of that name. */
export async function generateOutput(request: Request): Promise<GeneratedFile[]> {
  const { contract, output } = request;
  const builtIn = Object.hasOwn(TARGETS, output.target);
  requireTarget(contract, output);
  const files = builtIn ? await builtInFiles(request) : [];
  if (output.templates === undefined) return files;
  const own = (await import("./own/index.js")).ownFiles(withoutForms(request), output.templates, builtIn);
  const replaced = new Set(own.map(({ path }) => path));
  return [...files.filter(({ path }) => !replaced.has(path)), ...own];
}
