import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ContractReport } from "../../generator/compat/report.js";
import { packagePath } from "../../generator/load/package.js";
import { editionsOf, EDITS, SHAPES } from "../compat/large.js";
import { figure, type Part, type PartResult } from "./part.js";

const SIZES = [200, 2000];
const MAX_RATIO = 12;

/** The processor time of `breaking` and `lint`, on ten times the properties or branches. */
export const scaling: Part = async () => {
  execFileSync(process.execPath, [packagePath("generator", "bundle.js")]);
  const folder = mkdtempSync(join(tmpdir(), "tercet-scaling-"));
  const result: PartResult = { lines: [], failures: [] };
  try {
    const cases = Object.entries(SHAPES).flatMap(([form, shape]) =>
      Object.entries(EDITS).map(([bump, edit]) => ({ name: `${form} (${bump})`, shape, edit, bump })),
    );
    for (const { name, shape, edit, bump } of cases) {
      const runs = SIZES.map((size) => {
        for (const [side, schema] of Object.entries(editionsOf(shape, edit, size)))
          writeFileSync(join(folder, `${side}.json`), JSON.stringify(schema, undefined, 2));
        const breaking = measure(folder, ["breaking", "new.json", "--against", "old.json"]);
        const [{ changes }] = JSON.parse(breaking.output).contracts as [ContractReport];
        const decided = changes.filter((change) => change.verdict !== "unproven" && change.bump === bump).length;
        // That no further two of hundreds of overlapping branches match at once is more than the solver can prove.
        if (decided !== size / 2 || (decided < changes.length && !name.startsWith("oneOf, untagged, open")))
          result.failures.push(
            `${name}: ${size / 2} edits gave ${changes.length} changes, ${decided} of them as expected.`,
          );
        return { breaking, lint: measure(folder, ["lint", "new.json"]) };
      });
      const figures = (["breaking", "lint"] as const).map((command) => {
        const [small, large] = [runs[0]![command], runs[1]![command]];
        const ratio = large.seconds / small.seconds;
        if (!(ratio <= MAX_RATIO))
          result.failures.push(`${command} on ${name} takes ${ratio.toFixed(1)} times as long.`);
        return `${command} ${small.seconds.toFixed(1)} s to ${large.seconds.toFixed(1)} s (${ratio.toFixed(1)} times, ${large.megabytes} MB)`;
      });
      result.lines.push(`${SIZES.map(figure).join(" to ")} ${name}: ${figures.join("; ")}`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return result;
};

/** It needs GNU time. */
function measure(cwd: string, words: string[]): { seconds: number; megabytes: number; output: string } {
  const tercet = [process.execPath, packagePath("generator", "dist", "tercet.js"), ...words, "--json"];
  const options = { cwd, encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync("time", ["--format=%U %S %M", "timeout", "300", ...tercet], options);
  if (status !== 0 && status !== 1) throw new Error(`${words[0]} ended with status ${status}: ${stderr}`);
  const [user, system, kibibytes] = stderr.trim().split("\n").at(-1)!.split(" ").map(Number);
  return { seconds: user! + system!, megabytes: Math.ceil((kibibytes! * 1024) / 1e6), output: stdout };
}
