import { spawnSync, type SpawnSyncOptions } from "node:child_process";

export interface Usage {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Of processor time, which other load on the machine disturbs less than it does `elapsed`. */
  seconds: number;
  elapsed: number;
  /** The peak of resident memory, in the largest process. */
  megabytes: number;
}

/** Runs a command under GNU time. */
export function usageOf(command: string[], options: SpawnSyncOptions): Usage {
  const timed = ["--format=%U %S %e %M", ...command];
  const { error, status, stdout, stderr } = spawnSync("time", timed, { ...options, maxBuffer: 1 << 30 });
  if (error !== undefined && status === null) throw new Error(`Can't measure with GNU time: ${error.message}`);
  const [user, system, elapsed, kibibytes] = String(stderr).trim().split("\n").at(-1)!.split(" ").map(Number);
  const megabytes = (kibibytes * 1024) / 1e6;
  return { status, stdout: String(stdout), stderr: String(stderr), seconds: user + system, elapsed, megabytes };
}
