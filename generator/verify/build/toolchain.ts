import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import envPaths from "env-paths";
import type { Language } from "../trial.js";

/** Per user, and shared between runs. */
export const CACHE_FOLDER = envPaths("tercet", { suffix: "" }).cache;

export const PYTHON = process.platform === "win32" ? "python" : "python3";

const PROGRAMS: Partial<Record<Language, [program: string, versionArgument: string]>> = {
  rust: ["cargo", "--version"],
  go: ["go", "version"],
  python: [PYTHON, "--version"],
};

/** The program that a language's build needs, if it can't be run here. */
export function missingProgram(language: Language): string | undefined {
  const needed = PROGRAMS[language];
  return needed === undefined || spawnSync(needed[0], [needed[1]]).status === 0 ? undefined : needed[0];
}

/** Gives the tool's standard output. If it fails, the error's message is what it said. */
export async function runTool(
  cwd: string,
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  try {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)(program, args, options)).stdout;
  } catch (error) {
    const { stdout = "", stderr = "", message } = error as Error & { stdout?: string; stderr?: string };
    throw new Error(`${stderr}${stdout}`.trim() || message, { cause: error });
  }
}
