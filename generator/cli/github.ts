import { resolve } from "node:path";
import type { Fault } from "../load/fault.js";
import { repositoryOf, wayTo } from "../output/paths.js";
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
    file: file === undefined ? undefined : pathInRepository(file),
    line,
    col: column,
    title,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  const head = properties.length === 0 ? level : `${level} ${properties.join(",")}`;
  return `::${printable(`${head}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`)}`;
}

/** GitHub places a file by its path from the top of the repository, whatever folder a step runs in. */
function pathInRepository(file: string): string {
  const top = repositoryOf(process.cwd());
  return top === undefined ? shownPath(file) : wayTo(resolve(file), top);
}

export function faultAnnotation(fault: Fault, level: Annotation["level"] = "error", title?: string): string {
  const { file, line, column } = fault;
  return annotation({ level, title, file, line, column, message: `${fault.message}\n${fault.fix}` });
}
