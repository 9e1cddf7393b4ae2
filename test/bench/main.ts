import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type BenchOptions, type Row, ratioOf } from "./rows.js";

const PARTS = ["typescript", "rust", "go", "commands"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: "boolean" }, only: { type: "string" }, out: { type: "string" } },
});
const options: BenchOptions = { corpus: positionals[0], quick: !values.full && positionals.length === 0 };
const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en-US");

const rows: Row[] = [];
for (const part of values.only?.split(",") ?? PARTS) {
  if (!PARTS.includes(part)) throw new Error(`--only takes ${PARTS.join(", ")}.`);
  console.error(`Measuring ${part}...`);
  const measured: Row[] = await (await import(`./${part}/index.js`)).run(options);
  rows.push(...measured);
  console.log(
    "\n| Work | Input | Peer | Tercet | Peer's | Ratio | Target |\n| --- | --- | --- | ---: | ---: | ---: | --- |",
  );
  for (const row of measured) {
    const target =
      row.target === undefined ? "" : `${figure(row.target)}x ${ratioOf(row) >= row.target ? "met" : "MISSED"}`;
    console.log(
      `| ${row.work} | ${row.input} | ${row.peer} | ${figure(row.ours)} ${row.unit} | ${figure(row.theirs)} ${row.unit} | ${figure(ratioOf(row))}x | ${target} |`,
    );
  }
  if (values.out !== undefined) writeFileSync(values.out, `${JSON.stringify(rows, null, 2)}\n`);
}
