import { spawnSync } from "node:child_process";
import { packagePath } from "../../../generator/load/package.js";

export const HERE = packagePath("test/bench/commands");
export const TERCET = packagePath("generator/dist/tercet.js");

export interface Contestant {
  /** Node's arguments. */
  args: string[];
  /** Runs before each round, off the clock. */
  before?: () => void;
  /** 0 by default. Any other exit status fails the benchmark. */
  status?: number;
}

export interface Measurement {
  ms: number;
  megabytes: number;
  stdout: string;
}

/** Runs whole processes in turn, and gives each one's best time and its greatest peak memory. */
export function measure<const All extends Contestant[]>(
  rounds: number,
  ...contestants: All
): { [Index in keyof All]: Measurement } {
  const results = contestants.map((): Measurement => ({ ms: Infinity, megabytes: 0, stdout: "" }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, { args, before, status = 0 }] of contestants.entries()) {
      before?.();
      const start = performance.now();
      const run = spawnSync(process.execPath, ["--require", `${HERE}/peak.cjs`, ...args], {
        stdio: ["ignore", "pipe", "pipe", "pipe"],
        encoding: "utf8",
        maxBuffer: 1 << 28,
      });
      const ms = performance.now() - start;
      if (run.status !== status)
        throw new Error(`${args.join(" ")} ended with ${run.status ?? run.signal}:\n${run.stderr}`);
      const best = results[index]!;
      results[index] = {
        ms: Math.min(best.ms, ms),
        megabytes: Math.max(best.megabytes, Number(run.output[3]) / 1000),
        stdout: run.stdout,
      };
    }
  }
  return results as { [Index in keyof All]: Measurement };
}
