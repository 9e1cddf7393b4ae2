import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { snake } from "../../generator/checks/names.js";
import type { Output } from "../../generator/load/contract.js";
import { packagePath } from "../../generator/load/package.js";
import { generateOutput } from "../../generator/targets/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { manifestOf } from "../../generator/verify/build/rust-dependencies.js";
import { runTool } from "../../generator/verify/build/toolchain.js";
import { reasonOf } from "../../generator/verify/finding.js";
import type { Language, Subject } from "../../generator/verify/trial.js";
import { pythonLinters } from "../python/linters.js";
import { cargoEnv, goEnv } from "../support/toolchains.js";
import type { PartResult } from "./part.js";

type Layout = NonNullable<Output["layout"]>;
/** Each linter by name. It throws what it finds. */
type Linters = Record<string, () => Promise<unknown>>;

const LINTERS: Record<Language, (subjects: Subject[], dir: string, layout: Layout) => Promise<Linters>> = {
  async typescript(subjects, dir) {
    await generate(subjects, dir, { target: "typescript" });
    const compilerOptions = { strict: true, noEmit: true, target: "ES2022", module: "NodeNext", types: [] };
    writeFiles(dir, [
      { path: "package.json", text: '{ "type": "module" }' },
      { path: "tsconfig.json", text: JSON.stringify({ compilerOptions }) },
    ]);
    return { "tsc --strict": () => runTool(packagePath(), "npx", ["tsc", "--project", dir]) };
  },
  async rust(subjects, dir, layout) {
    const names = await generate(subjects, dir, { target: "rust", layout });
    const workspace = `[workspace]\nresolver = "2"\nmembers = ${JSON.stringify(names)}\n`;
    writeFiles(
      dir,
      layout === "crate"
        ? [{ path: "Cargo.toml", text: workspace }]
        : [
            { path: "Cargo.toml", text: manifestOf(subjects.map(({ model }) => model)) },
            { path: "lib.rs", text: names.map((name) => `pub mod ${name};\n`).join("") },
          ],
    );
    return {
      "cargo clippy -D warnings": () => runTool(dir, "cargo", ["clippy", "--quiet", "--", "-D", "warnings"], cargoEnv),
      "cargo test --doc": () => runTool(dir, "cargo", ["test", "--quiet", "--doc"], cargoEnv),
    };
  },
  async go(subjects, dir) {
    const names = await generate(subjects, dir, { target: "go", module: "example.com/contract" });
    return {
      "go vet": async () => {
        for (const name of names) await runTool(join(dir, name), "go", ["vet", "-mod=mod", "./..."], goEnv);
      },
      "gofmt -l": async () => {
        const unformatted = await runTool(dir, "gofmt", ["-l", "."]);
        if (unformatted !== "") throw new Error(unformatted);
      },
    };
  },
  async python(subjects, dir) {
    const names = await generate(subjects, dir, { target: "python" });
    return pythonLinters(dir, names);
  },
};

/** Holds generated code against each language's own linters. `layout` is Rust's: a crate each, or modules of one. */
export async function lint(subjects: Subject[], layout: Layout, languages: Language[]): Promise<PartResult> {
  const dir = mkdtempSync(join(tmpdir(), "tercet-lint-"));
  const clean: string[] = [];
  const failures: string[] = [];
  try {
    await Promise.all(
      languages.map(async (language) => {
        for (const [name, linter] of Object.entries(await LINTERS[language](subjects, join(dir, language), layout))) {
          await linter().then(
            () => clean.push(name),
            (error) => failures.push(`${name}:\n${reasonOf(error).split("\n").slice(0, 60).join("\n")}`),
          );
        }
      }),
    );
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
  return { lines: [`clean under ${clean.sort().join(", ") || "nothing"}`], failures };
}

/** Gives the folders, which are named after the subjects' files. */
function generate(subjects: Subject[], dir: string, output: Output): Promise<string[]> {
  return Promise.all(
    subjects.map(async ({ label, contract, model }) => {
      const name = `of_${snake(basename(label.split(": ")[0]!, ".json"))}`;
      const files = await generateOutput({ contract, model, output });
      writeFiles(join(dir, name), files);
      return name;
    }),
  );
}
