import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "../../load/package.js";
import { didYouMean } from "../../load/suggest.js";
import { outputError } from "../refusal.js";
import type { GeneratedFile, Request } from "../target.js";
import { compileOwn, type Fill } from "./fill.js";
import { contractView } from "./view.js";

const EACH_TYPE = "[type]";

/**
 * The files that an output's `templates` folder makes: `NAME.hbs` gives `NAME`, once for each type if it holds `[type]`.
 * Partials (`_NAME.hbs`), and replacements for a built-in target's layouts, make none themselves.
 */
export function ownFiles(request: Request, dir: string, builtIn: boolean): GeneratedFile[] {
  const { contract, output } = request;
  const refuse = (message: string, fix: string): Error => outputError(contract, output, ["templates"], message, fix);
  const names = templatesIn(dir);
  if (names.length === 0)
    throw refuse("There is no .hbs file in this folder.", "Give a path relative to contract.json.");

  const layouts = builtIn ? templatesIn(packagePath("templates", output.target)) : [];
  const partials: Record<string, Fill> = {};
  const compile = (name: string): Fill => compileOwn(join(dir, `${name}.hbs`), true, partials);
  const isPartial = (name: string): boolean => /^_[^.]*$/.test(basename(name));
  for (const name of names.filter(isPartial)) partials[basename(name).slice(1)] = compile(name);

  const view = contractView(request);
  return names
    .filter((name) => !isPartial(name) && !layouts.includes(name))
    .flatMap((name) => {
      if (builtIn && !name.includes(".")) {
        const fix = didYouMean(
          name,
          layouts,
          `It has ${layouts.join(", ") || "none"}. To add a file, name it like notes.md.hbs.`,
        );
        throw refuse(`The ${output.target} target has no template called ${JSON.stringify(name)}.`, fix);
      }
      const fill = compile(name);
      if (!name.includes(EACH_TYPE)) return [{ path: name, text: fill(view) }];
      return view.types.map((type) => ({ path: name.replaceAll(EACH_TYPE, type.name), text: fill({ ...view, type }) }));
    });
}

/** The paths of the Handlebars files below `dir`, without their ending. */
function templatesIn(dir: string): string[] {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) return [];
  return readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".hbs") && !/^\.[#_]/.test(basename(path)))
    .map((path) => path.slice(0, -".hbs".length).replaceAll("\\", "/"))
    .sort();
}
