import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../generator/load/package.js";

const BIN = packagePath("generator", "dist", "tercet.js");

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Path to content. An object is written as indented JSON. */
export type Files = Record<string, string | object>;

/** A user's folder, removed when the test ends. */
export interface Project {
  dir: string;
  path(path: string): string;
  write(files: Files): void;
  read(path: string): string;
  /** Every file below a folder, with its text. */
  snapshot(folder: string): Record<string, string>;
  /** `line` is split at spaces. */
  run(line: string | string[], input?: string | Uint8Array, folder?: string): Run;
  start(line: string): ChildProcessWithoutNullStreams;
}

export function createProject(files: Files = {}): Project {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "tercet-cli-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const project: Project = {
    dir,
    path: (path) => join(dir, path),
    write(more) {
      for (const [path, content] of Object.entries(more)) {
        mkdirSync(dirname(join(dir, path)), { recursive: true });
        const raw = typeof content === "string" || content instanceof Uint8Array;
        writeFileSync(join(dir, path), raw ? content : `${JSON.stringify(content, undefined, 2)}\n`);
      }
    },
    read: (path) => readFileSync(join(dir, path), "utf8"),
    snapshot(folder) {
      const entries = readdirSync(join(dir, folder), { recursive: true, withFileTypes: true });
      const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
      return Object.fromEntries(paths.sort().map((path) => [path.slice(dir.length + 1), readFileSync(path, "utf8")]));
    },
    run(line, input = "", folder = "") {
      const words = typeof line === "string" ? line.split(" ").filter(Boolean) : line;
      const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...words], {
        cwd: join(dir, folder),
        input,
        encoding: "utf8",
      });
      return { status, stdout, stderr };
    },
    start(line) {
      const child = spawn(process.execPath, [BIN, ...line.split(" ")], { cwd: dir });
      onTestFinished(() => void child.kill("SIGKILL"));
      return child;
    },
  };
  project.write(files);
  return project;
}

export const POINT = {
  title: "Point",
  type: "object",
  properties: { x: { type: "integer" }, y: { type: "integer" } },
  required: ["x", "y"],
};

/** A contract with one small type. */
export function pointContract(name: string, outputs: object[] = [{ target: "typescript" }]): Files {
  return { [`schemas/${name}/contract.json`]: { outputs }, [`schemas/${name}/point.json`]: POINT };
}
