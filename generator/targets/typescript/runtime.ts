import type { GeneratedFile } from "../target.js";
import { readTemplateFile } from "../templates.js";

const RELATIVE_IMPORT = /from "\.\/(\w+)\.js"/g;

/** The runtime's modules that export one of `names`, those that they import, and an index of the former. */
export function runtimeFiles(names: string[], importExtension: string): GeneratedFile[] {
  const sources = new Map(importsOf(readModule("index")).map((module) => [module, readModule(module)]));
  const wanted = new Set(names);
  const exporters = [...sources].flatMap(([module, source]) => {
    const exported = [...source.matchAll(/^export \w+ (\w+)/gm)];
    return exported.some(([, name]) => wanted.has(name!)) ? [module] : [];
  });
  const needed = new Set(exporters);
  for (const module of needed) for (const imported of importsOf(sources.get(module)!)) needed.add(imported);

  sources.set("index", exporters.map((module) => `export * from "./${module}.js";\n`).join(""));
  return [...needed, "index"].sort().map((module) => ({
    path: `runtime/${module}.ts`,
    text: sources.get(module)!.replace(RELATIVE_IMPORT, `from "./$1${importExtension}"`),
  }));
}

/** The names that a module reads as `rt.name`, or passes on. It is read as text because its template may be the user's. */
export function runtimeNamesIn(source: string): string[] {
  const members = new Set(source.match(/\brt\.\w+/g));
  const lists = [...source.matchAll(/^export \{([^}]*)\} from "\.\/runtime\//gm)];
  return [
    ...[...members].map((member) => member.slice("rt.".length)),
    ...lists.flatMap(([, list]) => list!.match(/\w+/g) ?? []),
  ];
}

function readModule(module: string): string {
  return readTemplateFile(`typescript/runtime/${module}.ts`);
}

function importsOf(source: string): string[] {
  return [...source.matchAll(RELATIVE_IMPORT)].map(([, module]) => module!);
}
