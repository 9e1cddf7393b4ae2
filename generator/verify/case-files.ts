import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import type { Settings } from "../load/contract.js";
import { DRAFTS } from "../load/dialect.js";
import { FaultError, faultAtOffset, UsageError } from "../load/fault.js";
import type { Draft } from "../load/schema.js";
import { readSourceText } from "../load/source.js";
import { ancestorsOf } from "../output/paths.js";
import type { Expectation } from "./trial.js";

/** One entry of a case file. Schemas and data are kept as source text, since reading them would lose `1.0` and wide integers. */
export interface Case {
  /** Absolute. */
  file: string;
  description: string;
  schema: string;
  /** Where the schema stands in the file. */
  source?: { text: string; offset: number };
  draft?: Draft;
  settings: Partial<Settings>;
  tests: CaseTest[];
}

export interface CaseTest {
  description: string;
  input: Uint8Array;
  expected: Expectation;
}

interface CaseText {
  path: string;
  text: string;
}

const REMOTES_URL = "http://localhost:1234/";
const LAYOUT = "A case file is a list of { description, schema, tests: [{ description, data, valid }] }.";

/** The cases of one file, or of every `.json` file below a folder and outside its `remotes/`. */
export function readCases(path: string): Case[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) throw new UsageError(`There is no file or folder ${path}.`);
  const files = stats.isDirectory()
    ? readdirSync(path, { recursive: true, encoding: "utf8" })
        .filter((name) => /\.json$/i.test(name) && !name.split(sep).includes("remotes"))
        .sort()
        .map((name) => resolve(path, name))
    : [resolve(path)];
  const cases = files.flatMap(readCaseFile);
  if (cases.length === 0) throw new UsageError(`There are no cases in ${path}. ${LAYOUT}`);
  return cases;
}

function readCaseFile(path: string): Case[] {
  const file = { path, text: readSourceText(path) };
  const errors: ParseError[] = [];
  const tree = parseTree(file.text, errors, { disallowComments: true });
  if (errors[0] !== undefined) {
    throw faulty(file, errors[0], `This is not valid JSON (${printParseErrorCode(errors[0].error)}).`);
  }
  if (tree?.type !== "array") throw faulty(file, { offset: 0 }, "This is not a case file.");
  const dialect = dialectOf(path);
  return tree.children!.map((node, index) => ({
    file: path,
    description: optional(file, node, "description", "string")?.value ?? `case ${index + 1}`,
    schema: sourceOf(file, required(file, node, "schema")),
    source: { text: file.text, offset: required(file, node, "schema").offset },
    ...dialect,
    tests: required(file, node, "tests", "array").children!.map((test, at) => readTest(file, test, at)),
  }));
}

function readTest(file: CaseText, node: Node, index: number): CaseTest {
  const text = optional(file, node, "text", "string");
  const base64 = optional(file, node, "base64", "string");
  const issues = optional(file, node, "issues", "array")?.children!.map((issue) => ({
    path: getNodeValue(required(file, issue, "path", "string")),
    keyword: getNodeValue(required(file, issue, "keyword", "string")),
    message: optional(file, issue, "message", "string")?.value,
  }));
  return {
    description: optional(file, node, "description", "string")?.value ?? `test ${index + 1}`,
    input:
      base64 === undefined
        ? Buffer.from(text?.value ?? sourceOf(file, required(file, node, "data")))
        : Buffer.from(base64.value, "base64"),
    expected: {
      valid: required(file, node, "valid", "boolean").value,
      encoded: optional(file, node, "encoded", "string")?.value,
      variants: optional(file, node, "variants", "array")?.children!.map(({ value }) => String(value)),
      code: optional(file, node, "code", "string")?.value,
      issues,
    },
  };
}

/** What the layout of the official suite says about a file: its draft, its remotes, and whether formats are asserted. */
function dialectOf(path: string): Pick<Case, "draft" | "settings"> {
  const folders = ancestorsOf(dirname(path));
  const draftFolder = folders.find((folder) => DRAFTS.includes(basename(folder) as Draft));
  const annotates = draftFolder !== undefined && relative(draftFolder, dirname(path)) !== join("optional", "format");
  const remotes = folders.map((folder) => join(folder, "remotes")).find(existsSync);
  return {
    draft: draftFolder === undefined ? undefined : (basename(draftFolder) as Draft),
    settings: {
      formats: annotates ? "annotate" : "assert",
      remotes: remotes === undefined ? {} : { [REMOTES_URL]: remotes },
    },
  };
}

function optional(file: CaseText, node: Node, key: string, type?: Node["type"]): Node | undefined {
  if (node.type !== "object") throw faulty(file, node, "This must be an object.");
  const value = node.children!.find((member) => member.children![0]!.value === key)?.children![1];
  if (value !== undefined && type !== undefined && value.type !== type) {
    throw faulty(file, value, `"${key}" must be of type ${type}.`);
  }
  return value;
}

function required(file: CaseText, node: Node, key: string, type?: Node["type"]): Node {
  const value = optional(file, node, key, type);
  if (value === undefined) throw faulty(file, node, `"${key}" is missing.`);
  return value;
}

function sourceOf(file: CaseText, { offset, length }: Node): string {
  return file.text.slice(offset, offset + length);
}

function faulty(file: CaseText, { offset }: { offset: number }, message: string): FaultError {
  return new FaultError([faultAtOffset(file, offset, message, LAYOUT)]);
}
