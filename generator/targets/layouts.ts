import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { packagePath } from "../load/package.js";

export type Layout = (view: object) => string;

/** With only the built-in helpers, a name is looked up in the view alone. */
export const LAYOUT_OPTIONS = { noEscape: true, knownHelpersOnly: true };

export function layoutSource(path: string): string {
  return readFileSync(packagePath("templates", path), "utf8").replaceAll("\r\n", "\n");
}

/** A Handlebars file under `templates/`. The bundle replaces this module with all of them, compiled ahead. */
export function compileLayout(path: string): Layout {
  return Handlebars.compile(layoutSource(path), LAYOUT_OPTIONS);
}
