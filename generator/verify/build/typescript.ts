import { join } from "node:path";
import { transform } from "sucrase";
import type { NamedType } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import type { GeneratedFile } from "../../targets/target.js";
import { readTemplateFile } from "../../targets/templates.js";
import { type ApiView, viewApi } from "../../targets/typescript/api.js";
import { reasonOf } from "../finding.js";
import { writeFiles, writeLinked, type Harness, type Unit } from "./harness.js";

export const harness: Harness = {
  output: { target: "typescript" },
  async compile(units, _name, { dir }) {
    writeFiles(dir, [
      { path: "package.json", text: '{ "type": "module" }\n' },
      { path: "driver.mjs", text: readTemplateFile("verify/driver.mjs") },
    ]);
    for (const unit of units) {
      const home = writeLinked(dir, unit, "runtime", (files) => withoutTypes(unit.id, files));
      writeFiles(home, [namesFile(unit)]);
    }
    return [process.execPath, "--disallow-code-generation-from-strings", join(dir, "driver.mjs")];
  },
};

/** A function whose usual name was taken has another, so the driver is told what each type's are called. */
function namesFile({ subject }: Unit): GeneratedFile {
  const { api } = viewApi(subject.model);
  const views = new Map(api.map((view) => [view.name, view]));
  const viewOf = (type: NamedType): ApiView => views.get(type.name) ?? views.get(withoutAlias(type).name)!;
  const names = subject.model.types.map((type) => {
    const { parse, is, validate, encode, redact, transition } = viewOf(type);
    const context = type.transition?.context;
    const parseContext = context && viewOf(context).parse;
    return [
      type.name,
      { parse, is, validate, encode, redact: redact?.name, transition: transition?.name, parseContext },
    ];
  });
  return { path: "names.js", text: `export default ${JSON.stringify(Object.fromEntries(names))};\n` };
}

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
