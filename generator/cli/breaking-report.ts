import { subjectOf, type Change, type ContractReport, type Location, type SourceBreak } from "../compat/report.js";
import { jsonText } from "../load/json.js";
import { annotation } from "./github.js";
import { clipped, counted, printable, shownPath, style } from "./terminal.js";

const MAX_WITNESS = 400;
const MAX_OPERATIONS = 3;
/** Rows in one Markdown list. A pull request's comment holds 65,536 characters. */
const MAX_ROWS = 60;

export function textLines(reports: ContractReport[]): string[] {
  return [...reports.flatMap((report) => [...contractLines(report), ""]), verdictLine(reports)];
}

function contractLines(report: ContractReport): string[] {
  const colours = { breaking: style.red, unproven: style.yellow, compatible: style.green };
  const indented = (lines: string[]): string[] => lines.map((line) => `${" ".repeat(14)}${printable(line)}`);
  const at = (location: Location | undefined): string[] =>
    location ? [`at ${shownPath(location.file)}:${location.line}:${location.column}`] : [];
  return [
    `${style.bold(printable(report.name))}${printable(headline(report))}`,
    ...(report.notice === undefined ? [] : [`  ${style.dim(report.notice)}`]),
    ...worstFirst(report.changes).flatMap((change) => [
      `  ${colours[change.verdict](labelOf(change).padEnd(10))}  ${printable(changeText(change))}`,
      ...(change.verdict === "compatible" ? [] : indented([...evidenceOf(change), ...at(change.location)])),
    ]),
    ...report.sourceBreaks.map((one) => `  ${style.cyan("source".padEnd(10))}  ${printable(sourceText(one))}`),
    ...report.problems.flatMap(({ message, fix, location }) => [
      `  ${style.red("error".padEnd(10))}  ${printable(message)}`,
      ...indented([...at(location), `fix: ${fix}`]),
    ]),
  ];
}

function verdictLine(reports: ContractReport[]): string {
  const problems = reports.flatMap((report) => report.problems).length;
  const scope = counted(reports.length, "contract");
  return problems === 0
    ? `${style.green("OK")}: ${scope} checked.`
    : `${style.red("FAILED")}: ${counted(problems, "error")} in ${scope}.`;
}

/** Follows the contract's name. */
function headline({ presence, oldVersion, newVersion, bump, backward, forward, changes }: ContractReport): string {
  const versions = [...new Set([oldVersion, newVersion])].filter((version) => version !== undefined).join(" to ");
  const lead = versions && ` ${versions}`;
  if (presence === "added") return `${lead}: a new contract`;
  if (presence === "removed") return `${lead}: removed`;
  if (changes.length === 0) return `${lead}: no change on the wire`;
  return `${lead}: needs ${bump === "none" ? "no" : `a ${bump}`} bump (backward: ${backward}, forward: ${forward})`;
}

function worstFirst(changes: Change[]): Change[] {
  return ["breaking", "unproven", "compatible"].flatMap((level) => changes.filter(({ verdict }) => verdict === level));
}

function labelOf({ verdict, accepted }: Change): string {
  return accepted ? "accepted" : verdict;
}

function changeText(change: Change): string {
  return `${subjectOf(change)}: ${change.message}`;
}

function sourceText({ type, message }: SourceBreak): string {
  return type === "" ? message : `${type}: ${message}`;
}

function evidenceOf(change: Change): string[] {
  return [...usersOf(change), ...proofOf(change)];
}

function usersOf({ type, operations = [] }: Change): string[] {
  if (type === "" || operations.length === 0) return [];
  const more = operations.length - MAX_OPERATIONS;
  return [`in ${operations.slice(0, MAX_OPERATIONS).join(", ")}${more > 0 ? ` and ${more} more` : ""}`];
}

function proofOf({ id, verdict, witness, refusal, example, forward }: Change): string[] {
  const shown = (value: unknown): string => clipped(jsonText(value), MAX_WITNESS, "… (--json has all of it)");
  const examples = example === undefined ? [] : [`for example ${shown(example)}`];
  if (verdict === "unproven") return [...examples, `ID: ${id}`];
  if (refusal === undefined) return examples;
  const acceptedNow = forward === "breaking" ? "a new writer may send" : "the new reader accepts";
  const source = refusal.by === "new" ? "an old writer may send" : acceptedNow;
  const setting = refusal.version === undefined ? "" : ` in a ${refusal.version} message`;
  return [
    `${source} ${shown(witness)}`,
    `the ${refusal.by} reader refuses it${setting}: ${refusal.path || "the value"} ${refusal.message}`,
  ];
}

/** A breaking change is an error only while the gate fails for it. */
export function annotationLines(reports: ContractReport[]): string[] {
  const annotations = reports.flatMap(({ name, changes, sourceBreaks, problems }) => {
    const level = problems.some(({ rule }) => rule === "version") ? "error" : "warning";
    return [
      ...problems.map(({ rule, message, fix, location }) =>
        annotation({ level: "error", title: `${name}: ${rule}`, message: `${message}\n${fix}`, ...location }),
      ),
      ...worstFirst(changes).map((change) =>
        annotation({
          level: change.verdict === "breaking" ? level : change.bump === "major" ? "warning" : "notice",
          title: `${name}: ${labelOf(change)} change`,
          message: [changeText(change), ...evidenceOf(change)].join("\n"),
          ...change.location,
        }),
      ),
      ...sourceBreaks.map((one) =>
        annotation({ level: "warning", title: `${name}: source break`, message: sourceText(one) }),
      ),
    ];
  });
  const summaries = reports.map((report) =>
    annotation({ level: "notice", message: [report.name + headline(report), report.notice ?? []].flat().join("\n") }),
  );
  return [...annotations, ...summaries, verdictLine(reports)];
}

export function markdownLines(reports: ContractReport[]): string[] {
  const passes = reports.every(({ problems }) => problems.length === 0);
  const section = (head: string[], rows: string[]): string[] => {
    const rest = rows.length > MAX_ROWS ? ["", `And ${rows.length - MAX_ROWS} more.`] : [];
    return rows.length === 0 ? [] : ["", ...head, ...rows.slice(0, MAX_ROWS), ...rest];
  };
  return [
    `## Contract changes: ${passes ? "the gate passes" : "the gate fails"}`,
    ...reports.flatMap((report) => [
      "",
      `### ${code(report.name)}${prose(headline(report))}`,
      ...(report.notice === undefined ? [] : ["", report.notice]),
      ...section(
        [],
        report.problems.map(({ message, fix }) => `- **Error:** ${prose(message)}. ${prose(fix)}`),
      ),
      ...section(
        ["| Verdict | Where | Change | Evidence |", "| --- | --- | --- | --- |"],
        worstFirst(report.changes).map((change) => {
          const evidence = evidenceOf(change).map(code).join("<br>");
          return `| ${labelOf(change)} | ${code(subjectOf(change))} | ${prose(change.message)} | ${evidence} |`;
        }),
      ),
      ...section(
        ["Source breaks, which need no bump:", ""],
        report.sourceBreaks.map((one) => `- ${prose(sourceText(one))}`),
      ),
    ]),
  ];
}

/** Text that stays text: no markup, link, mention or end of a cell. */
function prose(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]|~$!]/g, "\\$&")
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/(?<=[@#])(?=\w)|(?<=:)(?=\/\/)|(?<=www)(?=\.)/g, "&#8203;");
}

/** Backticks would need escapes of their own inside a table. */
function code(text: string): string {
  return `<code>${prose(text)}</code>`;
}
