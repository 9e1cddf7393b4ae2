import type { Arguments, Argv } from "yargs";
import { UsageError } from "../load/fault.js";
import { didYouMean } from "../load/suggest.js";

/** What yargs knows about the declared flags. Its typings leave this method out. */
interface Declared {
  getOptions(): { key: object; default: Record<string, unknown>; array: string[]; string: string[]; number: string[] };
}

/**
 * Stricter than yargs' strict mode, which suggests nothing and lets repeated, empty and non-numeric values through. Every
 * number is a count or a seed.
 */
export function checkFlags(flags: Arguments, parser: Argv<unknown>): void {
  const options = (parser as unknown as Declared).getOptions();
  const declared = Object.keys(options.key);
  const spelling = (flag: string): string => flag.replaceAll("-", "").toLowerCase();
  const spellings = new Set(["_", "$0", "h", ...declared].map(spelling));
  for (const [flag, value] of Object.entries(flags)) {
    if (!spellings.has(spelling(flag))) {
      const fix = didYouMean(
        `--${flag}`,
        declared.map((each) => `--${each}`),
        "",
      );
      throw new UsageError(`There is no flag ${flag.length === 1 ? "-" : "--"}${flag}. ${fix}`.trim());
    }
    if (!declared.includes(flag) || options.array.includes(flag) || value === options.default[flag]) continue;
    if (Array.isArray(value)) throw new UsageError(`--${flag} is given more than once.`);
    if (options.number.includes(flag) && !(Number.isSafeInteger(value) && Number(value) >= 0))
      throw new UsageError(`--${flag} takes a whole number, 0 or more.`);
    if (options.string.includes(flag) && (value === false || value === ""))
      throw new UsageError(`--${flag} needs a value.`);
  }
  if (flags._.length > 1) throw new UsageError(`Unexpected argument ${JSON.stringify(flags._[1])}.`);
}
