import { components, reachable } from "../../load/graph.js";
import { readTemplateFile } from "../templates.js";

const IMPORT = /^(?:import|export \*) (type )?[^;]*?from "\.\/(\w+)\.js";\n/gm;

/**
 * One module that joins those of the runtime that export one of `names`, or else all, with those that they import. No two
 * of them declare one name.
 */
export function runtimeSource(names?: string[]): string {
  const sources = new Map(importsOf(readModule("index")).map((module) => [module, readModule(module)]));
  const wanted = new Set(names);
  const exporters = [...sources.keys()].filter((module) => {
    const exported = [...sources.get(module)!.matchAll(/^export \w+ (\w+)/gm)];
    return names === undefined || exported.some(([, name]) => wanted.has(name!));
  });
  const needed = reachable(exporters, (module) => importsOf(sources.get(module)!));
  return components([...needed].sort(), (module) => importsOf(sources.get(module)!, false))
    .flat()
    .map((module) => sources.get(module)!.replace(IMPORT, "").trimStart())
    .join("\n");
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

function importsOf(source: string, withTypes = true): string[] {
  return [...source.matchAll(IMPORT)].filter(([, type]) => withTypes || !type).map(([, , module]) => module!);
}
