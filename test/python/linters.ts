import { runTool } from "../../generator/verify/build/toolchain.js";
import { optionalProgram } from "../support/toolchains.js";

const LINTERS = {
  "mypy --strict": ["--python-version=3.10", "--cache-dir=/dev/null"],
  "ruff check": ["--target-version=py310", "--no-cache", "--output-format=concise"],
};

/** Those that are installed, by name. Each throws what it finds in these paths of `dir`. */
export function pythonLinters(dir: string, paths: string[]): Record<string, () => Promise<unknown>> {
  return Object.fromEntries(
    Object.entries(LINTERS).flatMap(([command, options]) => {
      const [name, ...args] = command.split(" ") as [string, ...string[]];
      const program = optionalProgram(name);
      return program === undefined ? [] : [[command, () => runTool(dir, program, [...args, ...options, ...paths])]];
    }),
  );
}
