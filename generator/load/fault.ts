import { type Json, type JsonPath, compareText } from "./json.js";
import { remember } from "./maps.js";

/** A hand-written file, parsed. */
export interface SourceFile {
  /** Absolute. */
  path: string;
  text: string;
  value: Json;
  /** Where the value at `path`, or its key, starts in `text`; for a path that isn't there, its nearest ancestor. */
  offsetOf(path: JsonPath, key: boolean): number;
  /** Where the value at `path` is really written, if a patch put it there. */
  originOf?(path: JsonPath): Place | undefined;
}

/** A value in a file. With `key`, the member's key is meant instead of its value. */
export interface Place {
  file: SourceFile;
  path: JsonPath;
  key?: boolean;
}

/** Something wrong in a hand-written file. Lines and columns count from 1. */
export interface Fault {
  /** Absolute. */
  file: string;
  line: number;
  column: number;
  sourceLine: string;
  message: string;
  fix: string;
}

/** Carries every fault that one run found. The command line exits 1. */
export class FaultError extends Error {
  readonly faults: Fault[];

  constructor(faults: Fault[]) {
    const ordered = inReadingOrder(faults);
    super(ordered.map(headline).join("\n"));
    this.name = "FaultError";
    this.faults = ordered;
  }
}

export function headline({ file, line, column, message }: Fault): string {
  return `${file}:${line}:${column}: ${message}`;
}

/** By file and position, each once. */
export function inReadingOrder<T extends Fault>(faults: T[]): T[] {
  return [...new Map(faults.map((fault) => [headline(fault), fault])).values()].sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}

/** Wrong usage, or a file that can't be read. The command line exits 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function faultAt(place: Place, message: string, fix: string): Fault {
  const { file, path } = place.file.originOf?.(place.path) ?? place;
  return faultAtOffset(file, file.offsetOf(path, place.key ?? false), message, fix);
}

export function faultAtOffset(
  file: Pick<SourceFile, "path" | "text">,
  offset: number,
  message: string,
  fix: string,
): Fault {
  const starts = lineStartsOf(file);
  let line = 0;
  for (let step = 2 ** Math.floor(Math.log2(starts.length)); step >= 1; step /= 2)
    if ((starts[line + step] ?? Infinity) <= offset) line += step;
  const sourceLine = file.text.slice(starts[line], starts[line + 1]).replace(/[\r\n]+$/, "");
  const before = file.text.slice(starts[line], offset);
  const column = before.length - (before.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0) + 1;
  return { file: file.path, line: line + 1, column, sourceLine, message, fix };
}

const lineStarts = new WeakMap<object, number[]>();

function lineStartsOf(file: Pick<SourceFile, "text">): number[] {
  return remember(lineStarts, file, () => [
    0,
    ...Array.from(file.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ]);
}

/** The place of something inside `place`. */
export function within(place: Place, ...path: JsonPath): Place {
  return { file: place.file, path: place.path.concat(path) };
}

/** As `within`, but it means the member's key, which is on the line that a reader looks for. */
export function keyAt(place: Place, ...path: JsonPath): Place {
  return { ...within(place, ...path), key: true };
}

/** What `work` gives, or nothing if it throws a `FaultError`, whose faults are added to `faults`. */
export function collecting<Result>(faults: Fault[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    return noteFaults(faults, error);
  }
}

/** Adds the faults of a `FaultError` to `faults`. Any other error is thrown on. */
export function noteFaults(faults: Fault[], error: unknown): undefined {
  if (!(error instanceof FaultError)) throw error;
  for (const fault of error.faults) faults.push(fault);
}

/** A count for a message: `2,048`, in every locale. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
