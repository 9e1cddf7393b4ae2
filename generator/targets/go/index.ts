import { WIRE_ISSUES } from "../../checks/plan.js";
import type { Envelope, Model } from "../../model/model.js";
import { header } from "../header.js";
import type { GeneratedFile, Request } from "../target.js";
import { render } from "../templates.js";
import { entryLiteral, issueArguments, keyWeightRows, printChecks, stagesLiteral } from "./checks.js";
import { constantView } from "./constants.js";
import { declare } from "./declarations.js";
import type { Helpers } from "./helpers.js";
import { layOut, type GoType } from "./layout.js";
import { apiOf, entryName, markerMethod, membershipsOf } from "./methods.js";
import { namePackage, packageName, type Names } from "./names.js";
import { matchFunction, patternView } from "./patterns.js";
import { readBody } from "./readers.js";
import { needsOf, runtimeFiles } from "./runtime.js";
import { functionBody, groupBy, quote } from "./syntax.js";
import { formatsOf, type Formats } from "./tags.js";
import { writeBody } from "./writers.js";

export function go({ model, output }: Request): GeneratedFile[] {
  const names = namePackage(model);
  const types = layOut(model, names);
  const formats = formatsOf(output.tags ?? []);
  const needs = needsOf(model, types, formats);
  const common = { header: header(model.name), package: packageName(output.package ?? model.name), needs };
  const file = (path: string, view: object): GeneratedFile => ({
    path,
    text: render(output, path.replace(/\.go$/, ""), { ...common, ...view }),
  });

  const helpers: Helpers = new Map();
  const concrete = types.filter(({ layout }) => layout.kind !== "alias");
  const memberships = membershipsOf(types);
  const unionsOf = groupBy(memberships, ({ name }) => name);
  const byName = new Map(types.map((type) => [type.name, type]));
  const targetOf = (type: GoType) => (type.layout.kind === "alias" ? byName.get(type.layout.target)! : type);
  const codecs = concrete.map((type) => ({
    name: type.name,
    read: functionBody(readBody(type, helpers)),
    write: functionBody(writeBody(type)),
    markers: (unionsOf.get(type.name) ?? []).map(markerMethod),
  }));
  const checks = printChecks(model.plan.checks, helpers);

  return [
    file("types.go", {
      types: types.filter(({ hidden }) => !hidden).map((type) => declare(type, names, output.tags ?? [])),
    }),
    file("api.go", {
      types: types
        .filter(({ hidden }) => !hidden)
        .map((type) => apiOf(type, targetOf(type), unionsOf.get(type.name) ?? [], names)),
      imports: importsOf(types),
    }),
    file("contract.go", contractView(model, names)),
    file("codecs.go", { codecs, hidden: types.filter(({ hidden }) => hidden) }),
    file("checks.go", {
      maxBytes: model.maxBytes,
      ...model.limits,
      weights: keyWeightRows(model.limits.weights),
      wire: Object.fromEntries(Object.entries(WIRE_ISSUES).map(([name, issue]) => [name, issueArguments(issue)])),
      entries: concrete.flatMap(({ origin }) =>
        origin ? { name: entryName(origin), value: entryLiteral(origin.entry) } : [],
      ),
      checks,
      helpers: [...helpers.keys()].sort().map((name) => name + helpers.get(name)),
    }),
    ...(model.plan.matchers.length > 0
      ? [file("patterns.go", { patterns: model.plan.matchers.map(patternView) })]
      : []),
    ...(Object.values(formats).includes(true)
      ? [
          file(
            "formats.go",
            formatsView(
              concrete.filter(({ hidden }) => !hidden),
              formats,
              names,
            ),
          ),
        ]
      : []),
    ...runtimeFiles(needs, `// ${common.header}\n\npackage ${common.package}`, names),
    ...(output.module === undefined ? [] : [file("go.mod", { module: output.module })]),
  ];
}

function importsOf(types: GoType[]): string[] {
  return [
    ...(types.some(({ printers }) => printers.includes("Format")) ? ["fmt"] : []),
    ...(types.some(({ printers }) => printers.length > 0) ? ["log/slog"] : []),
  ];
}

function formatsView(concrete: GoType[], formats: Formats, names: Names): object {
  return {
    ...formats,
    secret: names.secret.type,
    revealed: names.helper.get("Revealed"),
    types: concrete.map(({ name, origin, union, layout }) => ({
      name,
      entry: entryName(origin ?? union!),
      isVariant: origin === undefined,
      isUnion: layout.kind === "union",
    })),
  };
}

function contractView(model: Model, names: Names): object {
  return {
    names: Object.fromEntries(names.helper),
    constants: model.constants.map((constant) => constantView(constant, names.constant.get(constant)!)),
    compatible: model.compatible && matchFunction(model.compatible, "new(tape)"),
    envelope: model.envelope && envelopeView(model.envelope),
  };
}

function envelopeView({ root, peekable, migration }: Envelope): object {
  return {
    root: root.name,
    entry: entryName(root),
    peekable: peekable === undefined ? "nil" : `[]string{${peekable.map(quote).join(", ")}}`,
    gates: stagesLiteral(migration.gates),
    rewrites: `[]check{${migration.rewrites.map(({ name }) => `check${name}`).join(", ")}}`,
  };
}
