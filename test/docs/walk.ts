import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { expect } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject } from "../support/project.js";
import { cargoEnv, goEnv } from "../support/toolchains.js";
import { commandsOf, literally, snippetsOf } from "./pages.js";

const env = {
  // A user's shell has none of the variables that `npm test` sets, apart from the configuration of npm.
  ...Object.fromEntries(Object.entries({ ...cargoEnv, ...goEnv }).filter(([name]) => !/^npm_(?!config_)/.test(name))),
  npm_config_local_prefix: undefined,
  npm_config_loglevel: "warn",
  npm_config_offline: "true",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export interface Step {
  command: string;
  status: number | null;
  stderr: string;
}

/** Follows a page in an empty folder beside a checkout: writes its files, applies its diffs, and checks what its commands print. */
export function walk(page: string): Step[] {
  const home = createProject();
  symlinkSync(packagePath(), home.path("tercet"));
  for (const folder of ["shop", "bin", "node_modules/.bin"]) mkdirSync(home.path(folder), { recursive: true });
  symlinkSync(packagePath("generator/launch.js"), home.path("bin/tercet"));
  // In place of installing tsx, which needs the network. npx looks in the folders above, too.
  symlinkSync(packagePath("node_modules/.bin/tsx"), home.path("node_modules/.bin/tsx"));
  const PATH = home.path("bin") + delimiter + process.env.PATH;

  const steps: Step[] = [];
  for (const { language, text, file } of snippetsOf(page)) {
    if (language === "console") {
      for (const { command, output } of commandsOf(text)) {
        const { status, stdout, stderr } = spawnSync("bash", ["-o", "pipefail", "-c", command], {
          cwd: home.path("shop"),
          env: { ...env, PATH },
          encoding: "utf8",
        });
        expect(stdout + stderr, command).toMatch(output);
        steps.push({ command, status, stderr });
      }
    } else {
      expect(file, `the file for ${text}`).toBeDefined();
      const path = `shop/${file}`;
      home.write({ [path]: language === "diff" ? patched(home.read(path), text) : text });
    }
  }
  return steps;
}

/** A page's diff shows no line numbers, and needn't keep the file's layout. */
function patched(text: string, diff: string): string {
  const without = (sign: string): string =>
    diff
      .split("\n")
      .flatMap((line) => (line.startsWith(sign) ? [] : line.slice(2)))
      .join("\n")
      .trim();
  const before = new RegExp(without("+").split(/\s+/).map(literally).join("\\s+"));
  expect(text).toMatch(before);
  return text.replace(before, () => without("-"));
}
