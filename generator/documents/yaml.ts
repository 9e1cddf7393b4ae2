import { isUtf8 } from "node:buffer";
import { faultAtOffset, UsageError } from "../load/fault.js";
import { jsonText } from "../load/json.js";
import { parseYamlStream } from "../load/syntax/yaml.js";
import type { Document } from "./lines.js";

/** The documents of a YAML file, each as the JSON text of its value. */
export function yamlDocuments(name: string, bytes: Uint8Array): Document[] {
  if (!isUtf8(bytes)) throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`);
  const file = { path: name, text: new TextDecoder().decode(bytes) };
  const lineAt = (offset: number): number => faultAtOffset(file, offset, "", "").line;
  return parseYamlStream(file.text).map(({ value, offsetOf, problems: [problem] }) => {
    if (problem !== undefined)
      return {
        input: "",
        problem: `is not valid YAML. ${problem.message} ${problem.fix}`,
        lineOf: () => lineAt(problem.offset),
      };
    return { input: jsonText(value), lineOf: (path) => lineAt(offsetOf(path, true)) };
  });
}
