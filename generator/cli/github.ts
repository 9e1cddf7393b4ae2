import type { Fault } from "../load/fault.js";
import { printable, shownPath } from "./terminal.js";

export interface Annotation {
  level: "error" | "warning" | "notice";
  message: string;
  title?: string;
  file?: string;
  line?: number;
  column?: number;
}

/** One workflow command of GitHub Actions. No text can end it early, start another, or steer the log that shows it. */
export function annotation({ level, message, title, file, line, column }: Annotation): string {
  const properties = Object.entries({
    file: file === undefined ? undefined : shownPath(file),
    line,
    col: column,
    title,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const head = properties.length === 0 ? level : `${level} ${properties.join(",")}`;
  return `::${printable(`${head}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}`;
}

export function faultAnnotation(fault: Fault, level: Annotation["level"] = "error", title?: string): string {
  const { file, line, column } = fault;
  return annotation({ level, title, file, line, column, message: `${fault.message}\n${fault.fix}` });
}
