import { snakeName } from "../../checks/names.js";
import type { Matcher } from "../../checks/patterns/matcher.js";
import type { Check } from "../../checks/plan.js";
import { compareText } from "../../load/json.js";
import { groupBy, remember } from "../../load/maps.js";
import { RUNTIME, runtimeModuleOf } from "./runtime.js";
import { WIDTH, block, bracketed } from "./syntax.js";

/** One module as it is printed. Its imports follow from the names that it uses. */
export interface Scope {
  /** By module, what stands after `import`. */
  imports: Map<string, Set<string>>;
  /** Names that mean something else here. What is imported under one of them gets an underscore. */
  taken: Pick<ReadonlySet<string>, "has">;
  /** The module that holds the checks, if it is another. */
  checksModule?: string;
  /** The names of the module's own constants, by their code. */
  tables: Map<string, string>;
}

export const CHECKS = "_checks";

const STANDARD = /^(builtins|collections|dataclasses|datetime|decimal|fractions|ipaddress|pathlib|typing|uuid)(\.|$)/;

export function createScope(taken: Iterable<string> = [], checksModule?: string): Scope {
  return { imports: new Map(), taken: new Set(taken), checksModule, tables: new Map() };
}

export function useFrom(scope: Scope, module: string, name: string, alias?: string): string {
  let local = alias ?? name;
  while (alias === undefined && scope.taken.has(local)) local = `_${local}`;
  if (module !== "builtins" || local !== name)
    remember(scope.imports, module, () => new Set()).add(local === name ? name : `${name} as ${local}`);
  return local;
}

export function useRuntime(scope: Scope, name: string, alias?: string): string {
  return useFrom(scope, `.${RUNTIME}.${runtimeModuleOf(name)}`, name, alias);
}

export function callRuntime(scope: Scope, name: string, ...args: (string | number)[]): string {
  return `${useRuntime(scope, name)}(${args.join(", ")})`;
}

/** A function from one `value` to another, whose types only the schema knows. */
export function untypedFunction(scope: Scope, name: string, body: string[]): string {
  const any = useFrom(scope, "typing", "Any");
  return block(`def ${name}(value: ${any}) -> ${any}`, body).join("\n");
}

function inChecks(scope: Scope, name: string): string {
  return scope.checksModule === undefined ? name : `${useFrom(scope, ".", scope.checksModule)}.${name}`;
}

export function useCheck(scope: Scope, check: Check): string {
  return inChecks(scope, `check_${snakeName(check)}`);
}

export function usePattern(scope: Scope, matcher: Matcher): string {
  return inChecks(scope, `pattern_${snakeName(matcher)}`);
}

/** In the order and the groups that isort gives them. */
export function printImports({ imports }: Scope): string {
  const groups: string[][] = [[], [], [], []];
  const dotsOf = (module: string): number => /^\.*/.exec(module)![0].length;
  for (const module of [...imports.keys()].sort((a, b) => dotsOf(b) - dotsOf(a) || naturally(a, b))) {
    const group = module === "__future__" ? 0 : STANDARD.test(module) ? 1 : module.startsWith(".") ? 3 : 2;
    const names = [...imports.get(module)!].sort((a, b) => rankOf(a) - rankOf(b) || naturally(a, b));
    // Each name with an alias has a statement of its own, and the others share one.
    const statements = groupBy(names, (name) => (name.includes(" as ") ? name : ""));
    for (const listed of statements.values()) {
      const flat = `from ${module} import ${listed.join(", ")}`;
      groups[group]!.push(flat.length <= WIDTH ? flat : bracketed(`from ${module} import (`, listed, ")"));
    }
  }
  return groups.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n");
}

/** Constants, then classes, then the rest. */
export function rankOf(imported: string): number {
  const [name] = imported.split(" ") as [string];
  if (name.length > 1 && /\p{Lu}/u.test(name) && !/\p{Ll}/u.test(name)) return 0;
  return /^\p{Lu}/u.test(name) ? 1 : 2;
}

function naturally(a: string, b: string): number {
  const key = (text: string): string => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return compareText(key(a), key(b)) || compareText(a, b);
}
