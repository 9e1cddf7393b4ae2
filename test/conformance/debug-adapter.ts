import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile } from "../../generator/compile.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { generateOutput } from "../../generator/targets/index.js";
import { writeFiles } from "../../generator/verify/build/harness.js";
import { runTool } from "../../generator/verify/build/toolchain.js";
import { goEnv } from "../support/toolchains.js";
import type { Part } from "./part.js";

const EXPECTED = `delayed stack traces: true
initialized
launched: true
stopped on entry in frame 7: main at /src/größe.toy:3
threads: *dap.ThreadsRequest is not supported
`;

/** The programs of `dap/` hold a session, on the Debug Adapter Protocol's own schema. */
export const debugAdapter: Part = async ({ corpus, languages }) => {
  if (!languages.includes("go")) return { lines: ["skipped, since the adapter is in Go"], failures: [] };
  const contract = loadContract(join(corpus, "apis/dap/debugAdapterProtocol.json"));
  const model = compile(contract);
  const dir = mkdtempSync(join(tmpdir(), "tercet-dap-"));
  try {
    cpSync(join(import.meta.dirname, "dap"), dir, { recursive: true });
    writeFiles(join(dir, "dap"), await generateOutput({ contract, model, output: { target: "go", package: "dap" } }));
    writeFiles(join(dir, "typescript"), await generateOutput({ contract, model, output: { target: "typescript" } }));
    const compilerOptions = {
      strict: true,
      target: "ES2022",
      module: "NodeNext",
      skipLibCheck: true,
      types: ["node"],
      typeRoots: [packagePath("node_modules/@types")],
    };
    writeFiles(dir, [
      { path: "go.mod", text: "module example.com/adapter\n\ngo 1.21\n" },
      { path: "package.json", text: '{ "type": "module" }' },
      { path: "tsconfig.json", text: JSON.stringify({ compilerOptions }) },
    ]);
    await runTool(dir, "go", ["build", "-o", "adapter.exe", "."], goEnv);
    await runTool(packagePath(), "npx", ["tsc", "--project", dir]);
    const printed = await runTool(dir, process.execPath, ["client.js", join(dir, "adapter.exe")]);
    if (printed !== EXPECTED) return { lines: [], failures: [`The client printed:\n${printed}`] };
    return { lines: ["a TypeScript client and a Go adapter exchange initialize, launch and stackTrace"], failures: [] };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
};
