import { resolve } from "node:path";
import yargs from "yargs";
import { hideBin } from "yargs/helpers";
import { LANGUAGES } from "../../generator/verify/trial.js";
import { canonicalJson, fieldCases, schemastore, wire } from "./case-folders.js";
import { cel } from "./cel.js";
import { chains, runContainment } from "./containment.js";
import { hostile, stress } from "./cost.js";
import { debugAdapter } from "./debug-adapter.js";
import { apis, dialects } from "./descriptions.js";
import { github, githubExamples } from "./github.js";
import { mcp } from "./mcp.js";
import { names } from "./names.js";
import { figure, type Part, type PartResult } from "./part.js";
import { scaling } from "./scaling.js";
import { stubs } from "./stubs.js";
import { suite } from "./suite.js";
import { webhooks } from "./webhooks.js";

const QUICK_PARTS: Record<string, Part> = {
  wire,
  "canonical-json": canonicalJson,
  "field-cases": fieldCases,
  cel,
  mcp,
  dap: debugAdapter,
  dialects,
  webhooks,
  suite,
  schemastore,
  names,
};

/** These hold a machine to times, take minutes over what `npm test` tries in brief, or need further compilers. */
const LONG_PARTS: Record<string, Part> = {
  containment: ({ corpus }) => runContainment(corpus),
  chains,
  hostile,
  stress,
  scaling,
  apis,
  github,
  "github-examples": githubExamples,
  stubs,
};

const PARTS = { ...QUICK_PARTS, ...LONG_PARTS };

const MIN_SAMPLED = 100_000;

const flags = await yargs(hideBin(process.argv))
  .scriptName("npm run conformance --")
  .usage("$0 CORPUS [--part NAME...]")
  .demandCommand(1, 1, "Name the corpus's folder.")
  .option("part", {
    array: true,
    choices: Object.keys(PARTS),
    describe: "The parts to run",
    defaultDescription: "all",
  })
  .option("quick", { type: "boolean", conflicts: "part", describe: "Leave out the timed and the longest parts" })
  .option("only", { array: true, choices: LANGUAGES, default: [...LANGUAGES], describe: "The languages to build" })
  .option("seed", { type: "number", default: 1, describe: "For the samples" })
  .strictOptions()
  .version(false)
  .parse();

const run = { corpus: resolve(String(flags._[0])), languages: flags.only, seed: flags.seed };
let sampled = 0;
let failed = 0;
for (const name of flags.part ?? Object.keys(flags.quick ? QUICK_PARTS : PARTS)) {
  const start = performance.now();
  const result: PartResult = await PARTS[name]!(run).catch((error) => ({ lines: [], failures: [String(error.stack)] }));
  console.log(
    `${result.failures.length === 0 ? "PASS" : "FAIL"} ${name} (${Math.round((performance.now() - start) / 1000)} s)`,
  );
  for (const line of result.lines) console.log(`  ${line}`);
  for (const failure of result.failures) console.log(`\n${failure}`);
  sampled += result.sampled ?? 0;
  failed += result.failures.length;
}

const tooFew = flags.part === undefined && sampled < MIN_SAMPLED;
console.log(
  `\n${figure(sampled)} sampled and mutated inputs in all${tooFew ? `, short of ${figure(MIN_SAMPLED)}` : ""}.`,
);
console.log(`Failures in ${run.languages.join(", ")}: ${figure(failed)}.`);
process.exitCode = failed > 0 || tooFew ? 1 : 0;
