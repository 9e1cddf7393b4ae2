// Runs each row of the README's table of installs with each package manager that it names. It needs the npm registry.
// Usage: npm run check:install -- [PATTERN], which picks cases by their titles, such as "git.*pnpm".
import { exec } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import type { Tokens } from "marked";
import { packagePath } from "../../generator/load/package.js";
import { tokensOf } from "../docs/pages.js";
import { serveRepository } from "./git-server.js";

interface Manager {
  /** The names that the README has for it. */
  names: string[];
  package: string;
  exec: string;
  fromLock: string;
}

const NPM = { exec: "npm exec --no --", fromLock: "npm ci" };
const PNPM = { names: ["pnpm"], exec: "pnpm exec", fromLock: "pnpm install --frozen-lockfile" };
const MANAGERS: Manager[] = [
  { ...NPM, names: ["npm", "npm 10, 11"], package: "npm@10" },
  { ...NPM, names: ["npm", "npm 10, 11"], package: "npm@11" },
  { ...NPM, names: ["npm", "npm 12"], package: "npm@12" },
  { ...PNPM, package: "pnpm@10" },
  { ...PNPM, package: "pnpm@11" },
  { ...PNPM, package: "pnpm@12" },
  { names: ["Yarn", "Yarn 1"], package: "yarn@1", exec: "yarn run", fromLock: "yarn install --frozen-lockfile" },
  { names: ["Yarn", "Yarn 4"], package: "@yarnpkg/cli-dist@4", exec: "yarn run", fromLock: "yarn install --immutable" },
];

const home = mkdtempSync(join(tmpdir(), "tercet-install-"));
const checkout = join(home, "tercet");
const env = {
  // A user's shell has none of what `npm run` sets, and in CI Yarn would refuse to write a lock file.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|CI$)/.test(name))),
  XDG_CACHE_HOME: join(home, "cache"),
  XDG_DATA_HOME: join(home, "data"),
};

async function run(command: string, cwd: string, tools?: string): Promise<string> {
  const PATH = [...(tools ? [join(tools, "node_modules", ".bin")] : []), process.env.PATH].join(delimiter);
  const { stdout } = await promisify(exec)(command, { cwd, env: { ...env, PATH } }).catch((error) => {
    throw new Error(`${command} exited with ${error.code}:\n${(error.stdout + error.stderr).slice(-2000)}`);
  });
  return stdout.trim();
}

/** The working tree as a repository of one commit, built and packed. */
async function prepareCheckout(): Promise<{ commit: string; tarball: string }> {
  const files = await run("git ls-files --cached --others --exclude-standard -- . :!generated", packagePath());
  for (const path of files.split("\n"))
    if (existsSync(packagePath(path))) cpSync(packagePath(path), join(checkout, path));
  await run(
    "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm Tercet",
    checkout,
  );
  await run("npm ci", checkout);
  return { commit: await run("git rev-parse HEAD", checkout), tarball: await run("npm pack --silent", checkout) };
}

const table = tokensOf("README.md").find(
  (token): token is Tokens.Table => token.type === "table" && token.header[0].text === "From",
)!;
const rows = table.rows.map(([from, manager, commands]) => ({
  from: from!.text,
  manager: manager!.text,
  commands: commands!.tokens.flatMap((token) => (token.type === "codespan" ? [token.text] : [])),
}));
const cases = [...new Set(rows.map(({ from }) => from))]
  .flatMap((from) =>
    MANAGERS.map((manager) => ({
      title: `${from}, with ${manager.package}`,
      manager,
      row: rows.find((row) => row.from === from && manager.names.includes(row.manager)),
    })),
  )
  .filter(({ title }) => new RegExp(process.argv[2] ?? "").test(title));

const server = await serveRepository(checkout);
try {
  const { commit, tarball } = await prepareCheckout();
  const values: Record<string, string> = {
    URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/tercet.git`,
    COMMIT: commit,
    VERSION: /^tercet-(.*)\.tgz$/.exec(tarball)![1]!,
  };
  for (const [index, { title, manager, row }] of cases.entries()) {
    const [tools, project] = [join(home, manager.package.replaceAll(/\W/g, "")), join(home, `project-${index}`)];
    try {
      if (row === undefined || row.commands.length === 0) throw new Error("The README has no command for it.");
      if (!existsSync(tools)) await run(`npm install --engine-strict --prefix "${tools}" ${manager.package}`, home);
      mkdirSync(join(project, "vendor"), { recursive: true });
      writeFileSync(join(project, "package.json"), '{ "name": "shop", "private": true }\n');
      if (row.from.includes("tarball")) cpSync(join(checkout, tarball), join(project, "vendor", tarball));
      for (const command of row.commands)
        await run(
          command.replace(/URL|COMMIT|VERSION/g, (name) => values[name]!),
          project,
          tools,
        );
      await run(`${manager.exec} tercet init && ${manager.exec} tercet generate`, project, tools);

      // As a colleague or CI gets it.
      for (const path of ["node_modules", ".pnp.cjs"]) rmSync(join(project, path), { recursive: true, force: true });
      await run(`${manager.fromLock} && ${manager.exec} tercet generate --check`, project, tools);
      console.log(`ok      ${title}`);
    } catch (error) {
      console.log(`FAILED  ${title}\n${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
} finally {
  server.close();
  rmSync(home, { recursive: true, force: true });
}
