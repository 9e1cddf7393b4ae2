import { join } from "node:path";
import type { Json } from "../../load/json.js";
import type { Model, NamedType, Shape } from "../../model/model.js";
import { typesHolding, withoutAlias } from "../../model/references.js";
import { namePackage } from "../../targets/python/names.js";
import { printChoice } from "../../targets/python/readers.js";
import { RUNTIME } from "../../targets/python/runtime.js";
import { CHECKS, createScope, printImports } from "../../targets/python/scope.js";
import { decideStorage } from "../../targets/python/storage.js";
import { block, stringLiteral } from "../../targets/python/syntax.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import { type Harness, writeFiles, writeLinked } from "./harness.js";
import { PYTHON, runTool } from "./toolchain.js";

/** The user's own settings and packages stay out of it. */
const OPTIONS = ["-E", "-S", "-W", "error"];

export const harness: Harness = {
  output: { target: "python" },
  async compile(units, _name, { dir }) {
    writeFiles(dir, [{ path: "driver.py", text: readTemplateFile("verify/driver.py") }]);
    for (const unit of units)
      writeFiles(writeLinked(dir, unit, RUNTIME), [{ path: "_verify.py", text: printGuide(unit.subject.model) }]);
    await runTool(dir, PYTHON, [...OPTIONS, "-m", "compileall", "-q", ...units.map(({ id }) => join("units", id))]);
    return [PYTHON, ...OPTIONS, join(dir, "driver.py")];
  },
};

/** The names of the functions, and the way to each union, with a function that makes its choice. */
function printGuide(model: Model): string {
  const names = namePackage(model, decideStorage(model));
  const scope = createScope([], CHECKS);
  const leading = typesHolding(model.types, ({ definition }) => definition.kind === "union");
  const choices: string[] = [];

  const wayInto = (shape: Shape | undefined): Json => {
    const around = (kind: string, inner: Json, ...before: Json[]): Json => inner && [kind, ...before, inner];
    if (shape?.heldAs !== undefined) return around("secret", wayInto({ ...shape, heldAs: undefined }));
    if (shape?.kind === "nullable") return around("nullable", wayInto(shape.inner));
    if (shape?.kind === "list") return around("list", wayInto(shape.item), []);
    if (shape?.kind === "map") return around("map", wayInto(shape.value));
    return shape?.kind === "ref" && leading.has(shape.type) ? ["ref", withoutAlias(shape.type).name] : null;
  };
  const recordOf = (shape: Shape): Json => {
    const type = shape.kind === "ref" && shape.heldAs === undefined ? withoutAlias(shape.type) : undefined;
    return type?.definition.kind === "record" ? names.types.get(type)! : null;
  };
  const wayThrough = (type: NamedType): Json => {
    const { definition } = withoutAlias(type);
    switch (definition.kind) {
      case "record": {
        const members = definition.fields.map(({ key, shape }) => [key, wayInto(shape)]);
        return ["record", members, wayInto(definition.extra && { kind: "map", value: definition.extra })];
      }
      case "tuple":
        return ["list", definition.items.map(({ shape }) => wayInto(shape)), wayInto(definition.rest)];
      case "union": {
        const { variants } = definition;
        const choose = `choose_${names.stems.get(type)}`;
        const body = printChoice(scope, definition, (variant) => String(variants.indexOf(variant)));
        choices.push(block(`def ${choose}(value)`, body).join("\n"));
        const ways = variants.map((variant) => [
          `${withoutAlias(type).name}.${variant.name}`,
          names.wrappers.get(variant) ?? null,
          recordOf(variant.shape),
          variant.form?.kind === "keyed" ? variant.form.key : null,
          wayInto(variant.shape),
        ]);
        return ["union", choose, ways];
      }
      default:
        return wayInto(definition.kind === "wrapper" ? definition.shape : undefined);
    }
  };

  const byName = (types: Iterable<NamedType>, of: (type: NamedType) => unknown): object =>
    Object.fromEntries([...types].map((type) => [type.name, of(type)]));
  const tables = [
    byName(model.types, (type) => names.stems.get(type)),
    byName(model.types, (type) => withoutAlias(type).name),
    byName(model.types, ({ transition }) => transition?.context?.name),
    byName(leading, wayThrough),
  ];
  const view = { tables: stringLiteral(JSON.stringify(tables)), choices, imports: printImports(scope) };
  return render({ target: "verify" }, "guide.py", view);
}
