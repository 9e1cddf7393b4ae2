import type { Arguments, Argv, PositionalOptions } from "yargs";
import { UsageError } from "../load/fault.js";
import { didYouMean } from "../load/suggest.js";
import type { Command } from "./command.js";

const COMMON_FLAGS = ["help", "version", "json"];

export function declareFlags({ usage, flags }: Command, argv: Argv): Argv {
  const positional: string[] = usage.match(/(?<=\[)\w+/g) ?? [];
  for (const [name, flag] of Object.entries(flags)) {
    if (positional.includes(name)) argv.positional(name, flag as PositionalOptions);
    else argv.option(name, { ...flag, requiresArg: flag.type !== "boolean" });
  }
  return argv;
}

/**
 * Stricter than yargs' strict mode, which suggests nothing and lets repeated, empty and non-numeric values through. Every
 * number is a count or a seed.
 */
export function checkFlags({ flags }: Command, given: Arguments): true {
  const known = [...COMMON_FLAGS, ...Object.keys(flags)];
  for (const [name, value] of Object.entries(given)) {
    if (![...known, "h", "_", "$0"].includes(name)) {
      const spellings = known.map((each) => `--${each}`);
      const fix = didYouMean(`--${name}`, spellings, "");
      throw new UsageError(`There is no flag ${name.length === 1 ? "-" : "--"}${name}. ${fix}`.trim());
    }
    const flag = flags[name];
    if (flag === undefined || flag.array || value === flag.default) continue;
    if (Array.isArray(value)) throw new UsageError(`--${name} is given more than once.`);
    if (flag.type === "number" && !(Number.isSafeInteger(value) && Number(value) >= 0))
      throw new UsageError(`--${name} takes a whole number, 0 or more.`);
    if (flag.type === "string" && (value === false || value === "")) throw new UsageError(`--${name} needs a value.`);
  }
  return true;
}
