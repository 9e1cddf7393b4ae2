import { once } from "node:events";
import { isAbsolute, relative, sep } from "node:path";
import picocolors from "picocolors";
import { grouped } from "../load/fault.js";
import type { Report } from "./command.js";

export type Style = ReturnType<typeof picocolors.createColors>;

/** Colours for standard output. They do nothing unless it is a terminal, or under `NO_COLOR`. */
export const style: Style = styleFor(process.stdout);
/** Colours for standard error. */
export const noticeStyle: Style = styleFor(process.stderr);

function styleFor(stream: NodeJS.WriteStream): Style {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}

/** Writes to standard output at the reader's pace, for output too long for a `Report`. Not for use under `--json`. */
export async function write(text: string): Promise<void> {
  if (text === "") return;
  if (process.stdout.isTTY) clearProgress();
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes a line to standard error. */
export function notice(line: string): void {
  clearProgress();
  process.stderr.write(`${line}\n`);
}

/** Writes a report as text. */
export async function writeReport({ notices, lines }: Report): Promise<void> {
  if (notices !== undefined) notice(notices.join("\n"));
  await write(textOfLines(lines));
}

const ERASE_LINE = "\r\x1b[K";
const PROGRESS_DELAY_MS = 500;
let progressShown = false;

/** Shows one line on standard error until the next output, if that is a terminal and the run is proving long. */
export function progress(line: string): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || performance.now() < PROGRESS_DELAY_MS) return;
  process.stderr.write(ERASE_LINE + noticeStyle.dim(printable(line).slice(0, (process.stderr.columns || 80) - 1)));
  progressShown = true;
}

export function clearProgress(): void {
  if (progressShown) process.stderr.write(ERASE_LINE);
  progressShown = false;
}

/** What moves the cursor, ends a line, or reorders the text around it. */
const CONTROL = /(?!\t)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
/** A CI runner obeys a line that starts with `::`, even after spaces, and `##[` or `##vso[` anywhere in a line. */
const COMMAND_MARK = /:(?=:)(?<=^\s*:)|(?<=#)#(?=(?:vso)?\[)/gi;

/**
 * A user's text as one line that can't steer the terminal or a CI runner. The escapes are JSON's, so a line of JSON
 * keeps its value.
 */
export function printable(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(CONTROL, escape).replace(COMMAND_MARK, escape);
}

/** A path as the user would type it: relative to the working folder, unless it shares only the root with it. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(process.cwd(), path) || ".";
  return (near.startsWith(`..${sep}`) && near.length >= path.length ? path : near).replaceAll(sep, "/");
}

/** `1 file`, `2,048 files`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** Each line with its line end. */
export function textOfLines(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** At most `length` characters of the text, and then `mark` if there were more. */
export function clipped(text: string, length: number, mark = "…"): string {
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? characters.slice(0, length).join("") + mark : text;
}
