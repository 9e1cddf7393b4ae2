import { UsageError } from "../load/fault.js";
import { commaList, command, CONTRACTS_PATH, formatFlag } from "./command.js";
import { faultJson, faultLines } from "./faults.js";
import { faultAnnotation } from "./github.js";
import { counted, style } from "./terminal.js";

export default command({
  usage: "lint [path]",
  summary: "Find what is valid but probably not meant",
  examples: [
    ["lint", "Lint every contract in schemas/"],
    ["lint order.json --disable unasserted-format", "Lint one file, without one rule"],
  ],
  flags: {
    path: CONTRACTS_PATH,
    disable: { type: "string", describe: "Rules to switch off, separated by commas" },
    format: formatFlag(),
  },
  async run({ path, disable = "", format }) {
    const { mapContracts } = await import("../contracts.js");
    const { LINT_RULES, lintContract, noSuchRule } = await import("../lint/index.js");
    const disabled = commaList(disable);
    const unknown = disabled.find((name) => !Object.hasOwn(LINT_RULES, name));
    if (unknown !== undefined) throw new UsageError(noSuchRule(unknown).join(" "));

    const byContract = mapContracts(path, (contract) => lintContract(contract, disabled));
    const findings = byContract.flat();

    const shown = findings.flatMap((finding) =>
      format === "github"
        ? faultAnnotation(finding, "warning", finding.rule)
        : [...faultLines({ ...finding, message: `${finding.message} [${finding.rule}]` }, style, "warning"), ""],
    );
    const summary =
      findings.length === 0
        ? `No findings in ${counted(byContract.length, "contract")}.`
        : `${counted(findings.length, "finding")}. To switch a rule off, put "lint": { "${findings[0]!.rule}": false } in contract.json.`;
    return {
      status: findings.length === 0 ? 0 : 1,
      json: { ok: findings.length === 0, findings: findings.map(faultJson) },
      lines: [...shown, summary],
    };
  },
});
