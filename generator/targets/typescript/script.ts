import type { Model } from "../../model/model.js";
import { entryName, functionBody, printModel } from "./program.js";
import { runtimeScript } from "./runtime-script.js";

/** One JavaScript expression for a browser: a function that parses text as the type of a given name. */
export function parserScript(model: Model): string {
  const entries = model.types.map((type) => `[${JSON.stringify(type.name)}, ${entryName(type)}]`);
  const result = `((entries) => (type, text) => runtime.parse(entries.get(type), text))(new Map([\n${entries.join(",\n")}\n]))`;
  return `((runtime) => {\n${functionBody(printModel(model), result)}\n})(${runtimeScript()})`;
}
