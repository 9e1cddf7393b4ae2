import { join } from "node:path";
import type { NamedType } from "../../model/model.js";
import { go } from "../../targets/go/index.js";
import { namePackage } from "../../targets/go/names.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import type { Operation } from "../trial.js";
import { entriesOf, writeFiles, type Harness, type Unit } from "./harness.js";
import { runTool } from "./toolchain.js";

const MODULE_FILE = /^go\.(?:mod|sum)$/;

export const harness: Harness = {
  target: go,
  output: { target: "go", package: "contract", module: "verify" },
  batches: (units) => [units],
  async compile(units, _name, { dir, release }) {
    for (const { id, files } of units) {
      writeFiles(
        join(dir, "units", id),
        files.filter(({ path }) => !MODULE_FILE.test(path)),
      );
    }
    // The module files differ only in whether they require the one optional library, so the longest serve every unit.
    const moduleFiles = units.flatMap(({ files }) => files.filter(({ path }) => MODULE_FILE.test(path)));
    const longest = new Map(moduleFiles.sort((a, b) => a.text.length - b.text.length).map((file) => [file.path, file]));
    writeFiles(dir, [
      ...longest.values(),
      { path: "driver.go", text: readTemplateFile("verify/driver.go") },
      {
        path: "units.go",
        text: render({ target: "verify" }, "units.go", { units, operations: units.flatMap(callsOf) }),
      },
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

function callsOf(unit: Unit): { key: string; call: string }[] {
  const names = namePackage(unit.subject.model);
  const named = <Key>(among: Map<Key, string>, key: Key): string => `${unit.id}.${among.get(key)}`;

  function callOf(type: NamedType, operation: Operation): string {
    const parse = named(names.parse, type);
    switch (operation) {
      case "parse":
        return `roundTrip(${parse}, ${parse})`;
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

  return entriesOf(unit).map(({ key, type, operation }) => ({ key, call: callOf(type, operation) }));
}
