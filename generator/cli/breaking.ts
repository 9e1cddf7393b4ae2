import type { ContractReport, Location } from "../compat/report.js";
import { annotationLines, markdownLines, textLines } from "./breaking-report.js";
import { command, CONTRACTS_PATH, formatFlag } from "./command.js";
import { shownPath } from "./terminal.js";

const PRINTERS = { text: textLines, github: annotationLines, markdown: markdownLines };

export default command({
  usage: "breaking [path]",
  summary: "Say which version bump a change needs, with counter-examples",
  examples: [
    ["breaking --against origin/main", "Compare the contracts under schemas/ with that commit's"],
    ["breaking new.json --against old.json --literal", "Compare two schemas as plain JSON Schema"],
    ["breaking --against v1.4.0 --format markdown", "Write a summary for a pull request"],
  ],
  flags: {
    path: CONTRACTS_PATH,
    against: { type: "string", demandOption: true, describe: "The released edition: a git ref, or a path" },
    literal: {
      type: "boolean",
      default: false,
      describe: "Assume that writers may also send keys and members that their schema doesn't declare",
    },
    format: formatFlag("markdown"),
  },
  async run({ path, against, literal, format }) {
    const { findBreakingChanges } = await import("../compat/index.js");
    const contracts = findBreakingChanges({ path, against, literal });
    const ok = contracts.every(({ problems }) => problems.length === 0);
    return { status: ok ? 0 : 1, json: { ok, contracts: contracts.map(jsonOf) }, lines: PRINTERS[format](contracts) };
  },
});

function jsonOf(report: ContractReport): ContractReport {
  const shown = <Item extends { location?: Location }>(item: Item): Item => ({
    ...item,
    location: item.location && { ...item.location, file: shownPath(item.location.file) },
  });
  return { ...report, changes: report.changes.map(shown), problems: report.problems.map(shown) };
}
