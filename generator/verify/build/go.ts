import { join } from "node:path";
import type { NamedType } from "../../model/model.js";
import { layOut } from "../../targets/go/layout.js";
import { namePackage } from "../../targets/go/names.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import type { Operation } from "../trial.js";
import { entriesOf, writeFiles, type Harness, type Unit } from "./harness.js";
import { runTool } from "./toolchain.js";

const MODULE_FILE = "go.mod";

export const harness: Harness = {
  output: { target: "go", package: "contract", module: "verify" },
  async compile(units, _name, { dir, release }) {
    for (const { id, files } of units) {
      writeFiles(
        join(dir, "units", id),
        files.filter(({ path }) => path !== MODULE_FILE),
      );
    }
    writeFiles(dir, [
      units[0]!.files.find(({ path }) => path === MODULE_FILE)!,
      { path: "driver.go", text: readTemplateFile("verify/driver.go") },
      { path: "units.go", text: render({ target: "verify" }, "units.go", { units: units.map(viewOf) }) },
    ]);
    // With `-trimpath`, Go's own cache knows a unit again in another build folder.
    const options = [
      "-mod=mod",
      "-trimpath",
      "-buildvcs=false",
      "-ldflags=-s -w",
      ...(release ? [] : ["-gcflags=verify/...=-N -l -dwarf=false"]),
    ];
    const program = join(dir, "driver.exe");
    await runTool(dir, "go", ["build", ...options, "-o", program, "."], { GOWORK: "off" });
    return [program];
  },
};

function viewOf(unit: Unit): object {
  const names = namePackage(unit.subject.model);
  const named = <Key>(among: Map<Key, string>, key: Key): string => `${unit.id}.${among.get(key)}`;

  function callOf(type: NamedType, operation: Operation): string {
    const parse = named(names.parse, type);
    switch (operation) {
      case "parse":
        return `parsed(${parse})`;
      case "read":
        return `onlyRead(${parse})`;
      case "redact":
        return `redacted(${parse}, ${named(names.redact, type)})`;
      case "migrate":
        return `roundTrip(${named(names.helper, "Migrate")}, ${parse})`;
      case "transition": {
        const { context } = type.transition!;
        const transition = named(names.transition, type);
        const withContext =
          context === undefined
            ? `noContext, ignoringContext(${transition})`
            : `${named(names.parse, context)}, ${transition}`;
        return `roundTrip(transitioned(${parse}, ${withContext}), ${parse})`;
      }
    }
  }

  const operations = entriesOf(unit).map(({ key, type, operation }) => ({ key, call: callOf(type, operation) }));
  const variants = layOut(names).flatMap(({ name: union, origin, layout }) =>
    layout.kind === "union"
      ? layout.variants.map(({ name, variant }) => ({ union, name, key: `${origin!.name}.${variant.name}` }))
      : [],
  );
  return { id: unit.id, operations, variants };
}
