import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/load/package.js";
import { createProject } from "../support/project.js";
import { cargoEnv, goEnv, hasCargo, hasGo } from "../support/toolchains.js";
import { commandsOf, snippetsOf } from "./pages.js";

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

test.runIf(hasCargo && hasGo)("the walk goes as it is written, without a warning", () => {
  const home = createProject();
  symlinkSync(packagePath(), home.path("tercet"));
  mkdirSync(home.path("shop"));
  // In place of installing tsx, which needs the network. npx looks in the folders above, too.
  mkdirSync(home.path("node_modules/.bin"), { recursive: true });
  symlinkSync(packagePath("node_modules/.bin/tsx"), home.path("node_modules/.bin/tsx"));

  const failed: string[] = [];
  for (const { language, text, file } of snippetsOf("docs/getting-started.md")) {
    if (language === "console") {
      for (const { command, output } of commandsOf(text)) {
        const run = spawnSync("bash", ["-o", "pipefail", "-c", command], {
          cwd: home.path("shop"),
          env,
          encoding: "utf8",
        });
        expect(run.stderr, command).toBe("");
        expect(run.stdout, command).toMatch(output);
        if (run.status !== 0) failed.push(`${run.status}: ${command}`);
      }
    } else if (language === "diff") {
      const [before, after] = text.split("\n").map((line) => line.slice(2));
      home.write({ [`shop/${file}`]: home.read(`shop/${file}`).replace(before!, after!) });
    } else {
      home.write({ [`shop/${file}`]: text });
    }
  }
  expect(failed).toEqual(["1: npm run codegen:check", "1: npm exec --no -- tercet breaking --against HEAD"]);
});
