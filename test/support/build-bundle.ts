import { execFileSync } from "node:child_process";
import { packagePath } from "../../generator/load/package.js";

/** The command line is tested as it ships: bundled. */
export default function build(): void {
  execFileSync(process.execPath, [packagePath("generator", "bundle.js")], { stdio: "inherit" });
}
