import type { Output } from "../../load/contract.js";
import type { Model } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Target } from "../target.js";
import { render } from "../templates.js";
import type { Printing } from "./annotations.js";
import { viewApi } from "./api.js";
import { printCheck } from "./checks.js";
import { printEntries, printLimits } from "./entries.js";
import { importName, namePackage } from "./names.js";
import { printPattern } from "./patterns.js";
import { printReader } from "./readers.js";
import { runtimeFiles } from "./runtime.js";
import { viewSchemas } from "./schemas.js";
import { CHECKS, type Scope, createScope, printImports, useFrom } from "./scope.js";
import { decideStorage } from "./storage.js";
import { printTypes } from "./types.js";
import { printLayouts, printWriter } from "./writers.js";

export const python: Target = ({ model, contract, output }) => {
  const types = printingOfTypes(model);
  useFrom(types.scope, "__future__", "annotations");
  const { names } = types;
  const api = createScope([...names.declared, ...names.constants.values(), ...names.helpers.values()], CHECKS);
  const apiView = viewApi({ ...types, scope: api }, model);
  const declarations = printTypes(types, model).map(({ code }, index, all) => ({
    code,
    isApart: [code, all[index - 1]?.code ?? ""].some((each) => /^(@|class )/.test(each)),
  }));

  const own = [
    { path: "__init__.py", text: render(output, "init", { ...apiView, imports: printImports(api) }) },
    { path: `${CHECKS}.py`, text: printChecks(model, output) },
    { path: "_codecs.py", text: printCodecs(model, output, types) },
    { path: "_schemas.py", text: render(output, "schemas", { schemas: viewSchemas(model, contract) }) },
    { path: "types.py", text: render(output, "types", { declarations, imports: printImports(types.scope) }) },
  ];
  const files = [...own, ...runtimeFiles(output, own), { path: "py.typed", text: "" }];
  return packaged(files, output, contract.settings.version).map(({ path, text }) => ({
    path,
    text: `# ${header(model.name)}\n${text && "\n"}${text}`,
  }));
};

/** For `types.py`. The other modules differ in their scope. */
function printingOfTypes(model: Model): Printing {
  const storage = decideStorage(model);
  const names = namePackage(model, storage);
  return { scope: createScope(names.declared), names, storage, refer: (name) => name };
}

/** For the reference page: the declarations of each type, by its name, without the docstrings that the page repeats. */
export function declarationsOf(model: Model): Map<string, string> {
  const declarations = new Map<string, string>();
  for (const { type, code } of printTypes(printingOfTypes(model), model)) {
    const bare = code.replace(/\n *"""(?:\\.|[^\\])*?"""(?:\n(?=\n))?/g, "");
    declarations.set(type.name, [declarations.get(type.name) ?? [], bare].flat().join("\n\n"));
  }
  return declarations;
}

/** With `package`, the folder is a project that holds the package. Without it, the folder is the package. */
function packaged(files: GeneratedFile[], output: Output, version = "0.0"): GeneratedFile[] {
  if (output.package === undefined) return files;
  const name = importName(output.package);
  const distribution = output.package.replace(/^[_.-]+|[_.-]+$/g, "") || "contract";
  return [
    { path: "pyproject.toml", text: render(output, "pyproject.toml", { distribution, name, version }) },
    ...files.map(({ path, text }) => ({ path: `${name}/${path}`, text })),
  ];
}

function printChecks({ plan }: Model, output: Output): string {
  const scope = createScope();
  const patterns = plan.matchers.map((matcher) => printPattern(scope, matcher));
  const checks = plan.checks.map((check) => printCheck(scope, check));
  return render(output, "checks", { patterns, checks, ...preambleOf(output, scope) });
}

function printCodecs(model: Model, output: Output, { names, storage }: Printing): string {
  const scope = createScope([], CHECKS);
  const refer = (name: string): string => `${useFrom(scope, ".", "types")}.${name}`;
  const printing = { scope, names, storage, refer };
  const view = {
    limits: printLimits(scope, model),
    functions: model.types.flatMap((type) =>
      [printReader(printing, type) ?? [], printWriter(printing, type) ?? []].flat(),
    ),
    layouts: model.types.flatMap((type) => printLayouts(printing, type)),
    entries: printEntries(printing, model),
  };
  return render(output, "codecs", { ...view, ...preambleOf(output, scope) });
}

/** What stands above the functions of a file that is printed from the schema. */
function preambleOf(output: Output, scope: Scope): object {
  const tables = [...scope.tables].map(([code, name]) => `${name} = ${code}`);
  return { pragmas: render(output, "pragmas", {}).trimEnd(), tables, imports: printImports(scope) };
}
