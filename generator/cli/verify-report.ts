import { grouped } from "../load/fault.js";
import { groupBy } from "../load/maps.js";
import type { Finding, TrialFinding } from "../verify/finding.js";
import type { Report } from "../verify/index.js";
import type { Outcome } from "../verify/trial.js";
import { clipped, counted, printable, style } from "./terminal.js";

const MAX_FINDINGS_SHOWN = 20;
const MAX_ISSUES_SHOWN = 5;
const MAX_LINE = 400;

/** `noun` is what a subject is: a contract, or a case. */
export function reportLines(
  { ok, findings, languages, contracts, inputs, accepted, checkedByAjv, transitions }: Report,
  noun: string,
): string[] {
  const hidden = findings.length - MAX_FINDINGS_SHOWN;
  const moves =
    transitions.tried === 0
      ? ""
      : ` and ${counted(transitions.tried, "transition")} (${grouped(transitions.made)} made)`;
  const scope = `${counted(inputs, "input")} (${grouped(accepted)} valid)${moves} for ${counted(contracts, noun)}`;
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
    ...details.map((line) => `  ${printable(clipped(line, MAX_LINE))}`),
  ];
}

function trialLines({ origin, operation, type, reason, input, shrunkFrom, outcomes }: TrialFinding): string[] {
  const camps = groupBy(Object.entries(outcomes), ([, outcome]) => outcomeLines(outcome, Infinity).join("\n"));
  const remarks = [
    ...("base64" in input ? ["base64"] : []),
    ...(shrunkFrom ? [`shrunk from ${shrunkFrom} bytes`] : []),
  ];
  return [
    `${operation} ${type}, ${origin}: ${reason}`,
    `input${remarks.length === 0 ? "" : ` (${remarks.join(", ")})`}: ${"text" in input ? input.text : input.base64}`,
    ...[...camps.values()].flatMap((camp) => {
      const [first, ...rest] = outcomeLines(camp[0]![1], MAX_ISSUES_SHOWN);
      return [`${camp.map(([name]) => name).join(", ")}: ${first}`, ...rest.map((line) => `  ${line}`)];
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
