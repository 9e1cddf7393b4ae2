import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chart, rowsTable, summaryTables } from "./report.js";
import type { BenchOptions, Row } from "./rows.js";

const PARTS = ["typescript", "rust", "go", "python", "operations", "commands"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: "boolean" }, only: { type: "string" }, sets: { type: "string" }, out: { type: "string" } },
});
const options: BenchOptions = {
  corpus: positionals[0],
  sets: values.sets,
  quick: !values.full && positionals.length === 0,
};

for (const part of values.only?.split(",").filter(Boolean) ?? PARTS) {
  if (!PARTS.includes(part)) throw new Error(`--only takes ${PARTS.join(", ")}.`);
  console.error(`Measuring ${part}...`);
  const rows: Row[] = await (await import(`./${part}/index.js`)).run(options);
  console.log(`${rowsTable(rows)}\n`);
  if (values.out === undefined) continue;
  mkdirSync(values.out, { recursive: true });
  writeFileSync(join(values.out, `${part}.json`), `${JSON.stringify(rows, null, 2)}\n`);
}

// The folder keeps each part's rows, so a part can be measured again by itself.
if (values.out !== undefined) {
  const paths = PARTS.map((part) => join(values.out!, `${part}.json`)).filter(existsSync);
  const parts = paths.map((path): Row[] => JSON.parse(readFileSync(path, "utf8")));
  writeFileSync(join(values.out, "summary.md"), `${parts.map(summaryTables).join("\n\n")}\n`);
  writeFileSync(join(values.out, "performance.svg"), chart(parts.flat()));
}
