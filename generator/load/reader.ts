import { type Fault, type SourceFile, collecting } from "./fault.js";
import { readSource } from "./source.js";

/** Reads each file once, and notes its faults instead of stopping at them. */
export interface Reader {
  read(path: string): SourceFile | undefined;
  /** Is applied to each file as it is read. */
  amend(file: SourceFile): SourceFile;
  /** Those that have been read so far. */
  files(): SourceFile[];
  faults: Fault[];
  failed: boolean;
}

export function createReader(): Reader {
  const files = new Map<string, SourceFile | undefined>();
  const reader: Reader = {
    faults: [],
    failed: false,
    amend: (file) => file,
    files: () => [...files.values()].filter((file) => file !== undefined),
    read(path) {
      const file = files.has(path) ? files.get(path) : collecting(reader.faults, () => reader.amend(readSource(path)));
      files.set(path, file);
      reader.failed ||= file === undefined;
      return file;
    },
  };
  return reader;
}
