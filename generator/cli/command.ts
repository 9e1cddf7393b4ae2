import type { InferredOptionTypes, Options } from "yargs";

/** 0 is success, 1 is a finding, and 2 is wrong usage or an unreadable file. */
export type Status = 0 | 1 | 2;

/** How a command ends. It may instead throw a `FaultError` (status 1) or a `UsageError` (status 2). */
export interface Report {
  status: Status;
  /** Standard output under `--json`. It may hold bigints. */
  json: object;
  /** Standard output otherwise, without the last line end. */
  lines: string[];
  /** Standard error, unless the JSON takes its place. */
  notices?: string[];
}

type Flags = Record<string, Options>;

export interface Command<Declared extends Flags = Flags> {
  /** The name and the positional arguments, in yargs' notation: `generate [path]`. */
  usage: string;
  summary: string;
  /** What follows `tercet` on a command line, and what that does. */
  examples: [line: string, effect: string][];
  /** The flags, and the positional arguments that `usage` names. Every command also takes `--json`. */
  flags: Declared;
  /** `--help` loads every command's file, so `run` imports its work with `await import()`. */
  run(flags: InferredOptionTypes<Declared> & { json: boolean }): Promise<Report>;
}

/** Declares a command, inferring the type of its flags. List it in `parse.ts`. */
export function command<Declared extends Flags>(declaration: Command<Declared>): Command {
  return declaration as Command;
}

/** The `[path]` argument, or the `--schemas` flag, of the commands that read contracts. */
export const CONTRACTS_PATH = {
  type: "string",
  default: "schemas",
  describe: "A contract folder, a folder of contracts, or one schema file",
} as const;

/** The `--format` flag. Under `github`, the faults that a command throws become annotations too. */
export function formatFlag<const Extra extends string = never>(...extra: Extra[]) {
  const choices: ("text" | "github" | Extra)[] = ["text", "github", ...extra];
  return { choices, default: "text" as (typeof choices)[number], describe: "How to print findings" };
}

/** The items of a flag such as `--only rust,go`. */
export function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}
