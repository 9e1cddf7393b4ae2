import type { Command } from "./command.js";

/** In the order of `--help`. A command that is named on the command line is the only one loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: Command<unknown> }>> = {
  generate: () => import("./generate.js"),
  verify: () => import("./verify.js"),
};
