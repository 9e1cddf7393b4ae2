import { type SourceFile, faultAt } from "../fault.js";
import { isObject } from "../json.js";
import { readAsyncApi } from "./asyncapi.js";
import type { Description } from "./description.js";
import { type Files, nodeAt } from "./nodes.js";
import { readOpenApi } from "./openapi.js";

/** Each front end, by the key that gives a description's version. YAML reads `2.0` without quotes as the number 2. */
const FRONT_ENDS = [
  { key: "openapi", versions: /^3(\.[0-2]\b.*)?$/, known: "3.0 to 3.2", read: readOpenApi },
  { key: "swagger", versions: /^2(\.0)?$/, known: "2.0", read: readOpenApi },
  { key: "asyncapi", versions: /^[23](\..*)?$/, known: "2 and 3", read: readAsyncApi },
];

function frontEndOf({ value }: SourceFile): (typeof FRONT_ENDS)[number] | undefined {
  return FRONT_ENDS.find(({ key }) => isObject(value) && ["string", "number"].includes(typeof value[key]));
}

export function isDescription(file: SourceFile): boolean {
  return frontEndOf(file) !== undefined;
}

/** Nothing, with a fault, if its version is one that we don't know. */
export function readDescription(file: SourceFile, files: Files): Description | undefined {
  const { key, versions, known, read } = frontEndOf(file)!;
  const root = nodeAt({ file, path: [] }, files);
  const version = root.text(key) ?? "";
  if (versions.test(version)) return read(root, version === "3" ? "3.0" : version);
  const fix = `Tercet reads ${key} ${known}. Convert the file to one of those.`;
  files.faults.push(faultAt({ file, path: [key] }, `Version ${JSON.stringify(version)} is not supported.`, fix));
  return undefined;
}
