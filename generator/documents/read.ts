import { createReadStream } from "node:fs";
import { readJson } from "../evaluate/index.js";
import { UsageError } from "../load/fault.js";
import type { Json } from "../load/json.js";
import { DEFAULT_MAX_BYTES } from "../load/settings.js";
import { isYamlPath } from "../load/source.js";
import { createLineCutter, splitLines, type Document } from "./lines.js";
import { refusalOf } from "./refusal.js";
import { yamlDocuments } from "./yaml.js";

/** A file's path, `-` for standard input, or bytes under a name. */
export type DocumentSource = string | { name: string; chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array> };

export interface ReadOptions {
  maxBytes: number;
  /** Overrides what the name and the content say about being JSON Lines. */
  lines?: boolean;
  /** Called with the number of bytes read so far. */
  onProgress?: (bytes: number) => void;
}

/** A whole document, or some whole lines of JSON Lines without their last line feed. */
export interface Piece {
  lines: boolean;
  bytes: Uint8Array;
  /** The name of the YAML file that it is all of. */
  yaml?: string;
}

const CHUNK_BYTES = 256 * 1024;

export function nameOf(source: DocumentSource): string {
  return typeof source !== "string" ? source.name : source === "-" ? "<stdin>" : source;
}

/** The documents of a file, a batch at a time. */
export async function* readDocuments(source: DocumentSource, options: ReadOptions): AsyncGenerator<Document[]> {
  let linesBefore = 0;
  for await (const piece of readPieces(source, options)) {
    const { documents, lineCount } = documentsOf(piece, options.maxBytes, linesBefore);
    linesBefore += lineCount;
    yield documents;
  }
}

/** The documents of a file as values, for the commands that have no contract. What isn't JSON is a `UsageError`. */
export async function* readValues(
  source: DocumentSource,
  lines?: boolean,
): AsyncGenerator<{ value: Json; line: number }> {
  for await (const documents of readDocuments(source, { maxBytes: DEFAULT_MAX_BYTES, lines })) {
    for (const document of documents) {
      const read = readJson(document.input, DEFAULT_MAX_BYTES);
      if (!read.ok) {
        const { file, issues } = refusalOf(nameOf(source), document, read.error);
        throw new UsageError(`${file}:${issues[0]!.line}: the document ${issues[0]!.message}`);
      }
      yield { value: read.value as Json, line: document.line ?? 1 };
    }
  }
}

export function documentsOf(piece: Piece, maxBytes: number, linesBefore = 0): ReturnType<typeof splitLines> {
  const { lines, bytes, yaml } = piece;
  if (lines) return splitLines(bytes, maxBytes, linesBefore);
  // A file that is too large is refused for that, whatever it holds.
  const isYaml = yaml !== undefined && bytes.length <= maxBytes;
  return { documents: isYaml ? yamlDocuments(yaml, bytes) : [{ input: bytes }], lineCount: 0 };
}

/**
 * Reads a file in memory that `maxBytes` bounds. `.jsonl` and `.ndjson` are JSON Lines, `.json` is one document,
 * and `.yaml` and `.yml` are YAML. Anything else is JSON Lines if a whole value on its first line is followed by more.
 */
export async function* readPieces(source: DocumentSource, options: ReadOptions): AsyncGenerator<Piece> {
  const { maxBytes } = options;
  const name = nameOf(source);
  const yaml = isYamlPath(name) ? name : undefined;
  const isWhole = yaml !== undefined || /\.json$/i.test(name);
  let lines = options.lines ?? (/\.(jsonl|ndjson)$/i.test(name) ? true : isWhole ? false : undefined);
  const cutter = createLineCutter(maxBytes);
  const whole: Buffer[] = [];
  const waiting: Uint8Array[] = [];
  const firstLines: Document[] = [];
  const take = (block: Uint8Array | undefined): void => {
    if (block === undefined) return;
    waiting.push(block);
    if (lines !== undefined) return;
    firstLines.push(...splitLines(block, maxBytes).documents.slice(0, 2));
    if (firstLines.length > 1) lines = readJson(firstLines[0]!.input, maxBytes).ok;
  };
  const ready = (): Piece[] => (lines ? waiting.splice(0).map((bytes) => ({ lines: true, bytes })) : []);

  let read = 0;
  for await (const chunk of chunksOf(source)) {
    if (!lines) whole.push(chunk);
    if (lines !== false) take(cutter.push(chunk));
    read += chunk.length;
    options.onProgress?.(read);
    if (!lines && read > 2 * maxBytes) {
      lines = false;
      break;
    }
    yield* ready();
  }
  if (lines !== false) take(cutter.end());
  yield* lines ? ready() : [{ lines: false, bytes: Buffer.concat(whole), yaml }];
}

async function* chunksOf(source: DocumentSource): AsyncGenerator<Buffer> {
  const chunks =
    typeof source !== "string"
      ? source.chunks
      : source === "-"
        ? process.stdin
        : createReadStream(source, { highWaterMark: CHUNK_BYTES });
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
