import { readFileSync } from "node:fs";
import yargs, { type Arguments, type Argv } from "yargs";
import { UsageError } from "../load/fault.js";
import { packagePath } from "../load/package.js";
import { didYouMean } from "../load/suggest.js";
import type { Command } from "./command.js";
import { checkFlags, declareFlags } from "./flags.js";

/** In the order of `--help`. A command that is named on the command line is the only one loaded. */
const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  init: () => import("./init.js"),
  generate: () => import("./generate.js"),
  validate: () => import("./validate.js"),
  verify: () => import("./verify.js"),
  breaking: () => import("./breaking.js"),
  lint: () => import("./lint.js"),
  sample: () => import("./sample.js"),
  hash: () => import("./hash.js"),
  migrate: () => import("./migrate.js"),
  infer: () => import("./infer.js"),
};

export type Flags = Arguments<{ json: boolean }>;

/** A command to run, or what yargs has to say instead: help, the version, or completions. */
export type Invocation = { command: Command; flags: Flags } | { text: string };

/** yargs loses a lone `-` among positional arguments. No real argument can hold a NUL. */
const DASH = "\0-";

export async function parseCommandLine(words: string[]): Promise<Invocation> {
  if (words[0] === "help") return parseCommandLine([...words.slice(1), "--help"]);
  const completing = words[0] === "--get-yargs-completions";
  const name = words.slice(completing ? 2 : 0, completing ? -1 : undefined).find((word) => !word.startsWith("-"));
  const known = name !== undefined && Object.hasOwn(COMMANDS, name);
  const names = known ? [name] : Object.keys(COMMANDS);
  const commands = await Promise.all(names.map(async (each) => (await COMMANDS[each]!()).default));
  if (completing && known) {
    const flagsOnly = declareFlags(commands[0]!, baseParser().help(false)).option("help", { type: "boolean" });
    const typed = words.slice(words.indexOf(name, 2) + 1);
    // An empty word gets no flags, so that the shell offers files.
    const wanted = typed.slice(-2).some((word) => word.startsWith("-"));
    return { text: wanted ? (await flagsOnly.version(false).getCompletion(typed)).join("\n") : "" };
  }
  if (!completing && !known && name !== undefined && name !== "completion") {
    const fix = didYouMean(name, [...names, "completion"], `The commands are ${names.join(", ")}.`);
    throw new UsageError(`There is no command ${JSON.stringify(name)}. ${fix}`);
  }

  let chosen: { command: Command; flags: Flags } | undefined;
  const parser = baseParser();
  for (const command of commands) {
    // yargs' own examples stand in two columns, which breaks a command line across rows.
    const examples = command.examples.map(([line, effect]) => `  # ${effect}\n  tercet ${line}`);
    parser.command(
      command.usage,
      command.summary,
      (argv) =>
        declareFlags(command, argv)
          .epilogue(`Examples:\n${examples.join("\n\n")}`)
          .check((flags) => checkFlags(command, flags)),
      (flags) => {
        chosen = { command, flags: restoreDashes(flags as Flags) };
      },
    );
  }
  parser.completion("completion", "Print a completion script for bash, zsh or fish");
  if (completing) return { text: (await parser.exitProcess(false).getCompletion(words.slice(1))).join("\n") };

  const { problem, text } = await new Promise<{ problem?: Error; text: string }>((resolve) => {
    const shielded = words.map((word) => (word === "-" ? DASH : word));
    void parser.parse(words.length === 0 ? ["--help"] : shielded, {}, (problem, _flags, text) =>
      resolve({ problem: problem ?? undefined, text }),
    );
  });
  const extra = chosen?.flags._[1];
  if (problem === undefined && extra === undefined) return chosen ?? { text };
  const message = problem?.message.replaceAll(DASH, "-") ?? `Unexpected argument ${JSON.stringify(extra)}.`;
  const help = `tercet ${known ? `${name} ` : ""}--help`;
  throw new UsageError(`${message}\nRun "${help}" for usage.`);
}

function baseParser(): Argv {
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as Record<string, string>;
  return yargs()
    .scriptName("tercet")
    .locale("en")
    .usage(`$0 <command>\n\n${manifest.description}`)
    .updateStrings({ "Not enough arguments following: %s": "--%s needs a value." })
    .parserConfiguration({ "dot-notation": false, "parse-numbers": false, "parse-positional-numbers": false })
    .option("json", { type: "boolean", default: false, describe: "Print exactly one JSON value" })
    .version(manifest.version!)
    .alias("help", "h")
    .demandCommand(1, "Name a command.")
    .wrap(Math.min(process.stdout.columns || 100, 120));
}

function restoreDashes(flags: Flags): Flags {
  const restore = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(restore) : value === DASH ? "-" : value;
  return Object.fromEntries(Object.entries(flags).map(([flag, value]) => [flag, restore(value)])) as Flags;
}
