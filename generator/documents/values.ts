import { readJson } from "../evaluate/index.js";
import { UsageError } from "../load/fault.js";
import type { Json } from "../load/json.js";
import { DEFAULT_MAX_BYTES } from "../load/settings.js";
import { nameOf, readDocuments, type DocumentSource } from "./read.js";
import { refusalOf } from "./refusal.js";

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
