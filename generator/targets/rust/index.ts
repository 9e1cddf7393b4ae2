import type { Model } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Target } from "../target.js";
import { render } from "../templates.js";
import { checkViews } from "./checks.js";
import { codecViews, weightsOf } from "./codecs.js";
import { constantViews } from "./constants.js";
import { functionsView } from "./functions.js";
import { methodBlocks } from "./methods.js";
import { namesOf } from "./names.js";
import { crateName, extraDerives } from "./options.js";
import { patternViews } from "./patterns.js";
import { dependenciesOf, partsOf, runtimeFiles, rustVersionOf } from "./runtime.js";
import { scalarOf } from "./shapes.js";
import { secretImport, typesView } from "./types.js";

export const rust: Target = ({ model, output, contract }) => {
  const names = namesOf(model);
  const parts = partsOf(model);
  const derives = extraDerives(contract, output);
  const uses = { patterns: parts.matching, rules: parts.rules, secret: parts.secret };
  const functions = functionsView(model, names);
  const views = Object.entries({
    checks: { ...uses, checks: checkViews(model, names) },
    codecs: {
      ...uses,
      ...model.limits,
      weights: weightsOf(model),
      maxBytes: model.maxBytes,
      types: codecViews(model, names),
    },
    constants: { constants: constantViews(model) },
    ...(functions && { functions: { ...uses, ...functions } }),
    methods: { ...uses, blocks: methodBlocks(model, derives) },
    ...(parts.matching && { patterns: { engine: parts.engine, patterns: patternViews(model.plan, names) } }),
    types: typesView(model, derives, parts.secret),
  });

  const module = output.layout === "module";
  const dependencies = dependenciesOf(parts);
  const modules = [...views.map(([name]) => name), "runtime"].sort();
  const root = render(output, "lib", {
    module,
    modules,
    dependencies,
    functions: functions !== undefined,
    secret: parts.secret && secretImport(model),
    recursionLimit: recursionLimit(model),
  });
  const sources: GeneratedFile[] = [
    { path: module ? "mod.rs" : "lib.rs", text: root },
    ...views.map(([name, view]) => ({ path: `${name}.rs`, text: render(output, name, view) })),
    ...runtimeFiles(parts, derives),
  ].map(({ path, text }) => ({
    path: module ? path : `src/${path}`,
    text: `// ${header(model.name)}\n#![cfg_attr(rustfmt, rustfmt::skip)]\n\n${text}`,
  }));
  if (module) return sources;

  const version = `${contract.settings.version ?? "0.0"}.0`;
  const manifest = render(output, "Cargo.toml", {
    name: crateName(contract, output),
    version,
    rustVersion: rustVersionOf(parts),
    dependencies,
  });
  return [{ path: "Cargo.toml", text: `# ${header(model.name)}\n\n${manifest}` }, ...sources];
};

/**
 * The compiler takes several steps for each link in a chain of types, and gives up after 128 unless it is told more.
 * A power of two seldom changes with the contract.
 */
function recursionLimit({ types }: Model): number | undefined {
  const steps = 8 * types.filter((type) => scalarOf(type) === undefined).length;
  return steps > 128 ? 2 ** Math.ceil(Math.log2(steps)) : undefined;
}
