import type { JsonPath } from "./json.js";
import type { SourceFile } from "./source.js";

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
    const distinct = new Map(
      faults.map((fault) => [`${fault.file}:${fault.line}:${fault.column}: ${fault.message}`, fault]),
    );
    super([...distinct.keys()].join("\n"));
    this.name = "FaultError";
    this.faults = [...distinct.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    );
  }
}

/** Wrong usage, or a file that can't be read. The command line exits 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function faultAt(place: Place, message: string, fix: string): Fault {
  return faultAtOffset(place.file, place.file.offsetOf(place.path, place.key ?? false), message, fix);
}

export function faultAtOffset(
  file: Pick<SourceFile, "path" | "text">,
  offset: number,
  message: string,
  fix: string,
): Fault {
  const lines = file.text.slice(0, offset).split(/\r\n?|\n/);
  const before = lines.at(-1)!;
  const after = /^[^\r\n]*/.exec(file.text.slice(offset))![0];
  return {
    file: file.path,
    line: lines.length,
    column: [...before].length + 1,
    sourceLine: before + after,
    message,
    fix,
  };
}

/** The place of something inside `place`. */
export function within(place: Place, ...path: JsonPath): Place {
  return { file: place.file, path: [...place.path, ...path] };
}
