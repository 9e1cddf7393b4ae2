import { readdirSync } from "node:fs";
import { MAX_DEPTH, WEIGHTS } from "../../checks/limits.js";
import { snake } from "../../checks/names.js";
import { WIRE_ISSUES } from "../../checks/plan.js";
import type { Output } from "../../load/contract.js";
import { reachable } from "../../load/graph.js";
import { packagePath } from "../../load/package.js";
import type { GeneratedFile } from "../target.js";
import { readTemplateFile, render } from "../templates.js";
import { issueLiteral } from "./syntax.js";

export const RUNTIME = "_runtime";

/** By module. */
const SOURCES = new Map(
  readdirSync(packagePath("templates/python/runtime"))
    .filter((file) => file.endsWith(".py"))
    .map((file) => [file.slice(0, -3), readTemplateFile(`python/runtime/${file}`)]),
);

const PUBLIC_NAME = /(?<=^(?:def|class) )[A-Za-z]\w*|^[A-Za-z]\w*(?=(?:: .*)? = )/gm;

/** The module that defines each public name. */
const HOMES = new Map(
  [...SOURCES].flatMap(([module, source]) => (source.match(PUBLIC_NAME) ?? []).map((name) => [name, module])),
);

export function runtimeModuleOf(name: string): string {
  const module = HOMES.get(name);
  if (module === undefined) throw new Error(`The Python runtime has no ${name}.`);
  return module;
}

/** The modules of the runtime that the files import, directly or not. They are read as text, since a template may be the user's. */
export function runtimeFiles(output: Output, files: GeneratedFile[]): GeneratedFile[] {
  const importsIn = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name]) => name!);
  const needed = reachable(
    files.flatMap(({ text }) => importsIn(text, /^from \._runtime\.(\w+)/gm)).filter((name) => SOURCES.has(name)),
    (module) => importsIn(SOURCES.get(module)!, /^from \.(\w+)/gm),
  );
  const texts = new Map(["__init__", ...needed].map((module) => [module, SOURCES.get(module)!]));
  texts.set("wire", render(output, "wire", { constants: wireConstants() }));
  return [...texts.keys()].sort().map((module) => ({ path: `${RUNTIME}/${module}.py`, text: texts.get(module)! }));
}

function wireConstants(): { name: string; code: string | number }[] {
  return [
    { name: "MAX_DEPTH", code: MAX_DEPTH },
    { name: "VALUE_BYTES", code: WEIGHTS.value },
    { name: "OBJECT_BYTES", code: WEIGHTS.object },
    ...Object.entries(WIRE_ISSUES).map(([name, issue]) => ({
      name: snake(name).toUpperCase(),
      code: issueLiteral(issue),
    })),
  ];
}
