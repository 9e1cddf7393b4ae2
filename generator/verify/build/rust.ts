import { join } from "node:path";
import { rust } from "../../targets/rust/index.js";
import { namesOf } from "../../targets/rust/names.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import { entriesOf, splitRuntime, writeFiles, type Harness, type Unit } from "./harness.js";
import { buildDependencies } from "./rust-dependencies.js";
import { runTool } from "./toolchain.js";

/** Of source, less the runtimes. It bounds the compiler's memory, and lets crates build side by side. */
const BYTES_PER_CRATE = 3 << 20;

export const harness: Harness = {
  target: rust,
  output: { target: "rust", layout: "module" },
  batches(units) {
    const batches: Unit[][] = [];
    let bytes = Infinity;
    for (const unit of units) {
      if (bytes >= BYTES_PER_CRATE) {
        batches.push([]);
        bytes = 0;
      }
      batches.at(-1)!.push(unit);
      bytes += splitRuntime(unit).own.reduce((sum, { text }) => sum + text.length, 0);
    }
    return batches;
  },
  async compile(units, name, { dir, release }) {
    const modules = writeModules(units, dir, name);
    writeFiles(join(dir, name), [
      { path: "driver.rs", text: readTemplateFile("verify/driver.rs") },
      {
        path: "main.rs",
        text: render({ target: "verify" }, "main.rs", { modules, operations: units.flatMap(callsOf) }),
      },
    ]);
    const libraries = await buildDependencies(
      units.map(({ subject }) => subject.model),
      release,
      dir,
    );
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

function callsOf(unit: Unit): { key: string; call: string }[] {
  const names = namesOf(unit.subject.model);
  return entriesOf(unit).map(({ key, type, operation }) => {
    const method = (name: string): string => `<${unit.id}::${type.name} as ${unit.id}::Contract>::${name}`;
    const read = operation === "migrate" ? `${unit.id}::migrate(input)` : `${method("parse")}(input)`;
    const call =
      operation === "redact"
        ? `driver::redacted(${read}, ${unit.id}::${names.redact(type)})`
        : `driver::round_trip(${read}, ${["parse", "validate", "encode"].map(method).join(", ")})`;
    return { key, call };
  });
}
