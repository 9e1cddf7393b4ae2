import { isAscii, isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { readJson } from "../evaluate/index.js";
import { UsageError } from "../load/fault.js";

/** A file's path, `-` for standard input, or bytes under a name. */
export type DocumentSource = string | { name: string; chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array> };

export interface Document {
  /** Its line in JSON Lines. Absent if the document is the whole file. */
  line?: number;
  /** Of a document that is too large, only enough to show that. */
  input: string | Uint8Array;
}

export interface ReadOptions {
  maxBytes: number;
  /** Overrides what the name and the content say about being JSON Lines. */
  lines?: boolean;
  /** Called with the number of bytes read so far. */
  onProgress?: (bytes: number) => void;
}

const LINE_FEED = 0x0a;
const BLANK = /^\ufeff?[ \t\r]*$/;

export function nameOf(source: DocumentSource): string {
  return typeof source !== "string" ? source.name : source === "-" ? "<stdin>" : source;
}

/**
 * The documents of a file, a batch at a time, in memory that `maxBytes` bounds. `.jsonl` and `.ndjson` are JSON Lines,
 * and `.json` is one document. Anything else is JSON Lines if a whole value on its first line is followed by more.
 */
export async function* readDocuments(source: DocumentSource, options: ReadOptions): AsyncGenerator<Document[]> {
  const name = nameOf(source);
  let lines = options.lines ?? (/\.(jsonl|ndjson)$/i.test(name) ? true : /\.json$/i.test(name) ? false : undefined);
  const splitter = createSplitter(options.maxBytes);
  const held: Buffer[] = [];
  let bytes = 0;
  const head: Document[] = [];
  for await (const chunk of chunksOf(source)) {
    bytes += chunk.length;
    options.onProgress?.(bytes);
    if (lines) {
      yield splitter.push(chunk);
      continue;
    }
    if (bytes - chunk.length <= options.maxBytes) held.push(chunk);
    else if (lines === false) break;
    if (lines === false) continue;
    for (const document of splitter.push(chunk)) head.push(document);
    if (head.length < 2) continue;
    lines = startsLines(head);
    if (lines) yield head.splice(0);
  }
  const rest = lines === false ? [] : [...head, ...splitter.end()];
  yield (lines ?? (rest.length > 1 && startsLines(rest))) ? rest : [{ input: Buffer.concat(held) }];
}

function startsLines(documents: Document[]): boolean {
  return readJson(documents[0]!.input).ok;
}

async function* chunksOf(source: DocumentSource): AsyncGenerator<Buffer> {
  const chunks = typeof source !== "string" ? source.chunks : source === "-" ? process.stdin : createReadStream(source);
  try {
    for await (const chunk of chunks as AsyncIterable<Uint8Array>) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reasons: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };
    throw new UsageError(`Can't read ${nameOf(source)}: ${reasons[code ?? ""] ?? message}.`, { cause: error });
  }
}

/** Cuts bytes into lines, and skips the blank ones. A line that isn't UTF-8 stays bytes, for the parser to refuse. */
function createSplitter(maxBytes: number): { push(chunk: Buffer): Document[]; end(): Document[] } {
  let line = 0;
  let partial: Buffer[] = [];
  let partialBytes = 0;

  function keep(bytes: Buffer): void {
    if (partialBytes > maxBytes + 1) return;
    partial.push(bytes);
    partialBytes += bytes.length;
  }

  function addText(text: string, documents: Document[]): void {
    line++;
    if (text.charCodeAt(0) !== 0x7b && text.length <= maxBytes && BLANK.test(text)) return;
    documents.push({ line, input: text.charCodeAt(text.length - 1) === 0x0d ? text.slice(0, -1) : text });
  }

  function addLines(bytes: Buffer, documents: Document[]): void {
    const encoding = isAscii(bytes) ? "latin1" : "utf8";
    if (encoding === "latin1" || isUtf8(bytes)) {
      for (const text of bytes.toString(encoding).split("\n")) addText(text, documents);
    } else if (bytes.includes(LINE_FEED)) {
      for (const text of bytes.toString("latin1").split("\n")) addLines(Buffer.from(text, "latin1"), documents);
    } else {
      documents.push({ line: ++line, input: bytes });
    }
  }

  function finishPartial(): Document[] {
    const documents: Document[] = [];
    addLines(Buffer.concat(partial), documents);
    partial = [];
    partialBytes = 0;
    return documents;
  }

  return {
    push(chunk) {
      const [first, last] = [chunk.indexOf(LINE_FEED), chunk.lastIndexOf(LINE_FEED)];
      keep(first === -1 ? chunk : chunk.subarray(0, first));
      if (first === -1) return [];
      const documents = finishPartial();
      if (last > first) addLines(chunk.subarray(first + 1, last), documents);
      keep(chunk.subarray(last + 1));
      return documents;
    },
    end: finishPartial,
  };
}
