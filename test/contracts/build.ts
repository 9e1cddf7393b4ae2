import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { generate } from "../../generator/index.js";
import { PYTHON, runTool } from "../../generator/verify/build/toolchain.js";
import type { Driver } from "../../generator/verify/driver.js";
import type { Language } from "../../generator/verify/trial.js";
import { cargoEnv, goEnv, languages } from "../support/toolchains.js";

const BUILDERS: Record<Language, (dir: string) => Promise<Driver>> = {
  async typescript(dir) {
    const outfile = join(dir, "main.mjs");
    await build({ entryPoints: [join(dir, "main.ts")], outfile, bundle: true, format: "esm", platform: "node" });
    return [process.execPath, outfile];
  },
  async rust(dir) {
    cpSync("templates/verify/driver.rs", join(dir, "driver.rs"));
    await runTool(dir, "cargo", ["build", "--quiet"], cargoEnv);
    return [join(cargoEnv.CARGO_TARGET_DIR!, "debug", "contracts-driver")];
  },
  async go(dir) {
    await runTool(dir, "go", ["build", "-o", "driver.exe", "."], goEnv);
    return [join(dir, "driver.exe")];
  },
  python: async (dir) => [PYTHON, "-W", "error", join(dir, "main.py")],
};

/** Generates `publishing` and `ledger` in `dir`, and links them with a driver in each language that can be built. */
export async function buildDrivers(dir: string): Promise<Map<Language, Driver>> {
  cpSync("test/contracts/drivers", dir, { recursive: true });
  for (const path of ["schemas/publishing", "test/contracts/ledger"]) await generate({ path, out: dir });
  return new Map(
    await Promise.all(languages.map(async (language) => [language, await BUILDERS[language](dir)] as const)),
  );
}
