import { join } from "node:path";
import type { NamedType } from "../../model/model.js";
import { namesOf } from "../../targets/rust/names.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import type { Operation } from "../trial.js";
import { entriesOf, splitRuntime, writeFiles, type Harness, type Unit } from "./harness.js";
import { buildDependencies } from "./rust-dependencies.js";
import { variantCounters } from "./rust-variants.js";
import { runTool } from "./toolchain.js";

export const harness: Harness = {
  output: { target: "rust", layout: "module" },
  // It bounds the compiler's memory, and lets crates build side by side.
  bytesPerBatch: 3 << 20,
  async compile(units, name, { dir, release }) {
    const modules = writeModules(units, dir, name);
    writeFiles(join(dir, name), [
      { path: "driver.rs", text: readTemplateFile("verify/driver.rs") },
      { path: "main.rs", text: render({ target: "verify" }, "main.rs", { modules, units: units.map(viewOf) }) },
    ]);
    const models = units.map(({ subject }) => subject.model);
    const libraries = await buildDependencies(models, release, dir);
    const program = join(dir, name, "driver.exe");
    const options = [
      "--edition=2021",
      "--error-format=short",
      "--cap-lints=allow",
      "-Cstrip=symbols",
      `-Copt-level=${release ? 3 : 0}`,
    ];
    await runTool(dir, "rustc", [...options, ...libraries, join(name, "main.rs"), "-o", program]);
    return [program];
  },
};

/** Each unit's own runtime only points to the crate's one copy of it. */
function writeModules(units: Unit[], dir: string, crate: string): { name: string; path: string }[] {
  const modules = new Map<string, string>();
  for (const unit of units) {
    const { own, runtime, runtimeName } = splitRuntime(unit);
    if (!modules.has(runtimeName)) writeFiles(join(dir, crate, runtimeName), runtime);
    const pointer = { path: "runtime/mod.rs", text: `pub use crate::${runtimeName}::*;\n` };
    writeFiles(join(dir, "units", unit.id), [...own, pointer]);
    modules.set(runtimeName, `${runtimeName}/runtime/mod.rs`).set(unit.id, `../units/${unit.id}/mod.rs`);
  }
  return [...modules].map(([name, path]) => ({ name, path }));
}

/** The calls only pass functions on. If they held the unit's values, the one function that has them all would need stack for each. */
function viewOf(unit: Unit): { counters: string[]; operations: { key: string; call: string }[] } {
  const { id } = unit;
  const names = namesOf(unit.subject.model);
  const counters = variantCounters(unit);
  const method = (type: NamedType, name: string): string => `<${id}::${type.name} as ${id}::Contract>::${name}`;

  function callOf(type: NamedType, operation: Operation): string {
    const parse = method(type, "parse");
    const roundTrip = (read: string, counter = "None"): string =>
      `driver::round_trip(input, ${read}, ${parse}, ${method(type, "validate")}, ${method(type, "encode")}, ${counter})`;
    switch (operation) {
      case "parse":
        return roundTrip(parse, `Some(${counters.nameOf(type)})`);
      case "read":
        return `driver::read(input, ${parse})`;
      case "redact":
        return `driver::redacted(input, ${parse}, ${id}::${names.redact(type)})`;
      case "migrate":
        return roundTrip(`${id}::migrate`);
      case "transition": {
        const { state, context } = type.transition!;
        const args = [
          `&${parse}(value)?`,
          state.kind === "string" ? "&driver::state::<String>(to)" : "driver::state(to)",
          ...(context === undefined ? [] : [`&${method(context, "parse")}(context)?`]),
        ];
        return roundTrip(
          `|input| driver::with_lines(input, |value, to, context| ${id}::${names.transition(type)}(${args.join(", ")}))`,
        );
      }
    }
  }

  const operations = entriesOf(unit).map(({ key, type, operation }) => ({ key, call: callOf(type, operation) }));
  return { counters: counters.functions, operations };
}
