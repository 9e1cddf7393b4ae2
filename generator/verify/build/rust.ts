import { join } from "node:path";
import { snake } from "../../checks/names.js";
import { rust } from "../../targets/rust/index.js";
import { HEADER_PATTERN } from "../../targets/header.js";
import type { GeneratedFile } from "../../targets/target.js";
import { readTemplateFile, render } from "../../targets/templates.js";
import { entriesOf, hashOf, writeFiles, type Harness, type Unit } from "./harness.js";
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
      bytes += unit.files.filter((file) => !isRuntime(file)).reduce((sum, { text }) => sum + text.length, 0);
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
      units.flatMap(({ files }) => files),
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

function isRuntime({ path }: GeneratedFile): boolean {
  return path.startsWith("runtime/");
}

/** A small contract is mostly runtime, so a crate compiles equal runtimes once, and each unit's own only points there. */
function writeModules(units: Unit[], dir: string, crate: string): { name: string; path: string }[] {
  const modules = new Map<string, string>();
  for (const { id, files } of units) {
    const runtime = files.filter(isRuntime);
    const shared = `runtime_${hashOf(runtime.map(({ path, text }) => [path, text.replace(HEADER_PATTERN, "")]))}`;
    if (!modules.has(shared)) writeFiles(join(dir, crate, shared), runtime);
    writeFiles(join(dir, "units", id), [
      ...files.filter((file) => !isRuntime(file)),
      { path: "runtime/mod.rs", text: `pub use crate::${shared}::*;\n` },
    ]);
    modules.set(shared, `${shared}/runtime/mod.rs`).set(id, `../units/${id}/mod.rs`);
  }
  return [...modules].map(([name, path]) => ({ name, path }));
}

function callsOf(unit: Unit): { key: string; call: string }[] {
  return entriesOf(unit).map(({ key, type, operation }) => {
    const method = (name: string): string => `<${unit.id}::${type.name} as ${unit.id}::Contract>::${name}`;
    const read = operation === "migrate" ? `${unit.id}::migrate(input)` : `${method("parse")}(input)`;
    const call =
      operation === "redact"
        ? `driver::redacted(${read}, ${unit.id}::redact_${snake(type.name)})`
        : `driver::round_trip(${read}, ${["parse", "validate", "encode"].map(method).join(", ")})`;
    return { key, call };
  });
}
