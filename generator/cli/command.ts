import type { ArgumentsCamelCase, Argv } from "yargs";

/** The flags that every command takes. */
export interface CommonFlags {
  json: boolean;
}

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

export interface Command<Flags = CommonFlags> {
  /** The name and the positional arguments, in yargs' notation: `generate [path]`. */
  usage: string;
  summary: string;
  /** What follows `tercet` on a command line, and what that does. */
  examples: [line: string, effect: string][];
  flags(argv: Argv<CommonFlags>): Argv<Flags>;
  /** `--help` loads every command's file, so `run` imports its work with `await import()`. */
  run(flags: ArgumentsCamelCase<Flags & CommonFlags>): Promise<Report>;
}

/** Declares a command, inferring the type of its flags. List it in `parse.ts`. */
export function command<Flags>(declaration: Command<Flags>): Command<unknown> {
  return declaration as Command<unknown>;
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
