import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { generateOutput } from "../../generator/targets/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { runTool } from "../../generator/verify/build/toolchain.js";
import { reasonOf } from "../../generator/verify/finding.js";
import type { Part } from "./part.js";

const CONTRACTS = ["assistant", "publishing", "sync"];

/** Each target's build, and a file that it makes only if it has compiled the types. */
const BUILDS: Record<string, [product: string, program: string, ...args: string[]]> = {
  java: ["java_sync/Converter.class", "mvn", "--batch-mode", "--quiet", "compile"],
  kotlin: ["kotlin_sync/TypesKt.class", "mvn", "--batch-mode", "--quiet", "kotlin:compile"],
  csharp: ["stubs.dll", "dotnet", "build", "--verbosity=quiet", "--disable-build-servers"],
};

const DOTNET = { DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1", DOTNET_NOLOGO: "1" };

/** Compiles the types-only targets. It needs Maven and the .NET SDK. */
export const stubs: Part = async () => {
  const dir = mkdtempSync(join(tmpdir(), "tercet-stubs-"));
  const contracts = CONTRACTS.map((name) => loadContract(packagePath("schemas", name)));
  const requests = contracts.map((contract) => ({ contract, model: compile(contract) }));
  const [lines, failures]: [string[], string[]] = [[], []];
  try {
    cpSync(packagePath("test/conformance/stubs"), dir, { recursive: true });
    for (const [target, [product, program, ...args]] of Object.entries(BUILDS)) {
      for (const request of requests) {
        const output = { target, package: `${target}_${request.contract.name}` };
        writeFiles(join(dir, target, output.package), await generateOutput({ ...request, output }));
      }
      try {
        await runTool(dir, program, args, DOTNET);
        if (!readdirSync(dir, { recursive: true }).some((path) => String(path).endsWith(product)))
          throw new Error(`It made no ${product}.`);
        lines.push(`${target}: the types of ${CONTRACTS.length} contracts compile`);
      } catch (error) {
        failures.push(`${target}:\n${reasonOf(error).split("\n").slice(0, 30).join("\n")}`);
      }
    }
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
  return { lines, failures };
};
