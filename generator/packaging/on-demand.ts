import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import type { OnLoadResult, Plugin } from "esbuild";

/** Large, and needed by few runs. */
const LEFT_OUT = /^(quicktype-core|sucrase|refa|ajv|ajv-draft-04)(\/|$)/;

/** Keeps a run from loading what it won't use. */
export const onDemand: Plugin = {
  name: "on-demand",
  setup(build) {
    const replace = (filter: RegExp, by: (path: string, importer: string) => string | undefined): void =>
      build.onResolve({ filter }, ({ path, importer, namespace, resolveDir }) => {
        const contents = namespace === "stand-in" ? undefined : by(path, importer);
        return contents === undefined
          ? undefined
          : { path, namespace: "stand-in", pluginData: { contents, resolveDir } };
      });
    build.onLoad({ filter: /^/, namespace: "stand-in" }, ({ pluginData }) => pluginData as OnLoadResult);

    // An `import` of these would move to the top of the bundle. A `require` runs with the module that asks.
    replace(/^[^.]/, (path) =>
      isBuiltin(path) || LEFT_OUT.test(path) ? `module.exports = require(${JSON.stringify(path)});` : undefined,
    );
    build.onResolve({ filter: LEFT_OUT }, ({ path }) => ({ path, external: true }));

    // Only help is laid out in columns.
    replace(/^(cliui|string-width)$/, (path, importer) =>
      /yargs[\\/]lib/.test(importer) ? `export default (...given) => require("${path}").default(...given);` : undefined,
    );

    // json-schema-to-typescript gets schemas in memory, without references, and is told not to format.
    replace(/^prettier$/, () => "module.exports = {};");
    replace(/^js-yaml$/, () => "exports.CORE_SCHEMA = { withTags() {} };");
    replace(
      /^@apidevtools\/json-schema-ref-parser$/,
      () => "exports.$RefParser = class { dereference = (folder, schema) => schema; };",
    );
    replace(/^lodash$/, (_, importer) => lodashFor(dirname(importer)));
  },
};

/** The functions that the compiled files of a folder call. */
function lodashFor(folder: string): string {
  const sources = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const text = sources.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
  const names = new Set(text.match(/(?<=\blodash_1\.)\w+/g));
  return [...names].map((name) => `exports.${name} = require("lodash/${name}.js");`).join("\n");
}
