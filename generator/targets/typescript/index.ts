import { layersIn } from "../../model/references.js";
import { header } from "../header.js";
import type { Target } from "../target.js";
import { render } from "../templates.js";
import { viewApi } from "./api.js";
import { COMPATIBLE, MIGRATION, printModel } from "./program.js";
import { runtimeNamesIn, runtimeSource } from "./runtime.js";
import { viewSchemas } from "./schemas.js";
import { secretImport } from "./shapes.js";
import { listLiteral, literal } from "./syntax.js";
import { viewTypes } from "./types.js";

export const typescript: Target = async ({ model, contract, output }) => {
  const extension = output.importExtension ?? ".js";
  const program = printModel(model, true);
  const declarations = [...program.checks, ...program.exports];
  const checkTypes = [...new Set(declarations.flatMap(({ type }) => type ?? []))].sort();
  const { types, imports } = await viewTypes(model, output.readonly ?? false);

  const common = { header: header(model.name), extension };

  const index = render(output, "index", {
    ...common,
    ...viewApi(model),
    usesChecks: model.types.length > 0 || model.compatible !== undefined,
    hasDateTime: model.types.flatMap(layersIn).some((shape) => shape.kind === "string" && shape.format === "date-time"),
    compatible: model.compatible && COMPATIBLE,
    hashes: model.hashes,
    secret: imports.includes(secretImport(model)) ? secretImport(model) : undefined,
    envelope: model.envelope && {
      root: model.envelope.root.name,
      migration: MIGRATION,
      maxBytes: model.maxBytes,
      peekable: model.envelope.peekable && literal(model.envelope.peekable),
    },
  });
  const checkImports = [...checkTypes.map((type) => `type ${type}`), ...program.runtime];
  const runtime = runtimeSource([
    ...imports.map((name) => name.split(" ")[0]!),
    ...checkTypes,
    ...program.runtime,
    ...runtimeNamesIn(index),
    "SchemaPart",
  ]);
  return [
    {
      path: "checks.ts",
      text: render(output, "checks", {
        ...common,
        ...program,
        imports: listLiteral(checkImports).replace(/^\[([^]*)\]$/, "{$1}"),
      }),
    },
    { path: "index.ts", text: index },
    { path: "runtime/index.ts", text: `// ${common.header}\n\n${runtime}` },
    { path: "schemas.ts", text: render(output, "schemas", { ...common, schemas: viewSchemas(model, contract) }) },
    { path: "types.ts", text: render(output, "types", { ...common, types, imports: imports.join(", ") }) },
  ];
};
