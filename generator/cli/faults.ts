import type { Fault } from "../load/fault.js";
import { clipped, printable, shownPath, type Style } from "./terminal.js";

export type Severity = "error" | "warning";

/** How many characters of a long source line are shown on each side of the fault. */
const REACH = 60;

/** `file:line:column: error: message`, the source line with a caret, and the fix. */
export function faultLines(fault: Fault, style: Style, severity: Severity = "error"): string[] {
  const characters = [...fault.sourceLine];
  const at = fault.column - 1;
  const before = printable((at > REACH ? "…" : "") + characters.slice(Math.max(0, at - REACH), at).join(""));
  const after = printable(clipped(characters.slice(at).join(""), REACH));
  const gutter = " ".repeat(String(fault.line).length);
  const colour = severity === "error" ? style.red : style.yellow;
  const place = printable(`${shownPath(fault.file)}:${fault.line}:${fault.column}:`);
  return [
    `${style.bold(place)} ${colour(`${severity}:`)} ${printable(fault.message)}`,
    `  ${style.dim(`${fault.line} |`)} ${before}${after}`,
    `  ${style.dim(`${gutter} |`)} ${before.replace(/[^\t]/gu, " ")}${colour("^")}`,
    `  ${style.cyan("fix:")} ${printable(fault.fix)}`,
  ];
}

/** A fault as `--json` gives it. */
export function faultJson(fault: Fault): Fault {
  return { ...fault, file: shownPath(fault.file), sourceLine: clipped(fault.sourceLine, 1000) };
}
