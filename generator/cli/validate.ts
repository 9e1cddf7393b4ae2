import type { Refusal } from "../documents/refusal.js";
import type { Validation } from "../documents/validate.js";
import { UsageError, grouped } from "../load/fault.js";
import { command, CONTRACTS_PATH, type Report, type Status } from "./command.js";
import { DOCUMENT_FILES, filesOrInput, issueLines, LINES_FLAG, readingProgress, streamRefusals } from "./documents.js";
import { counted, notice, noticeStyle, printable, shownPath, style, textOfLines, write } from "./terminal.js";

export default command({
  usage: "validate [files..]",
  summary: "Check JSON, JSON Lines or YAML documents against a type",
  examples: [
    ["validate message.json", "Check against the contract's root, and find the type from the tag"],
    ["validate orders.jsonl --type Order", "Check every line, in constant memory"],
    ["validate - --schemas order.yaml --json", "Check standard input against one schema file"],
    ["validate --examples --schemas openapi.yaml", "Check a description's own examples"],
  ],
  flags: {
    files: DOCUMENT_FILES,
    type: { type: "string", describe: "The type to check against", defaultDescription: "the root" },
    schemas: CONTRACTS_PATH,
    lines: LINES_FLAG,
    examples: { type: "boolean", describe: "Check the contract's own examples, in place of files" },
  },
  async run({ files: named, type, schemas, lines, examples, json }) {
    if (examples && (named?.length || type !== undefined))
      throw new UsageError("--examples takes no file and no --type. Name the contract with --schemas.");
    if (examples) return examplesReport(schemas);
    const files = filesOrInput(named);
    const { createValidator } = await import("../documents/validate.js");
    const validate = createValidator({ schemas, type });
    const results: (Validation | { file: string; error: string })[] = [];
    let status = 0;
    if (json) await streamRefusals("failures", []);
    for (const file of files) {
      let announced = false;
      const onRefusals = async (refusals: Refusal[]): Promise<void> => {
        status = Math.max(status, refusals.some(({ code }) => code === "invalid_json") ? 2 : 1);
        process.exitCode = status;
        if (json) return streamRefusals("failures", refusals);
        const title = `${style.red("INVALID")}${files.length > 1 ? ` (${printable(refusals[0]!.file)})` : ""}\n`;
        await write((announced ? "" : title) + textOfLines(issueLines(style.red("ERROR:"), refusals)));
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

async function examplesReport(schemas: string): Promise<Report> {
  const { validateExamples } = await import("../documents/examples.js");
  const { count, refusals } = validateExamples({ schemas });
  const failures = refusals.map((refusal) => ({ ...refusal, file: shownPath(refusal.file) }));
  const ok = failures.length === 0;
  const errors = issueLines(style.red("ERROR:"), failures);
  return {
    status: ok ? 0 : 1,
    json: { failures, ok, examples: count },
    lines: ok
      ? [`${style.green("OK:")} ${counted(count, "example")}`]
      : [style.red("INVALID"), ...errors, `Refused ${counted(failures.length, "example")} of ${grouped(count)}.`],
  };
}

function summaryLines({ file, lines, valid, invalid }: Validation, named: boolean): string[] {
  const total = valid.reduce((sum, { count }) => sum + count, invalid);
  const isMany = lines || total > 1;
  if (invalid > 0) return isMany ? [`Refused ${counted(invalid, "document")} of ${grouped(total)}.`] : [];
  if (total === 0) return [`${style.green("OK:")} no documents${named ? ` (${printable(file)})` : ""}`];
  return valid.map(({ type, version, count }) => {
    const scope = [...(isMany ? [counted(count, "document")] : []), ...(named ? [printable(file)] : [])].join(" in ");
    return [style.green("OK:"), type, version && printable(version), scope && `(${scope})`].filter(Boolean).join(" ");
  });
}
