import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { generate } from "../../../generator/index.js";
import { writeEdition } from "../../../test/support/edition.js";
import { cargoEnv, goEnv } from "../../../test/support/toolchains.js";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = join(HERE, "../../..");
const TIME_LIMIT_MS = 60_000;
const run = promisify(execFile);

/** What each process printed. */
export type Transcript = Record<"client" | "relay" | "node", string[]>;

/** Builds the three programs in a temporary folder, and runs the client once against the other two. */
export async function runUpgrade(): Promise<Transcript> {
  const dir = mkdtempSync(join(tmpdir(), "tercet-upgrade-"));
  const transcript: Transcript = { client: [], relay: [], node: [] };
  const children: ChildProcess[] = [];
  const endings: Promise<unknown>[] = [];

  /** Starts a server, and gives the address at the end of its first line. */
  async function serve(name: keyof Transcript, program: string, ...args: string[]): Promise<string> {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], timeout: TIME_LIMIT_MS });
    const ending = once(child, "close");
    children.push(child);
    endings.push(ending);
    const lines = createInterface(child.stdout).on("line", (line) => transcript[name].push(line));
    await Promise.race([once(lines, "line"), ending]);
    if (transcript[name].length === 0) throw new Error(`The ${name} did not start.`);
    return transcript[name][0]!.split(" ").at(-1)!;
  }

  try {
    await vendor(dir);
    await compile(dir);
    const node = await serve("node", join(cargoEnv.CARGO_TARGET_DIR!, "debug", "storage-node"));
    const relay = await serve("relay", join(dir, "relay.exe"), node);

    const { stdout } = await run(process.execPath, [join(dir, "client.mjs"), relay], { timeout: TIME_LIMIT_MS });
    transcript.client = stdout.trimEnd().split("\n");
    return transcript;
  } finally {
    for (const child of children) child.kill();
    await Promise.allSettled(endings);
    rmSync(dir, { recursive: true });
  }
}

/** Each program gets one generated folder, as `protocol/`. */
async function vendor(dir: string): Promise<void> {
  const contract = join(ROOT, "schemas/sync");
  await generate({ path: contract, out: join(dir, "1.5") });
  await generate({ path: writeEdition(contract, "1.3", dir), out: join(dir, "1.3") });
  const programs = { client: "1.5/sync/typescript", relay: "1.3/sync/go", node: "1.5/sync/rust" };
  for (const [program, output] of Object.entries(programs)) {
    cpSync(join(HERE, program), join(dir, program), { recursive: true });
    cpSync(join(dir, output), join(dir, program, "protocol"), { recursive: true });
  }
}

async function compile(dir: string): Promise<void> {
  symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"), "junction");
  await Promise.all([
    run("cargo", ["build", "--quiet"], { cwd: join(dir, "node"), env: cargoEnv }),
    run("go", ["build", "-o", "../relay.exe", "."], { cwd: join(dir, "relay"), env: goEnv }),
    build({
      entryPoints: [join(dir, "client/main.ts")],
      outfile: join(dir, "client.mjs"),
      bundle: true,
      format: "esm",
      platform: "node",
      packages: "external",
    }),
  ]);
}
