import type { Model } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Target } from "../target.js";
import { render } from "../templates.js";
import { checkItems } from "./checks.js";
import { codecItems, weightsOf } from "./codecs.js";
import { constantViews } from "./constants.js";
import { requiredView } from "./constructors.js";
import { conversionViews, viaOf } from "./conversions.js";
import { functionsView } from "./functions.js";
import { CRATES, usualType } from "./mappings.js";
import { methodBlocks } from "./methods.js";
import { crateName, extraDerives, withOwnDependencies } from "./options.js";
import { patternViews } from "./patterns.js";
import { dependenciesOf, partsOf, runtimeFiles, rustVersionOf } from "./runtime.js";
import { scalarOf, secretImport } from "./shapes.js";
import { spaced } from "./syntax.js";
import { traitsOf } from "./traits.js";
import { typesView } from "./types.js";

export const rust: Target = ({ model, output, contract }) => {
  const parts = partsOf(model);
  const derives = extraDerives(contract, output);
  const traits = traitsOf(model, derives);
  const conversions = conversionViews(model);
  const uses = { patterns: parts.matching, rules: parts.rules, secret: parts.secret, converts: parts.conversion };
  const functions = functionsView(model);
  const required = requiredView(model, parts.secret);
  const views = Object.entries({
    checks: { ...uses, checks: spaced(checkItems(model)) },
    codecs: {
      ...uses,
      ...model.limits,
      weights: weightsOf(model),
      maxBytes: model.maxBytes,
      codecs: spaced(codecItems(model, viaOf(conversions))),
    },
    constants: { constants: constantViews(model) },
    ...(parts.conversion && { conversions: { conversions } }),
    ...(functions && { functions: { ...uses, ...functions } }),
    methods: { ...uses, blocks: spaced(methodBlocks(model, traits)) },
    ...(parts.matching && { patterns: { engine: parts.engine, patterns: patternViews(model.plan) } }),
    ...(required && { required }),
    types: typesView(model, traits, parts.secret),
  });

  const module = output.layout === "module";
  const crates = conversions.flatMap(({ mapping }) => usualType(mapping)?.crates ?? []);
  const dependencies = withOwnDependencies(
    [...dependenciesOf(model.hashes), ...crates.map((name) => `${name} = ${CRATES[name]}`)],
    output,
  );
  const modules = [...views.map(([name]) => name), "runtime"].filter((name) => name !== "required").sort();
  const root = render(output, "lib", {
    module,
    modules,
    dependencies,
    functions: functions !== undefined,
    required: required !== undefined,
    secret: parts.secret && secretImport(new Set(model.types.map(({ name }) => name))),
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
    rustVersion: rustVersionOf(model.hashes),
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
