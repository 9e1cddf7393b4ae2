import { UsageError } from "../load/fault.js";
import type { Finding, TrialFinding } from "../verify/finding.js";
import type { Report } from "../verify/index.js";
import { LANGUAGES, type Language, type Outcome } from "../verify/trial.js";
import { command, CONTRACTS_PATH } from "./command.js";
import { counted, notice, printable, progress, style } from "./terminal.js";

const DEFAULT_SAMPLES = 30;
const MAX_FINDINGS_SHOWN = 20;
const MAX_ISSUES_SHOWN = 5;
const MAX_LINE = 400;

export default command({
  usage: "verify [path]",
  summary: "Build the three targets and show that they agree",
  examples: [
    ["verify", "Try the fixtures, examples and samples of every contract under schemas/"],
    ["verify schemas/orders --samples 1000 --seed 7", "Try many more samples, and other ones"],
    ["verify --cases cases/ --only typescript,go", "Run case files, without Rust"],
  ],
  flags: (argv) =>
    argv
      .positional("path", CONTRACTS_PATH)
      .option("cases", { type: "string", requiresArg: true, describe: "Run a case file, or a folder of them, instead" })
      .option("only", { type: "string", default: LANGUAGES.join(","), describe: "The languages to build" })
      .option("samples", {
        type: "number",
        requiresArg: true,
        defaultDescription: `${DEFAULT_SAMPLES}, or 0 with --cases`,
        describe: "How many samples to try for each type",
      })
      .option("seed", {
        type: "number",
        requiresArg: true,
        default: 1,
        describe: "The same seed gives the same samples",
      })
      .option("keep", { type: "string", requiresArg: true, describe: "Build below this folder, and keep the build" }),
  async run({ path, cases, only, samples = cases === undefined ? DEFAULT_SAMPLES : 0, seed, keep }) {
    for (const [name, value] of Object.entries({ samples, seed })) {
      if (!Number.isSafeInteger(value) || value < 0) throw new UsageError(`--${name} takes a whole number, 0 or more.`);
    }
    const options = { languages: languagesOf(only), samples, seed, keep, onProgress: progress };
    const { verifyCases, verifyContracts } = await import("../verify/index.js");
    const report = await (cases === undefined ? verifyContracts(path, options) : verifyCases(cases, options));
    if (report.kept !== undefined) notice(`The build is in ${report.kept}`);
    return {
      status: report.ok ? 0 : 1,
      json: report,
      lines: reportLines(report, cases === undefined ? "contract" : "case"),
    };
  },
});

function languagesOf(list: string): Language[] {
  const names = list.split(",").map((name) => name.trim());
  const unknown = names.find((name) => !LANGUAGES.includes(name as Language));
  if (unknown !== undefined) throw new UsageError(`--only takes some of ${LANGUAGES.join(",")}, not "${unknown}".`);
  return LANGUAGES.filter((language) => names.includes(language));
}

function reportLines(
  { ok, findings, languages, contracts, inputs, accepted, checkedByAjv, transitions }: Report,
  noun: string,
): string[] {
  const hidden = findings.length - MAX_FINDINGS_SHOWN;
  const moves =
    transitions.tried === 0
      ? ""
      : ` and ${counted(transitions.tried, "transition")} (${counted(transitions.made, "made", "made")})`;
  const scope = `${counted(inputs, "input")} (${counted(accepted, "valid", "valid")})${moves} for ${counted(contracts, noun)}`;
  const ajv = checkedByAjv === 0 ? "" : ` Ajv also judged ${counted(checkedByAjv, "input")}.`;
  return [
    ...findings.slice(0, MAX_FINDINGS_SHOWN).flatMap((finding) => [...findingLines(finding), ""]),
    ...(hidden > 0 ? [`${counted(hidden, "more finding")}; --json lists them all.`] : []),
    ok
      ? `${style.green("OK")}: ${languages.join(", ")} and the evaluator agree on ${scope}.${ajv}`
      : `${style.red("FAILED")}: ${counted(findings.length, "finding")} in ${scope}.${ajv}`,
  ];
}

export function findingLines(finding: Finding): string[] {
  const details =
    "input" in finding
      ? trialLines(finding)
      : [
          finding.kind === "schema" ? "the schema is refused:" : `its ${finding.language} does not build:`,
          ...finding.reason.split("\n").map((line) => `  ${line}`),
        ];
  return [
    `${style.red(finding.kind.toUpperCase())}: ${printable(finding.subject)}`,
    ...details.map((line) => `  ${printable(line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line)}`),
  ];
}

function trialLines({ origin, operation, type, reason, input, shrunkFrom, outcomes }: TrialFinding): string[] {
  const camps = new Map<string, { names: string[]; outcome: Outcome }>();
  for (const [name, outcome] of Object.entries(outcomes)) {
    const key = outcomeLines(outcome, Infinity).join("\n");
    camps.set(key, { names: [...(camps.get(key)?.names ?? []), name], outcome });
  }
  const remarks = [
    ...("base64" in input ? ["base64"] : []),
    ...(shrunkFrom ? [`shrunk from ${shrunkFrom} bytes`] : []),
  ];
  return [
    `${operation} ${type}, ${origin}: ${reason}`,
    `input${remarks.length === 0 ? "" : ` (${remarks.join(", ")})`}: ${"text" in input ? input.text : input.base64}`,
    ...[...camps.values()].flatMap(({ names, outcome }) => {
      const [first, ...rest] = outcomeLines(outcome, MAX_ISSUES_SHOWN);
      return [`${names.join(", ")}: ${first}`, ...rest.map((line) => `  ${line}`)];
    }),
  ];
}

function outcomeLines(outcome: Outcome, limit: number): string[] {
  if ("encoded" in outcome) return [`valid, and writes ${outcome.encoded}`];
  if ("broken" in outcome) return outcome.broken.split("\n").slice(0, limit);
  const { code, issues } = outcome;
  return [
    code,
    ...issues.slice(0, limit).map(({ path, keyword, message }) => `${path || "(root)"} ${keyword}: ${message}`),
    ...(issues.length > limit ? [`and ${issues.length - limit} more`] : []),
  ];
}
