import { transform } from "sucrase";
import type { Model } from "../../model/model.js";
import { entryName, functionBody, printModel } from "./program.js";
import { runtimeSource } from "./runtime.js";

/** One JavaScript expression for a browser: a function that parses text as the type of a given name. */
export function parserScript(model: Model): string {
  const entries = model.types.map((type) => `[${JSON.stringify(type.name)}, ${entryName(type)}]`);
  const result = `((entries) => (type, text) => runtime.parse(entries.get(type), text))(new Map([\n${entries.join(",\n")}\n]))`;
  return `((runtime) => {\n${functionBody(printModel(model), result)}\n})(${runtimeScript()})`;
}

/** One JavaScript expression whose value is the whole runtime. */
function runtimeScript(): string {
  const { code } = transform(runtimeSource(), { transforms: ["typescript", "imports"], disableESTransforms: true });
  return `((exports) => {\n${code.replace(/\s*\n\s*/g, "\n")}\nreturn exports;\n})({})`;
}
