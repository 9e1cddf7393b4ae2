import { execFileSync, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { buildSync } from "esbuild";
import { packagePath } from "../../generator/load/package.js";
import { generate } from "../../generator/output/generate.js";
import { init } from "../../generator/output/init.js";
import { fetched } from "./packages.js";
import type { Part } from "./part.js";

const SECRET = "a test's secret";
const RELEASE = "7.6.1";

/** What each receiver of the guide answers to a payload. */
const REPLIES = {
  push: ({ commits, repository }) => `200 ${commits.length} commits to ${repository.full_name}`,
  issues: ({ action, issue }) => (action === "opened" ? `200 new issue: ${issue.title}` : "200 noted"),
  pull_request: ({ action, pull_request: pull }) =>
    action === "opened" ? `200 new pull request: ${pull.title}` : "200 noted",
};

const EDITS = {
  "real payloads": (payload) => payload,
  "with a new field and a new enum member": (payload) => ({
    ...payload,
    novelty: 1,
    repository: { ...payload.repository, visibility: "galactic", novelty: [] },
    sender: { ...payload.sender, type: "Robot" },
  }),
  "with a new action": (payload) => ("action" in payload ? { ...payload, action: "teleported" } : payload),
};

/** Follows `docs/webhooks.md`, and posts GitHub's example payloads to its receivers. */
export const webhooks: Part = async ({ languages }) => {
  const guide = readFileSync(packagePath("docs/webhooks.md"), "utf8");
  const block = (language: string): string => guide.split(`\`\`\`${language}\n`)[1]!.split("```")[0]!;
  const dir = mkdtempSync(join(tmpdir(), "tercet-webhooks-"));
  try {
    await init({ dir, name: "github", from: join(fetched("@octokit/webhooks-schemas", RELEASE), "schema.json") });
    writeFileSync(join(dir, "schemas/github/contract.json"), block("json"));
    await generate({ path: join(dir, "schemas"), out: join(dir, "generated") });
    const builders = {
      typescript() {
        writeFileSync(join(dir, "receiver.ts"), block("ts"));
        const flags = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node", "--skipLibCheck"];
        const typeRoots = ["--typeRoots", packagePath("node_modules/@types")];
        execFileSync(packagePath("node_modules/.bin/tsc"), [...flags, ...typeRoots, "receiver.ts"], {
          cwd: dir,
          stdio: "inherit",
        });
        const outfile = join(dir, "receiver.mjs");
        buildSync({ entryPoints: [join(dir, "receiver.ts")], outfile, bundle: true, platform: "node", format: "esm" });
        return [process.execPath, outfile];
      },
      go() {
        writeFileSync(join(dir, "main.go"), block("go"));
        writeFileSync(join(dir, "go.mod"), "module example.com/receiver\n\ngo 1.21\n");
        execFileSync("go", ["build", "-o", "receiver", "."], { cwd: dir });
        return [join(dir, "receiver")];
      },
    };
    const results = [];
    for (const language of languages.filter((each) => each in builders))
      results.push(await withReceiver(builders[language](), (post) => deliver(language, post)));
    return { lines: results.flatMap(({ lines }) => lines), failures: results.flatMap(({ failures }) => failures) };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
};

type Post = (event: string, payload: object, secret?: string) => Promise<string>;

async function deliver(language: string, post: Post) {
  const file = join(fetched("@octokit/webhooks-examples", RELEASE), "api.github.com/index.json");
  const deliveries = JSON.parse(readFileSync(file, "utf8"))
    .filter(({ name }) => name in REPLIES)
    .flatMap(({ name, examples }) => examples.map((payload) => ({ name, payload })));
  const [lines, failures]: string[][] = [[], []];
  const expect = (what: string, reply: string, wanted: string): void => {
    if (!reply.startsWith(wanted)) failures.push(`${language}, ${what}: ${reply.slice(0, 300)}, and not ${wanted}`);
  };
  for (const [what, edit] of Object.entries(EDITS)) {
    const before = failures.length;
    for (const { name, payload } of deliveries)
      expect(what, await post(name, edit(payload)), REPLIES[name](edit(payload)));
    lines.push(`${language}, ${what}: ${deliveries.length - failures.length + before} of ${deliveries.length} parse`);
  }
  const { payload } = deliveries.find(({ name }) => name === "push");
  const refusal = '400 {"code":"validation_error","issues":[{"path":"/ref","keyword":"type"';
  expect("a mistyped field", await post("push", { ...payload, ref: 1 }), refusal);
  expect("a wrong signature", await post("push", payload, "another secret"), "401 refused");
  return { lines, failures };
}

async function withReceiver<T>([command, ...args]: string[], use: (post: Post) => Promise<T>): Promise<T> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const child = spawn(command, args, {
    env: { ...process.env, PORT: String(port), WEBHOOK_SECRET: SECRET },
    stdio: "inherit",
  });
  const post: Post = async (event, payload, secret = SECRET) => {
    const body = JSON.stringify(payload);
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    const headers = { "x-github-event": event, "x-hub-signature-256": signature };
    const response = await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body, headers });
    return `${response.status} ${await response.text()}`;
  };
  try {
    for (let tries = 0; tries < 100 && !(await post("ping", {}).catch(() => "")); tries++) await setTimeout(100);
    return await use(post);
  } finally {
    child.kill();
  }
}
