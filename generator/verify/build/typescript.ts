import { join } from "node:path";
import { build } from "esbuild";
import { readTemplateFile } from "../../targets/templates.js";
import { typescript } from "../../targets/typescript/index.js";
import { writeFiles, type Harness } from "./harness.js";

export const harness: Harness = {
  target: typescript,
  output: { target: "typescript" },
  batches: (units) => [units],
  async compile(units, _name, { dir }) {
    for (const { id, files } of units) writeFiles(join(dir, "units", id), files);
    writeFiles(dir, [{ path: "driver.mjs", text: readTemplateFile("verify/driver.mjs") }]);
    await build({
      absWorkingDir: dir,
      entryPoints: units.map(({ id }) => ({ in: `units/${id}/index.ts`, out: id })),
      outdir: "bundles",
      outExtension: { ".js": ".mjs" },
      bundle: true,
      format: "esm",
      platform: "neutral",
      tsconfigRaw: {},
      logLevel: "silent",
    });
    return [process.execPath, "--disallow-code-generation-from-strings", join(dir, "driver.mjs")];
  },
};
