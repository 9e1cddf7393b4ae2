import type { Refusal } from "../documents/refusal.js";
import type { Validation } from "../documents/validate.js";
import { UsageError } from "../load/fault.js";
import { command, CONTRACTS_PATH, type Status } from "./command.js";
import { DOCUMENT_FILES, filesOrInput, issueLines, LINES_FLAG, readingProgress } from "./documents.js";
import { streamJson } from "./json.js";
import { counted, grouped, notice, noticeStyle, printable, style, textOfLines, write } from "./terminal.js";

export default command({
  usage: "validate [files..]",
  summary: "Check JSON or JSON Lines documents against a type",
  examples: [
    ["validate message.json", "Check against the contract's root, and find the type from the tag"],
    ["validate orders.jsonl --type Order", "Check every line, in constant memory"],
    ["validate - --schemas order.yaml --json", "Check standard input against one schema file"],
  ],
  flags: (argv) =>
    argv
      .positional("files", DOCUMENT_FILES)
      .option("type", { type: "string", describe: "The type to check against", defaultDescription: "the root" })
      .option("schemas", CONTRACTS_PATH)
      .option("lines", LINES_FLAG),
  async run({ files: named, type, schemas, lines, json }) {
    const files = filesOrInput(named);
    const { createValidator } = await import("../documents/validate.js");
    const validate = createValidator({ schemas, type });
    const results: (Validation | { file: string; error: string })[] = [];
    let status = 0;
    if (json) await streamJson("failures", []);
    for (const file of files) {
      let announced = false;
      const onRefusals = async (refusals: Refusal[]): Promise<void> => {
        status = Math.max(status, refusals.some(({ code }) => code === "invalid_json") ? 2 : 1);
        process.exitCode = status;
        if (json)
          return streamJson(
            "failures",
            refusals.map((refusal) => JSON.stringify(refusal)),
          );
        const title = `${style.red("INVALID")}${files.length > 1 ? ` (${printable(refusals[0]!.file)})` : ""}\n`;
        const errors = refusals.flatMap(issueLines).map((line) => `${style.red("ERROR:")} ${line}\n`);
        await write((announced ? "" : title) + errors.join(""));
        announced = true;
      };
      try {
        const result = await validate(file, { lines, onRefusals, onProgress: readingProgress(file) });
        results.push(result);
        if (!json) await write(textOfLines(summaryLines(result, files.length > 1)));
      } catch (error) {
        // One file that can't be read doesn't hide the verdicts on the others.
        if (!(error instanceof UsageError) || files.length === 1) throw error;
        status = 2;
        results.push({ file, error: error.message });
        if (!json) notice(`${noticeStyle.red("error:")} ${printable(error.message)}`);
      }
    }
    return { status: status as Status, json: { ok: status === 0, files: results }, lines: [] };
  },
});

function summaryLines({ file, lines, valid, invalid }: Validation, named: boolean): string[] {
  const total = valid.reduce((sum, { count }) => sum + count, invalid);
  if (invalid > 0) return lines ? [`Refused ${counted(invalid, "document")} of ${grouped(total)}.`] : [];
  if (total === 0) return [`${style.green("OK:")} no documents${named ? ` (${printable(file)})` : ""}`];
  return valid.map(({ type, version, count }) => {
    const scope = [...(lines ? [counted(count, "document")] : []), ...(named ? [printable(file)] : [])].join(" in ");
    return [style.green("OK:"), type, version && printable(version), scope && `(${scope})`].filter(Boolean).join(" ");
  });
}
