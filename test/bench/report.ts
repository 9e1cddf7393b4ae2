import { type Row, geomean, ratioOf } from "./rows.js";

/** The rows that differ only in their input. */
interface Summary {
  work: string;
  peer: string;
  rows: Row[];
  ratio: number;
}

function figure(value: number): string {
  return Number(value.toPrecision(value < 1000 ? 3 : 4)).toLocaleString("en-US");
}

function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function rowsTable(rows: Row[]): string {
  return table(
    ["Work", "Input", "Against", "Tercet", "Theirs", "Ratio"],
    rows.map((row) => [
      row.work,
      row.input,
      row.peer,
      `${figure(row.ours)} ${row.unit}`,
      `${figure(row.theirs)} ${row.unit}`,
      times(ratioOf(row)),
    ]),
  );
}

function summarise(rows: Row[]): Summary[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = [row.work, row.peer].join();
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()].map((own) => ({ ...own[0]!, rows: own, ratio: geomean(own.map(ratioOf)) }));
}

/** Work that was measured on many data sets gets one line. The other rows stand as they are. */
export function summaryTables(rows: Row[]): string {
  const summaries = summarise(rows);
  const many = summaries.filter((summary) => summary.rows.length > 4);
  const lines = many.map(({ work, peer, ratio, rows: own }) => {
    const heldOut = own.filter(({ input }) => input.includes("held out")).map(ratioOf);
    const range = `${times(Math.min(...own.map(ratioOf)))} to ${times(Math.max(...own.map(ratioOf)))}`;
    return [work, peer, String(own.length), times(ratio), range, heldOut.length === 0 ? "" : times(geomean(heldOut))];
  });
  const single = summaries.filter((summary) => !many.includes(summary)).flatMap((summary) => summary.rows);
  return [
    ...(lines.length === 0 ? [] : [table(["Work", "Against", "Sets", "Geomean", "Range", "Held out"], lines)]),
    ...(single.length === 0 ? [] : [rowsTable(single)]),
  ].join("\n\n");
}

const ROW = 26;
const LABELS = 520;
const PER_DOUBLING = 52;

/** A bar for the geomean of each comparison on many data sets, on a doubling scale, with a line for its range. */
export function chart(rows: Row[]): string {
  const bars = summarise(rows).filter(({ rows: own, work }) => own.length > 4 && !work.includes("invalid"));
  const x = (ratio: number): number => Math.round(LABELS + (Math.log2(ratio) + 2) * PER_DOUBLING);
  const height = bars.length * ROW + 40;
  const grid = [0.5, 1, 2, 4, 8, 16, 32, 64].map(
    (ratio) =>
      `<path d="M${x(ratio)} 4V${height - 28}" stroke="${ratio === 1 ? "#1c2128" : "#d8dde3"}"/><text x="${x(ratio)}" y="${height - 10}" text-anchor="middle">${ratio}x</text>`,
  );
  const marks = bars.map(({ work, peer, ratio, rows: own }, index) => {
    const y = 10 + index * ROW;
    const ratios = own.map(ratioOf);
    return [
      `<text x="${LABELS - 4}" y="${y + 13}" text-anchor="end"><tspan font-weight="bold">${work}</tspan> / ${peer}</text>`,
      `<path d="M${x(1)} ${y + 8}H${x(ratio)}" stroke="${ratio < 1 ? "#d98c1f" : "#4c8fe0"}" stroke-width="16"/>`,
      `<path d="M${x(Math.min(...ratios))} ${y + 8}H${x(Math.max(...ratios))}" stroke="#1c2128"/>`,
    ].join("");
  });
  const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${x(128)} ${height}" font-family="sans-serif" font-size="12" fill="#1c2128">`;
  return [head, '<rect width="100%" height="100%" fill="#fff"/>', ...grid, ...marks, "</svg>\n"].join("\n");
}
