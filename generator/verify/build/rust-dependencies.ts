import { randomUUID } from "node:crypto";
import { existsSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../../load/fault.js";
import type { Model } from "../../model/model.js";
import { dependenciesOf } from "../../targets/rust/runtime.js";
import { render } from "../../targets/templates.js";
import { reasonOf } from "../finding.js";
import { hashOf, writeFiles } from "./harness.js";
import { CACHE_FOLDER, runTool } from "./toolchain.js";

const CARGO_FOLDER = join(CACHE_FOLDER, "cargo");

/**
 * Has Cargo build the crates that some contracts need, in the user's cache, and gives the arguments with which `rustc` finds them. The drivers
 * are compiled by `rustc` itself, so that they neither fill the cache nor hold Cargo's lock on it against other runs.
 */
export async function buildDependencies(models: Model[], release: boolean, cwd: string): Promise<string[]> {
  const manifest = cachedManifest(manifestOf(models));
  const args = ["build", "--quiet", "--message-format=json-render-diagnostics", "--manifest-path", manifest];
  const place = ["--target-dir", join(CARGO_FOLDER, "target"), ...(release ? ["--release"] : [])];
  const messages = await runTool(cwd, "cargo", [...args, ...place]).catch((error) => {
    throw new UsageError(`Cargo can't build the crates that the generated Rust depends on:\n${reasonOf(error)}`);
  });
  const names = dependencyLines(models).map((line) => line.split(" ")[0]);
  const flags = messages
    .trim()
    .split("\n")
    .flatMap((line) => {
      const { target, filenames = [] }: { target?: { name: string }; filenames?: string[] } = JSON.parse(line);
      const library = filenames.find((file) => /\.(?:rlib|so|dylib|dll)$/.test(file));
      if (library === undefined) return [];
      return [
        `-Ldependency=${dirname(library)}`,
        ...(names.includes(target!.name) ? [`--extern=${target!.name}=${library}`] : []),
      ];
    });
  return [...new Set(flags)];
}

/** Each manifest has a lasting folder, whose lock file lets later runs work offline. */
function cachedManifest(text: string): string {
  const dir = join(CARGO_FOLDER, hashOf(text));
  const manifest = join(dir, "Cargo.toml");
  if (existsSync(manifest)) return manifest;
  // Another run may be here too. It writes the same, and sees the manifest only once that is whole.
  const draft = `${randomUUID()}.draft`;
  writeFiles(dir, [
    { path: "lib.rs", text: "" },
    { path: draft, text },
  ]);
  renameSync(join(dir, draft), manifest);
  return manifest;
}

/** The manifest of a library, `lib.rs`, that can hold the contracts as modules. */
export function manifestOf(models: Model[]): string {
  return render({ target: "verify" }, "Cargo.toml", { dependencies: dependencyLines(models) });
}

function dependencyLines(models: Model[]): string[] {
  return dependenciesOf(models.some(({ hashes }) => hashes));
}
