import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { compile } from "../../generator/compile.js";
import type { Contract, Output } from "../../generator/load/contract.js";
import { rust } from "../../generator/targets/rust/index.js";
import type { GeneratedFile } from "../../generator/targets/target.js";
import { cargoEnv } from "../support/toolchains.js";

export async function generate(contract: Contract, options: Partial<Output> = {}): Promise<GeneratedFile[]> {
  const output = { target: "rust", ...options };
  return rust({ contract, model: compile(contract, output), output });
}

export function write(dir: string, files: GeneratedFile[]): void {
  for (const { path, text } of files) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
}

/** Runs a Cargo command that has to succeed, and gives what it printed. */
export function cargo(cwd: string, command: string): string {
  const { status, stdout, stderr } = spawnSync("cargo", command.split(" "), { cwd, env: cargoEnv, encoding: "utf8" });
  expect(status, `cargo ${command}\n${stderr}${stdout}`).toBe(0);
  return stdout;
}

export function testsPassed(output: string): number {
  return [...output.matchAll(/(\d+) passed/g)].reduce((sum, [, count]) => sum + Number(count), 0);
}
