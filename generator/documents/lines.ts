import { isAscii, isUtf8 } from "node:buffer";

export interface Document {
  /** Its line in JSON Lines. Absent if the document is the whole file. */
  line?: number;
  /** Of a document that is too large, only enough to show that. */
  input: string | Uint8Array;
  /** Where `input` is not the file's own text: the line of a part of it, or of that part's nearest ancestor. */
  lineOf?: (path: string[]) => number;
  /** Why it has no JSON text. Its `input` is then empty, and this words the refusal. */
  problem?: string;
}

const LINE_FEED = 0x0a;
const BLANK = /^\ufeff?[ \t\r]*$/;

/** Regroups chunks into blocks of whole lines. Of a line longer than `maxBytes`, it keeps only enough to show that. */
export function createLineCutter(maxBytes: number): {
  push(chunk: Uint8Array): Uint8Array | undefined;
  end(): Uint8Array;
} {
  let partial: Uint8Array[] = [];
  let partialBytes = 0;
  return {
    push(chunk) {
      const last = chunk.lastIndexOf(LINE_FEED);
      if (last === -1) {
        if (partialBytes <= maxBytes + 1) partial.push(chunk);
        partialBytes += chunk.length;
        return undefined;
      }
      const block = Buffer.concat([...partial, chunk.subarray(0, last)]);
      partial = [chunk.subarray(last + 1)];
      partialBytes = chunk.length - last - 1;
      return block;
    },
    end: () => Buffer.concat(partial),
  };
}

/** Text of this size is short-lived garbage for V8, where a longer one would be a large object. */
const SLICE_BYTES = 32 * 1024;

/** The lines of a block that aren't blank. One that isn't UTF-8 stays bytes, for the parser to refuse. */
export function splitLines(
  block: Uint8Array,
  maxBytes: number,
  linesBefore = 0,
): { documents: Document[]; lineCount: number } {
  const documents: Document[] = [];
  let line = linesBefore;
  const add = (bytes: Buffer): void => {
    const encoding = isAscii(bytes) ? "latin1" : "utf8";
    if (encoding === "latin1" || isUtf8(bytes)) {
      for (const text of bytes.toString(encoding).split("\n")) {
        line++;
        if (!text.startsWith("{") && text.length <= maxBytes && BLANK.test(text)) continue;
        documents.push({ line, input: text.endsWith("\r") ? text.slice(0, -1) : text });
      }
    } else if (bytes.includes(LINE_FEED)) {
      for (const text of bytes.toString("latin1").split("\n")) add(Buffer.from(text, "latin1"));
    } else {
      documents.push({ line: ++line, input: bytes });
    }
  };
  const bytes = Buffer.from(block.buffer, block.byteOffset, block.length);
  for (let start = 0, end; start <= bytes.length; start = end + 1) {
    end = bytes.indexOf(LINE_FEED, start + SLICE_BYTES);
    if (end === -1) end = bytes.length;
    add(bytes.subarray(start, end));
  }
  return { documents, lineCount: line - linesBefore };
}
