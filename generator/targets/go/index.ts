import { WIRE_ISSUES } from "../../checks/plan.js";
import type { Envelope, Model } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Request } from "../target.js";
import { render } from "../templates.js";
import { checkPointer, keyWeightRows, printChecks, stagesLiteral } from "./checks.js";
import { constantView } from "./constants.js";
import { declare } from "./declarations.js";
import { formOf } from "./forms.js";
import { layOut, placesOf, type GoType } from "./layout.js";
import { importLines } from "./mappings.js";
import { apiView } from "./methods.js";
import { namePackage, packageName, type Names } from "./names.js";
import { matchFunction, patternView } from "./patterns.js";
import { needsOf, runtimeView } from "./runtime.js";
import type { Helpers } from "./scope.js";
import { issueArguments } from "./steps.js";
import { importsOf } from "./storage.js";
import { indented, quote } from "./syntax.js";
import { formatsOf } from "./tags.js";

export function go({ model, output }: Request): GeneratedFile[] {
  const names = namePackage(model);
  const types = layOut(names);
  const formats = formatsOf(output.tags ?? []);
  const needs = needsOf(model, types, names, formats);
  const common = { header: header(model.name), package: packageName(output.package ?? model.name), needs };
  const file = <View extends object>(path: string, view: View & { imports?: string[] }): GeneratedFile => ({
    path,
    text: render(output, path.replace(/\.go$/, ""), { ...common, ...view, imports: importLines(view.imports ?? []) }),
  });

  const helpers: Helpers = new Map();
  const concrete = types.filter(({ layout }) => layout.kind !== "alias");
  const forms = concrete.map((type) => ({ name: type.name, value: formOf(type, helpers) }));
  const checks = printChecks(model.plan.checks, helpers);
  const conversions = [...names.mapped.values()];
  const { matchers } = model.plan;

  return [
    file("types.go", {
      types: types.map((type) => declare(type, names, output.tags ?? [])),
      spellings: names.spellings,
      imports: importsOf(types.flatMap(({ layout }) => placesOf(layout)).map(({ storage }) => storage)),
    }),
    file("api.go", apiView(types, names)),
    file("contract.go", contractView(model, names)),
    file("codecs.go", { forms, conversions, imports: conversions.flatMap(({ imports }) => imports) }),
    file("checks.go", {
      ...model.limits,
      maxBytes: model.maxBytes,
      weights: keyWeightRows(model.limits.weights),
      wire: Object.fromEntries(Object.entries(WIRE_ISSUES).map(([name, issue]) => [name, issueArguments(issue)])),
      checks,
      linked: checks.filter(({ unlinked }) => unlinked !== undefined),
      helpers: [...helpers.values()].map(indented).sort(),
    }),
    ...(matchers.length > 0 ? [file("patterns.go", { patterns: matchers.map(patternView) })] : []),
    ...(Object.values(formats).includes(true)
      ? [file("formats.go", { ...formats, ...formatsView(concrete, names) })]
      : []),
    file("runtime.go", runtimeView(needs, names)),
    ...(output.module === undefined ? [] : [file("go.mod", { module: output.module })]),
  ];
}

function formatsView(concrete: GoType[], names: Names): object {
  const unionOf = new Map<string, string>();
  for (const [union, variants] of names.variant)
    for (const name of variants.values()) unionOf.set(name, names.type.get(union)!);
  return {
    secret: names.secret.type,
    revealed: names.helper.get("Revealed"),
    types: concrete.map(({ name, layout }) => ({
      name,
      // Only a variant's own type has one.
      union: unionOf.get(name),
      byPointer: layout.kind === "record",
      isUnion: layout.kind === "union",
    })),
  };
}

function contractView(model: Model, names: Names): object {
  return {
    names: Object.fromEntries(names.helper),
    constants: model.constants.map((constant) => constantView(constant, names.constant.get(constant)!)),
    compatible: model.compatible && matchFunction(model.compatible, "new(tape)"),
    envelope: model.envelope && envelopeView(model.envelope, names),
  };
}

function envelopeView({ root, peekable, migration }: Envelope, names: Names): object {
  return {
    root: names.type.get(root),
    peekable: peekable === undefined ? "nil" : `[]string{${peekable.map(quote).join(", ")}}`,
    gates: stagesLiteral(migration.gates),
    rewrites: `[]*check{${migration.rewrites.map(checkPointer).join(", ")}}`,
  };
}
