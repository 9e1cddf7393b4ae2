import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE_FOLDER, missingProgram } from "../../generator/verify/build/toolchain.js";
import { LANGUAGES, type Language } from "../../generator/verify/trial.js";

/** Whether a language's tests can run. In CI they have to, so a missing toolchain fails them. */
function available(language: Language): boolean {
  const missing = missingProgram(language);
  if (missing !== undefined && process.env.CI) {
    throw new Error(`${missing} is missing, and in CI the ${language} tests may not be skipped.`);
  }
  return missing === undefined;
}

/** The languages that can be built here. */
export const languages: Language[] = LANGUAGES.filter(available);

/** For `describe.runIf` and `test.runIf`. */
export const hasCargo: boolean = languages.includes("rust");
export const hasGo: boolean = languages.includes("go");
export const hasPython: boolean = languages.includes("python");

/** The environment for `cargo`: one target folder for all tests, so that dependencies are built once. */
export const cargoEnv: NodeJS.ProcessEnv = {
  ...process.env,
  CARGO_TARGET_DIR: join(CACHE_FOLDER, "cargo-tests"),
  CARGO_INCREMENTAL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
};

/** The environment for `go`. It trims paths as `verify` does, so that the standard library is built once. */
export const goEnv: NodeJS.ProcessEnv = { ...process.env, GOWORK: "off", GOFLAGS: "-trimpath -buildvcs=false" };

/** Where a further program that some tests need is. If it is missing they are skipped, which in CI they may not be. */
export function optionalProgram(name: string): string | undefined {
  const path = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (path !== undefined) return path;
  if (process.env.CI) throw new Error(`${name} is missing, and in CI the tests that need it may not be skipped.`);
  console.warn(`${name} is missing, so the tests that need it are skipped.`);
  return undefined;
}
