import { spawnSync } from "node:child_process";
import { compile } from "../../generator/compile.js";
import type { Contract, Output } from "../../generator/load/contract.js";
import { go } from "../../generator/targets/go/index.js";
import type { GeneratedFile } from "../../generator/targets/target.js";
import { goEnv } from "../support/toolchains.js";

export function generate(contract: Contract, options: Partial<Output> = {}): GeneratedFile[] {
  const output = { target: "go", ...options };
  return go({ contract, model: compile(contract, output), output });
}

/** What a tool has to complain about: nothing, or all of its output. `gofmt` complains without failing. */
export function complaints(dir: string, program: "go" | "gofmt", ...args: string[]): string {
  // Unoptimised, SQLite builds in seconds.
  const env = { ...goEnv, CGO_CFLAGS: "-O0" };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: dir, env, encoding: "utf8" });
  if (status === 0) return program === "gofmt" ? stdout : "";
  return `${program} exited with ${status}\n${stdout}${stderr}`;
}
