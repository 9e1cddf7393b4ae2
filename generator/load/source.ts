import { readFileSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type SourceFile, FaultError, UsageError, faultAtOffset } from "./fault.js";
import { parseJsonc } from "./syntax/jsonc.js";
import { parseYaml } from "./syntax/yaml.js";

const MAX_SOURCE_BYTES = 32 * 1024 * 1024;

export function isSourcePath(path: string): boolean {
  return /\.(jsonc?|ya?ml)$/i.test(path);
}

export function isYamlPath(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

/** `order.schema.json` gives `order`. */
export function stemOf(path: string): string {
  return basename(path)
    .replace(/(?<=.)(\.schema)?\.(jsonc?|ya?ml)$/i, "")
    .replace(/(?<=.)\.schema$/i, "");
}

export function readSource(path: string): SourceFile {
  return parseSource(resolve(path), readSourceText(path));
}

/** The text of a hand-written file, without its byte-order mark. */
export function readSourceText(path: string): string {
  const absolute = resolve(path);
  const refuse = (text: string, message: string, fix: string): FaultError =>
    new FaultError([faultAtOffset({ path: absolute, text }, text.length, message, fix)]);
  if (reading(path, () => statSync(absolute).size) > MAX_SOURCE_BYTES) {
    throw refuse("", "The file is larger than 32 MiB.", "Split it into several files; $ref joins schemas.");
  }
  const bytes = reading(path, () => readFileSync(absolute));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const readable = new TextDecoder().decode(bytes).split("\ufffd")[0]!;
    throw refuse(readable, "The file is not UTF-8 text.", "Save it as UTF-8, not as UTF-16 or in a Windows code page.");
  }
}

/** Parses YAML, or JSON with comments and trailing commas, by the extension of `path`. */
export function parseSource(path: string, text: string): SourceFile {
  const file = { path, text: text.replace(/^\ufeff/, "") };
  const parse = isYamlPath(path) ? parseYaml : parseJsonc;
  const { value, offsetOf, problems } = parse(file.text);
  if (problems.length > 0) {
    throw new FaultError(problems.map(({ offset, message, fix }) => faultAtOffset(file, offset, message, fix)));
  }
  return { ...file, value, offsetOf };
}

/** Runs a read of the file system, and turns its failure into a plain message. */
export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new UsageError(`Can't read ${path}: ${/^\w+: ([^,]+)/.exec(message)?.[1] ?? message}.`);
  }
}
