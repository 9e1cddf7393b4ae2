import { UsageError } from "../load/fault.js";
import { LANGUAGES, type Language } from "../verify/trial.js";
import { commaList, command, CONTRACTS_PATH } from "./command.js";
import { notice, printable, progress } from "./terminal.js";
import { reportLines } from "./verify-report.js";

const DEFAULT_SAMPLES = 30;

export default command({
  usage: "verify [path]",
  summary: "Build each language and show that they agree",
  examples: [
    ["verify", "Try the fixtures, examples and samples of every contract under schemas/"],
    ["verify schemas/orders --samples 1000 --seed 7", "Try many more samples, and other ones"],
    ["verify --cases cases/ --only typescript,go", "Run case files, without Rust"],
  ],
  flags: {
    path: CONTRACTS_PATH,
    cases: { type: "string", describe: "Run a case file, or a folder of them, instead" },
    only: {
      type: "string",
      defaultDescription: "typescript,rust,go, and python if it is an output",
      describe: "The languages to build",
    },
    samples: {
      type: "number",
      defaultDescription: `${DEFAULT_SAMPLES}, or 0 with --cases`,
      describe: "How many samples to try for each type",
    },
    seed: { type: "number", default: 1, describe: "The same seed gives the same samples" },
    keep: { type: "string", describe: "Build below this folder, and keep the build" },
  },
  async run({ path, cases, only, samples = cases === undefined ? DEFAULT_SAMPLES : 0, seed, keep }) {
    const options = {
      languages: only === undefined ? undefined : languagesOf(only),
      samples,
      seed,
      keep,
      onProgress: progress,
    };
    const { verifyCases, verifyContracts } = await import("../verify/index.js");
    const report = await (cases === undefined ? verifyContracts(path, options) : verifyCases(cases, options));
    if (report.kept !== undefined) notice(`The build is in ${printable(report.kept)}`);
    return {
      status: report.ok ? 0 : 1,
      json: report,
      lines: reportLines(report, cases === undefined ? "contract" : "case"),
    };
  },
});

function languagesOf(list: string): Language[] {
  const names = commaList(list);
  const unknown = names.find((name) => !LANGUAGES.includes(name as Language));
  if (unknown !== undefined || names.length === 0)
    throw new UsageError(`--only takes some of ${LANGUAGES.join(",")}, not "${unknown ?? list}".`);
  return LANGUAGES.filter((language) => names.includes(language));
}
