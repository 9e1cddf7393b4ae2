import { existsSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import type { Output } from "../load/contract.js";
import { packagePath } from "../load/package.js";
import { readSourceText } from "../load/source.js";
import { compileOwn } from "./own/fill.js";

/** With only the built-in helpers, a name is looked up in the view alone. */
const OPTIONS = { noEscape: true, knownHelpersOnly: true };

/** A file under `templates/`, such as `go/runtime/tape.go`, with LF line ends. */
export function readTemplateFile(path: string): string {
  return readSourceText(packagePath("templates", path)).replaceAll("\r\n", "\n");
}

/** Fills in `templates/<target>/<name>.hbs`, or the output's own file of that name. Nothing is escaped here. */
export function render(output: Output, name: string, view: object): string {
  const own = output.templates === undefined ? undefined : join(output.templates, `${name}.hbs`);
  if (own !== undefined && existsSync(own)) return compileOwn(own, false)(view);
  const pieces = Handlebars.compile(readTemplateFile(`${output.target}/${name}.hbs`), OPTIONS)(view);
  // Text that was joined piece by piece keeps all its pieces, and so takes five times the memory of a copy.
  return Buffer.from(pieces).toString();
}
