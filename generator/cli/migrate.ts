import type { Refusal } from "../documents/refusal.js";
import { command, CONTRACTS_PATH, type Status } from "./command.js";
import { DOCUMENT_FILES, filesOrInput, issueLines, LINES_FLAG, readingProgress, streamRefusals } from "./documents.js";
import { streamJson } from "./json.js";
import { exitOnSignals } from "./signals.js";
import { counted, notice, noticeStyle, printable, textOfLines, write } from "./terminal.js";

const OWNER_ONLY = 0o600;

export default command({
  usage: "migrate [files..]",
  summary: "Bring documents up to the contract's current version",
  examples: [
    ["migrate old.json", "Print the document as canonical JSON at the current version"],
    ["migrate 2024.jsonl 2025.jsonl --out all.jsonl", "Write a new file, and list what can't be migrated"],
  ],
  flags: {
    files: DOCUMENT_FILES,
    out: { type: "string", describe: "Create this file, readable only by you; it must not exist" },
    schemas: CONTRACTS_PATH,
    lines: LINES_FLAG,
  },
  async run({ files: named, out, schemas, lines, json }) {
    const files = filesOrInput(named);
    const { createMigrator } = await import("../documents/migrate.js");
    const migrate = createMigrator({ schemas });
    const counts = { migrated: 0, unmapped: 0 };
    let status = 0;
    // Only one list of the JSON value can be streamed: the documents if they are in it, else what is unmapped.
    const held: Refusal[] = [];
    if (json) await streamJson(out === undefined ? "documents" : "unmapped", []);

    const list = async (refusals: Refusal[]): Promise<void> => {
      if (!json) notice(issueLines(noticeStyle.yellow("unmapped:"), refusals).join("\n"));
      else if (out !== undefined) await streamRefusals("unmapped", refusals);
      else for (const refusal of refusals) held.push(refusal);
    };
    const migrateAll = async (emit: (documents: string[]) => void | Promise<void>): Promise<void> => {
      for (const file of files) {
        for await (const batch of migrate(file, { lines, onProgress: readingProgress(file) })) {
          counts.migrated += batch.documents.length;
          counts.unmapped += batch.unmapped.length;
          await emit(batch.documents);
          if (batch.unmapped.length === 0) continue;
          status = Math.max(status, !batch.lines && batch.unmapped[0]!.code === "invalid_json" ? 2 : 1);
          await list(batch.unmapped);
        }
      }
    };

    if (out === undefined) {
      // A file or a pipe gets the canonical bytes. Only a terminal gets escapes that those don't have.
      const shown = (documents: string[]): string[] => (process.stdout.isTTY ? documents.map(printable) : documents);
      await migrateAll((documents) =>
        json ? streamJson("documents", documents) : write(textOfLines(shown(documents))),
      );
    } else {
      const { writeNewFile } = await import("../output/new-file.js");
      exitOnSignals();
      await writeNewFile(out, (append) => migrateAll((documents) => append(textOfLines(documents))), OWNER_ONLY);
    }
    const destination = out === undefined ? "" : ` to ${printable(out)}`;
    const summary = `Migrated ${counted(counts.migrated, "document")}${destination}; ${counts.unmapped || "none"} unmapped.`;
    if (!json && out === undefined && counts.unmapped > 0) notice(summary);
    return {
      status: status as Status,
      json: { ok: status === 0, migrated: counts.migrated, ...(out === undefined ? { unmapped: held } : { out }) },
      lines: out === undefined ? [] : [summary],
    };
  },
});
