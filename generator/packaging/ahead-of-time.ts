import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";
import Handlebars from "handlebars";
import { compilePattern } from "../checks/patterns/compile.js";
import { STRING_FORMATS } from "../checks/patterns/formats.js";
import { packagePath } from "../load/package.js";
import { LAYOUT_OPTIONS, layoutSource } from "../targets/layouts.js";
import { runtimeScript } from "../targets/typescript/runtime-script.js";

/** Does while bundling what every run would otherwise do as it starts, by replacing the modules that do it. */
export const aheadOfTime: Plugin = {
  name: "ahead-of-time",
  setup(build) {
    build.onLoad({ filter: /generator[\\/]targets[\\/]layouts\.ts$/ }, () => ({ contents: layoutsModule() }));
    build.onLoad({ filter: /generator[\\/]load[\\/]validators\.ts$/ }, async () => ({
      contents: await validatorsModule(),
    }));
    build.onLoad({ filter: /generator[\\/]targets[\\/]typescript[\\/]runtime-script\.ts$/ }, () => ({
      contents: `export const runtimeScript = () => ${JSON.stringify(runtimeScript())};`,
    }));
    build.onLoad({ filter: /generator[\\/]checks[\\/]patterns[\\/]precompiled\.ts$/ }, () => ({
      contents: `export const PRECOMPILED = new Map(${JSON.stringify(formatAutomata())});`,
    }));
  },
};

function formatAutomata(): [pattern: string, json: string][] {
  return [...STRING_FORMATS.values()].flatMap(({ pattern }) => {
    const program = compilePattern(pattern);
    return program.kind === "automaton" ? [[pattern, JSON.stringify(program)]] : [];
  });
}

function layoutsModule(): string {
  const layouts = readdirSync(packagePath("templates"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".hbs"))
    .map((path) => path.replaceAll("\\", "/"))
    .map((path) => `${JSON.stringify(path)}: () => (${Handlebars.precompile(layoutSource(path), LAYOUT_OPTIONS)})`);
  return `import Handlebars from "handlebars/runtime.js";
    const LAYOUTS = { ${layouts.join(",\n")} };
    export const compileLayout = (path) => Handlebars.template(LAYOUTS[path]());`;
}

/** A file for each, so that a run reads only those of the drafts that it meets. */
async function validatorsModule(): Promise<string> {
  const { compileValidator, VALIDATOR_NAMES } = await import("../load/validators.js");
  mkdirSync(packagePath("generator/dist/validators"), { recursive: true });
  for (const name of VALIDATOR_NAMES) {
    const { ajv, validate } = compileValidator(name, { code: { source: true } });
    writeFileSync(packagePath("generator/dist/validators", `${name}.cjs`), standalone.default(ajv!, validate));
  }
  return `import { packagePath } from "./package.js";
    export const compileValidator = (name) => ({ validate: require(packagePath("generator/dist/validators", name + ".cjs")) });`;
}
