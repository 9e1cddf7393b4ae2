import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { transform } from "sucrase";
import type { GeneratedFile } from "../../targets/target.js";
import { readTemplateFile } from "../../targets/templates.js";
import { typescript } from "../../targets/typescript/index.js";
import { reasonOf } from "../finding.js";
import { splitRuntime, writeFiles, type Harness } from "./harness.js";

export const harness: Harness = {
  target: typescript,
  output: { target: "typescript" },
  batches: (units) => [units],
  async compile(units, _name, { dir }) {
    writeFiles(dir, [
      { path: "package.json", text: '{ "type": "module" }\n' },
      { path: "driver.mjs", text: readTemplateFile("verify/driver.mjs") },
    ]);
    for (const unit of units) {
      const home = join(dir, "units", unit.id);
      if (existsSync(home)) continue;
      const { own, runtime, runtimeName } = splitRuntime(unit);
      const shared = join(dir, runtimeName);
      if (!existsSync(shared)) writeFiles(shared, withoutTypes(unit.id, runtime));
      writeFiles(home, withoutTypes(unit.id, own));
      symlinkSync(join(shared, "runtime"), join(home, "runtime"), "junction");
    }
    return [process.execPath, "--disallow-code-generation-from-strings", join(dir, "driver.mjs")];
  },
};

function withoutTypes(unit: string, files: GeneratedFile[]): GeneratedFile[] {
  return files.map(({ path, text }) => {
    try {
      const { code } = transform(text, { transforms: ["typescript"], disableESTransforms: true });
      return { path: path.replace(/\.ts$/, ".js"), text: code };
    } catch (error) {
      throw new Error(`units/${unit}/${path}: ${reasonOf(error)}`, { cause: error });
    }
  });
}
