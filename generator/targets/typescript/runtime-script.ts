import { readdirSync } from "node:fs";
import { transform } from "sucrase";
import { packagePath } from "../../load/package.js";
import { readTemplateFile } from "../templates.js";

/** One JavaScript expression whose value is the whole runtime. */
export function runtimeScript(): string {
  const modules = readdirSync(packagePath("templates/typescript/runtime"))
    .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
    .sort()
    .map((name) => {
      const source = readTemplateFile(`typescript/runtime/${name}`);
      const { code } = transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true });
      return `"./${name.replace(/\.ts$/, ".js")}"(exports, require) {\n${code.replace(/\s*\n\s*/g, "\n")}\n}`;
    });
  return `((modules, loaded) => {
const require = (name) => loaded[name] ?? (modules[name]((loaded[name] = {}), require), loaded[name]);
return require("./index.js");
})({\n${modules.join(",\n")}\n}, {})`;
}
