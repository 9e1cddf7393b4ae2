import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { judgeExamples } from "../../generator/documents/examples.js";
import { examplesIn } from "../../generator/load/examples.js";
import { loadContract } from "../../generator/load/index.js";
import { remember } from "../../generator/load/maps.js";
import { packagePath } from "../../generator/load/package.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { verify } from "../../generator/verify/index.js";
import { fetched } from "./packages.js";
import { failuresOf, figure, type Part } from "./part.js";
import { type Usage, usageOf } from "./usage.js";

const GENERATING = { seconds: 15, megabytes: 1500 };
const BUILDING = { seconds: 180, megabytes: 4000 };
const BREAKING_TIMES = 3;

const BUILDS = {
  typescript: [packagePath("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "index.ts"],
  rust: ["cargo", "build", "--quiet"],
  go: ["go", "build", "./..."],
};

function descriptionAt(release: string): string {
  return join(fetched("@octokit/openapi", release), "generated/api.github.com.json");
}

/** What GitHub's REST description costs to generate, to build, and to compare with an earlier release. */
export const github: Part = async ({ languages }) => {
  const dir = mkdtempSync(join(tmpdir(), "tercet-github-"));
  const [lines, failures]: string[][] = [[], []];
  const note = (what: string, seconds: number, usage: Usage, most: typeof BUILDING, statuses = [0]): void => {
    const line = `${what}: ${seconds.toFixed(1)} s, ${figure(Math.ceil(usage.megabytes))} MB`;
    lines.push(line);
    if (!statuses.includes(usage.status!)) failures.push(`${what} failed: ${usage.stderr.slice(0, 2000)}`);
    else if (seconds > most.seconds || usage.megabytes > most.megabytes) failures.push(`Over the cap, ${line}`);
  };
  const tercet = (...args: string[]) =>
    usageOf([process.execPath, packagePath("generator/dist/tercet.js"), ...args], { cwd: dir });
  try {
    const outputs = [{ target: "typescript" }, { target: "rust" }, { target: "go", module: "example.com/github" }];
    for (const [folder, release] of Object.entries({ old: "23.0.2", github: "24.0.0" })) {
      mkdirSync(join(dir, folder));
      copyFileSync(descriptionAt(release), join(dir, folder, "api.json"));
      writeFileSync(join(dir, folder, "contract.json"), JSON.stringify({ outputs }));
    }
    writeFileSync(join(dir, "package.json"), '{ "type": "module" }');
    const generating = tercet("generate", "github");
    note("generating three languages", generating.elapsed, generating, GENERATING);
    const breaking = tercet("breaking", "github", "--against", "old", "--json");
    const most = { seconds: BREAKING_TIMES * generating.elapsed, megabytes: BUILDING.megabytes };
    note("breaking, from 23.0.2 to 24.0.0", breaking.elapsed, breaking, most, [0, 1]);
    const { changes } = JSON.parse(breaking.stdout).contracts[0];
    const counts = ["breaking", "unproven", "compatible"].map(
      (level) => `${figure(changes.filter(({ verdict }) => verdict === level).length)} ${level}`,
    );
    lines.push(`  ${counts.join(", ")} changes`);
    for (const language of languages.filter((each) => each in BUILDS)) {
      const usage = usageOf(BUILDS[language], { cwd: join(dir, "generated/github", language) });
      note(`building ${language}, in CPU time`, usage.seconds, usage, BUILDING);
    }
    return { lines, failures };
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
};

/** The description's own examples in each language, and why its schemas refuse some. */
export const githubExamples: Part = async ({ languages, seed }) => {
  const contract = loadContract(descriptionAt("24.0.0"));
  const judged = judgeExamples(contract, examplesIn(contract));
  const causes = new Map<string, string[]>();
  for (const { issues, place } of judged) {
    const where = `${place.path.slice(-3).join("/")} ${issues[0]?.path}: ${issues[0]?.message}`;
    if (issues.length > 0) remember(causes, issues[0].keyword, () => []).push(where);
  }
  const { findings, inputs, accepted } = await verify([contractSubject(contract, { samples: 0, seed })], { languages });
  return {
    lines: [
      `${figure(inputs)} examples of types and bodies: ${figure(accepted)} accepted, ${findings.length} with a finding`,
      `Of all ${figure(judged.length)} examples, those of fields included, these are refused, by their first issue:`,
      ...[...causes]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([keyword, places]) => `  ${places.length} ${keyword}, such as ${places[0]}`),
    ],
    failures: failuresOf(findings),
  };
};
