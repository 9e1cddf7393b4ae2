import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import type { Output } from "../load/contract.js";
import { packagePath } from "../load/package.js";
import { compileOwn } from "./own/fill.js";

const compiled = new Map<string, Handlebars.TemplateDelegate>();

/** A file under `templates/`, such as `go/runtime/tape.go`, with LF line ends. */
export function readTemplateFile(path: string): string {
  return readText(packagePath("templates", path));
}

/** Fills in `templates/<target>/<name>.hbs`, or the output's own file of that name. Nothing is escaped here. */
export function render(output: Output, name: string, view: object): string {
  const own = output.templates === undefined ? undefined : join(output.templates, `${name}.hbs`);
  if (own !== undefined && existsSync(own)) return compileOwn({ path: own, text: readText(own) }, false)(view);
  const source = readTemplateFile(`${output.target}/${name}.hbs`);
  let template = compiled.get(source);
  if (template === undefined) compiled.set(source, (template = Handlebars.compile(source, { noEscape: true })));
  return template(view);
}

/** A text file, without its byte-order mark and with LF line ends. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
}
