import type { Command } from "./command.js";

/** In the order of `--help`. A command that is named on the command line is the only one loaded. */
export const COMMANDS: Record<string, () => Promise<{ default: Command<unknown> }>> = {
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
