import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { isOptionKey } from "../../../generated/publishing/typescript/index.js";
import { exportDocuments } from "./export.js";
import { fromAccount, fromPost } from "./mapping.js";
import { readPosts } from "./outbox.js";

const TYPES = [
  "Account",
  "Evidence",
  "PlatformVariant",
  "PublishJob",
  "PublishReceipt",
  "AnalyticsSnapshot",
  "Draft",
  "Approval",
];

function main(): void {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { accounts: { type: "string" }, out: { type: "string" }, type: { type: "string" } },
  });
  if (positionals.length !== 1) throw new Error("Usage: main.ts DATABASE [--accounts FILE] [--type T] [--out FILE]");
  if (values.type !== undefined && !TYPES.includes(values.type)) throw new Error(`--type takes ${TYPES.join(", ")}.`);

  const accounts = values.accounts === undefined ? [] : JSON.parse(readFileSync(values.accounts, "utf8"));
  const candidates = [...accounts.map(fromAccount), ...readPosts(positionals[0]!).flatMap(fromPost)];
  // The contract's `OptionKey` already knows which names look secret.
  const secrets = Object.entries(process.env).flatMap(([name, value]) =>
    name.startsWith("OUTBOX_") && !isOptionKey(name) && value ? [value] : [],
  );
  const { documents, unmapped } = exportDocuments(
    candidates.filter(({ type }) => type === (values.type ?? type)),
    secrets,
  );

  const lines = documents.map(({ line }) => `${line}\n`).join("");
  // `wx` refuses a path that exists, even as a dangling link.
  if (values.out === undefined) process.stdout.write(lines);
  else writeFileSync(values.out, lines, { flag: "wx", mode: 0o600 });

  const counts: Record<string, number> = {};
  for (const { type } of documents) counts[type] = (counts[type] ?? 0) + 1;
  const note = "No approval is exported. An exported job needs a new review before it can be published.";
  const summary = values.out === undefined ? process.stderr : process.stdout;
  summary.write(`${JSON.stringify({ counts, unmapped, note }, null, 2)}\n`);
}

try {
  main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
