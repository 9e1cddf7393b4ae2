import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isObject, type Json, type JsonObject } from "../../../generator/load/json.js";
import { packagePath } from "../../../generator/load/package.js";
import { CACHE_FOLDER } from "../../../generator/verify/build/toolchain.js";

/** Lasts between runs, as the peers take minutes to build. */
export const WORKSPACE = join(CACHE_FOLDER, "bench-rust");

/** Leaves an unchanged file alone, so that Cargo doesn't rebuild it. */
export function put(path: string, text: string): string {
  const file = join(WORKSPACE, path);
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
  return file;
}

export function copyCrates(): void {
  const crates = packagePath("test/bench/rust/crates");
  for (const entry of readdirSync(crates, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) put(relative(crates, file), readFileSync(file, "utf8"));
  }
  for (const crate of ["build-ours", "build-typify"]) put(`${crate}/src/lib.rs`, "pub mod generated;\n");
}

export function cargo(args: string[], input = ""): string {
  const env = { ...process.env, CARGO_TARGET_DIR: join(WORKSPACE, "target") };
  return execFileSync("cargo", ["--quiet", ...args], {
    cwd: WORKSPACE,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

export function typify(schema: Json): string {
  return `#![allow(warnings)]\n${cargo(["run", "-p", "run-typify"], JSON.stringify(schema))}`;
}

/**
 * The schema as typify does best with it. It finds a union's tag only in branches that stand in place, with an `enum`
 * for the tag, and it has no open unions.
 */
export function forTypify(schema: JsonObject): Json {
  const branch = (value: Json): Json =>
    isObject(value) && typeof value.$ref === "string"
      ? (schema.$defs as JsonObject)[value.$ref.split("/").at(-1)!]!
      : value;
  const rewrite = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(rewrite);
    if (!isObject(value)) return value;
    if (typeof value.const === "string") return { type: "string", enum: [value.const] };
    const branches = value.oneOf ?? value.anyOf;
    if (Array.isArray(branches) && branches.some((each) => isObject(each) && "$ref" in each)) {
      const known = branches.filter((each) => isObject(each) && "$ref" in each);
      return {
        ...(value.$defs === undefined ? {} : { title: value.title!, $defs: rewrite(value.$defs) }),
        oneOf: known.map(branch).map(rewrite),
      };
    }
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, rewrite(member)]));
  };
  return rewrite(schema);
}
